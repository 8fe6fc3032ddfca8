#include "helpers/assist/kiln-texts.h"

#include "core/kiln-paths.h"
#include "core/source/kiln-embedding.h"
#include "core/source/kiln-text.h"
#include "helpers/assist/kiln-reply.h"
#include "helpers/assist/kiln-spelling.h"

/* clang precompiles the directives at the top of the entry file, along with its own header and the
 * forced includes; with no directive there, it precompiles nothing. */
#define ENTRY_PRELUDE "#line 1\n"

#define BOM_SIZE 3

typedef struct
{
  char *path;
  GString *text;    /* @text is what clang reads, in which all that is not OpenCL C is blank. */
  GString *written; /* @written is as long, but has nothing blanked. */
  gboolean is_host;
  GArray *line_starts; /* @line_starts point into @text, and are found on demand. */
  guint added_lines;
  guint skipped_bytes; /* clang counts these bytes in the first line, but @text lacks them. */
} File;

struct _KilnTexts
{
  GHashTable *files;   /* @files maps each normalized path to a File. */
  GHashTable *handles; /* @handles maps each CXFile to a borrowed File. */
  GArray *unsaved;
  gboolean has_host;
};

static void
file_free (File *file)
{
  g_clear_pointer (&file->line_starts, g_array_unref);
  g_string_free (file->text, TRUE);
  g_string_free (file->written, TRUE);
  g_free (file->path);
  g_free (file);
}

static File *
add_file (KilnTexts *self, const char *path, GBytes *raw)
{
  gboolean had_bom;
  g_autoptr (GBytes) text = kiln_text_normalize (raw, &had_bom);
  File *file = g_new0 (File, 1);
  g_autoptr (GBytes) code = kiln_embedding_blank (path, text, &file->is_host);

  file->path = g_strdup (path);
  file->text = g_string_new_len (g_bytes_get_data (code, NULL), g_bytes_get_size (code));
  file->written = g_string_new_len (g_bytes_get_data (text, NULL), g_bytes_get_size (text));
  file->skipped_bytes = had_bom ? BOM_SIZE : 0;
  g_hash_table_replace (self->files, file->path, file);
  return file;
}

static File *
ensure_file (KilnTexts *self, const char *path, GError **error)
{
  File *file = g_hash_table_lookup (self->files, path);
  g_autoptr (GBytes) raw = file == NULL ? kiln_text_read (path, error) : NULL;

  return raw != NULL ? add_file (self, path, raw) : file;
}

/* Joined sources come as forced includes, and clang cannot read a wrapped one from the disk. */
static void
add_wrapped_files (KilnTexts *self, const char *const *arguments)
{
  for (; *arguments != NULL; arguments++)
    if (g_str_has_prefix (*arguments, "-include/"))
      {
        const char *path = *arguments + strlen ("-include");
        const File *file =
            g_hash_table_contains (self->files, path) ? NULL : ensure_file (self, path, NULL);

        if (file != NULL && g_string_equal (file->text, file->written))
          g_hash_table_remove (self->files, path);
      }
}

KilnTexts *
kiln_texts_new (const char *entry, const char *const *arguments, GVariant *unsaved, GError **error)
{
  g_autoptr (KilnTexts) self = g_new0 (KilnTexts, 1);
  GHashTableIter files;
  GVariantIter given;
  GVariant *contents;
  const char *path;
  File *file;

  self->files = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) file_free);
  self->handles = g_hash_table_new (NULL, NULL);
  self->unsaved = g_array_new (FALSE, FALSE, sizeof (struct CXUnsavedFile));

  g_variant_iter_init (&given, unsaved);
  while (g_variant_iter_next (&given, "(^&ay@ay)", &path, &contents))
    {
      g_autoptr (GBytes) raw = g_variant_get_data_as_bytes (contents);

      add_file (self, path, raw);
      g_variant_unref (contents);
    }

  add_wrapped_files (self, arguments);
  file = ensure_file (self, entry, error);
  if (file == NULL)
    return NULL;
  g_string_prepend (file->text, ENTRY_PRELUDE);
  g_string_prepend (file->written, ENTRY_PRELUDE);
  file->added_lines = 1;
  self->has_host = file->is_host;

  g_hash_table_iter_init (&files, self->files);
  while (g_hash_table_iter_next (&files, NULL, (gpointer *) &file))
    {
      struct CXUnsavedFile item = { file->path, file->text->str, file->text->len };

      file->skipped_bytes = 0;
      g_array_append_val (self->unsaved, item);
    }
  return g_steal_pointer (&self);
}

void
kiln_texts_free (KilnTexts *self)
{
  g_array_unref (self->unsaved);
  g_hash_table_unref (self->handles);
  g_hash_table_unref (self->files);
  g_free (self);
}

GArray *
kiln_texts_get_unsaved (KilnTexts *self)
{
  return self->unsaved;
}

gboolean
kiln_texts_has_host (KilnTexts *self)
{
  return self->has_host;
}

/* Returns the start of @line, as clang counts lines, or NULL if the file has no such line. */
static const char *
find_line (File *file, guint line)
{
  if (file->line_starts == NULL)
    {
      const char *end = file->text->str + file->text->len;

      file->line_starts = g_array_new (FALSE, FALSE, sizeof (const char *));
      for (const char *p = file->text->str; p != NULL;)
        {
          g_array_append_val (file->line_starts, p);
          p = memchr (p, '\n', end - p);
          if (p != NULL)
            p++;
        }
    }
  if (line == 0 || line > file->line_starts->len)
    return NULL;
  return g_array_index (file->line_starts, const char *, line - 1);
}

/* A stray byte takes the room of one character in the editor. */
static const char *
next_character (const File *file, const char *p)
{
  const char *written = file->written->str + (p - file->text->str);

  return p + (g_unichar_validate (g_utf8_get_char_validated (written, -1))
                  ? g_utf8_next_char (written) - written
                  : 1);
}

static gboolean
follows_host_code (const File *file, const char *p)
{
  gsize at = p - file->text->str;

  while (at > 0 && g_ascii_isspace (file->written->str[at - 1]))
    at--;
  return file->is_host && (at <= strlen (ENTRY_PRELUDE) || file->text->str[at - 1] == ' ');
}

gboolean
kiln_texts_find_spot (KilnTexts *self,
                      const char *path,
                      guint line,
                      guint character,
                      KilnClangSpot *spot)
{
  File *file = ensure_file (self, path, NULL);
  const char *start = file != NULL ? find_line (file, line + file->added_lines) : NULL;
  const char *at = start;

  if (start == NULL)
    return FALSE;

  for (; character > 1 && *at != '\n' && *at != '\0'; character--)
    at = next_character (file, at);
  *spot = (KilnClangSpot){ file->path,
                           line + file->added_lines,
                           at - start + 1 + (line == 1 ? file->skipped_bytes : 0),
                           file->text->str,
                           start,
                           at,
                           follows_host_code (file, at) };
  return TRUE;
}

static File *
locate (KilnTexts *self, CXSourceLocation location, guint *line, guint *column)
{
  CXFile handle;
  File *file;

  clang_getFileLocation (location, &handle, line, column, NULL);
  if (handle == NULL)
    return NULL;

  file = g_hash_table_lookup (self->handles, handle);
  if (file == NULL)
    {
      g_autofree char *name = kiln_clang_take_string (clang_getFileName (handle));
      g_autofree char *path = kiln_path_normalize (name, NULL);

      file = ensure_file (self, path, NULL);
      g_hash_table_insert (self->handles, handle, file);
    }
  return file;
}

guint
kiln_texts_get_line (KilnTexts *self, CXSourceLocation location)
{
  guint line;
  const File *file = locate (self, location, &line, NULL);

  return file != NULL ? line - file->added_lines : 0;
}

GVariant *
kiln_texts_new_place (KilnTexts *self, CXSourceLocation location)
{
  guint line, column, character = 1;
  File *file = locate (self, location, &line, &column);
  const char *start = file != NULL ? find_line (file, line) : NULL;

  if (start == NULL || line <= file->added_lines)
    return kiln_variant_new_place ("", 0, 0);

  if (line == 1)
    column -= MIN (column, file->skipped_bytes);
  for (const char *p = start; p - start + 1 < column && *p != '\0'; p = next_character (file, p))
    character++;
  return kiln_variant_new_place (file->path, line - file->added_lines, character);
}

gboolean
kiln_is_word_byte (char byte)
{
  return g_ascii_isalnum (byte) || byte == '_';
}

KilnClangSpot
kiln_clang_spot_get_word_start (const KilnClangSpot *self)
{
  KilnClangSpot start = *self;

  while (start.at > start.line_start && kiln_is_word_byte (start.at[-1]))
    {
      start.at--;
      start.column--;
    }
  return start;
}
