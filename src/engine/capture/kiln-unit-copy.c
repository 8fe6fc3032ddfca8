/* The headers go into a mirror of the file system, so that each #include finds its header by the
 * same steps as before. An absolute path loses its first slash, and is then found from the mirror's
 * top. Where that is not enough, as with a symlink on the way, the cooked source is kept too. */

#include "engine/capture/kiln-unit-copy.h"

#include <string.h>

#include "core/cook/kiln-sharing.h"
#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "core/kiln-regex.h"
#include "core/options/kiln-option-words.h"
#include "core/source/kiln-text.h"

/* The application's strings had no files, so the cooker is told that they lie here. */
#define STRING_PATH "/clkiln-strings/source.cl"
#define EMBEDDED_FOLDER "/embedded"

typedef struct
{
  const KilnUnitCopier *copier;
  const KilnJournalBuild *build;
  const char *folder;
  char *mirror;
  char *working_folder;
  KilnCooker *cooker;
  GHashTable *snapshots; /* This maps the paths of headers to what they held at the build. */
  KilnOptions *options;
  GPtrArray *headers; /* These are the paths of the headers that were copied. */
  gboolean has_absolute_paths;
} Unit;

static void
unit_clear (Unit *self)
{
  g_free (self->mirror);
  g_free (self->working_folder);
  g_object_unref (self->cooker);
  g_hash_table_unref (self->snapshots);
  kiln_options_free (self->options);
  g_ptr_array_unref (self->headers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Unit, unit_clear)

/* What the application gave */

/* A length often counts the string's final zero, which is no part of the program. */
GBytes *
kiln_unit_copier_read_source (const KilnUnitCopier *self, const KilnJournalBuild *build)
{
  g_autoptr (GBytes) joined = kiln_recording_read_blob (self->recording, build->source);
  GString *text;
  const char *data;
  gsize size;

  if (joined == NULL)
    return NULL;

  data = g_bytes_get_data (joined, &size);
  text = g_string_sized_new (size);
  for (gsize i = 0, at = 0, length; at < size; i++, at += length)
    {
      length = i < build->lengths->len ? MIN (g_array_index (build->lengths, guint64, i), size - at)
                                       : size - at;
      g_string_append_len (text, data + at, (gssize) strnlen (data + at, length));
    }
  return g_string_free_to_bytes (text);
}

static void
note (const KilnUnitCopier *self, GHashTable *set, const char *text)
{
  g_autofree char *redacted = kiln_redact (self->redactor, text);

  g_hash_table_add (set, kiln_text_for_display (redacted, strlen (redacted)));
}

/* One bad option would make the whole project unreadable, so each is judged alone. */
static KilnOptions *
parse_options (const KilnUnitCopier *self, const KilnJournalBuild *build)
{
  g_auto (GStrv) words = kiln_option_words_split (build->options, NULL);
  KilnOptions *options = kiln_options_new ();

  if (words == NULL)
    note (self, self->unusable_options, build->options);

  for (guint i = 0, taken; words != NULL && words[i] != NULL; i += taken)
    if ((taken = kiln_options_add_words (options, (const char *const *) words + i, build->folder,
                                         NULL)) == 0)
      {
        gboolean has_value = strlen (words[i]) == 2 && words[i + 1] != NULL;
        g_autofree char *option = g_strjoin (" ", words[i], has_value ? words[i + 1] : NULL, NULL);

        note (self, self->unusable_options, option);
        taken = 1 + has_value;
      }

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    *self->needs_trust |= kiln_option_is_untrusted (kiln_options_get (options, i));
  return options;
}

char *
kiln_unit_copier_spell_options (const KilnUnitCopier *self, const KilnJournalBuild *build)
{
  g_autoptr (KilnOptions) options = parse_options (self, build);
  g_autoptr (KilnOptions) redacted = kiln_redact_options (self->redactor, options);

  return kiln_options_to_string (redacted, NULL);
}

static void
search_first (Unit *self, const char *folder)
{
  g_autoptr (KilnOptions) others = g_steal_pointer (&self->options);

  self->options = kiln_options_new ();
  kiln_options_add (self->options, KILN_OPTION_INCLUDE_PATH, folder, NULL);
  kiln_options_extend (self->options, others);
}

static void
load_snapshots (Unit *self)
{
  gboolean has_embedded = FALSE;

  for (guint i = 0; i < self->build->headers->len; i++)
    {
      const KilnJournalHeader *header = &g_array_index (self->build->headers, KilnJournalHeader, i);
      GBytes *contents = kiln_recording_read_blob (self->copier->recording, header->blob);
      char *path;

      if (contents == NULL)
        continue;

      has_embedded |= header->name != NULL;
      path =
          kiln_path_normalize (header->name != NULL ? header->name : header->path, EMBEDDED_FOLDER);
      kiln_cooker_set_unsaved (self->cooker, path, contents);
      g_hash_table_insert (self->snapshots, path, contents);
    }
  if (has_embedded)
    search_first (self, EMBEDDED_FOLDER);
}

static GStrv
list_files (KilnCooker *cooker, const char *entry, const char *root, const KilnOptions *options)
{
  const char *paths[] = { entry, NULL };

  return kiln_cooker_list_files (cooker, &(KilnSources){ paths }, root, options);
}

/* Drivers also look in the working folder, which becomes an include path if that matters. */
static GStrv
find_files (Unit *self)
{
  g_autoptr (KilnOptions) given = kiln_options_copy (self->options);
  g_auto (GStrv) without = list_files (self->cooker, STRING_PATH, self->working_folder, given);
  GStrv files;

  search_first (self, self->working_folder);
  files = list_files (self->cooker, STRING_PATH, self->working_folder, self->options);
  if (g_strv_equal ((const char *const *) files, (const char *const *) without))
    {
      kiln_options_free (self->options);
      self->options = g_steal_pointer (&given);
    }
  return files;
}

/* Copying */

static char *
find_in_mirror (const Unit *self, const char *path)
{
  g_autofree char *redacted = kiln_redact (self->copier->redactor, path);

  return g_build_filename (self->mirror, redacted, NULL);
}

static gboolean
write_text (Unit *self, const char *path, GBytes *contents, GError **error)
{
  g_autoptr (GRegex) absolute =
      kiln_regex_new ("^([ \\t]*#[ \\t]*include[ \\t]*[\"<])/+", G_REGEX_MULTILINE);
  g_autoptr (GBytes) redacted = kiln_redact_bytes (self->copier->redactor, contents);
  gsize size;
  const char *text = g_bytes_get_data (redacted, &size);

  if (size > 0 && memchr (text, '\0', size) == NULL &&
      g_regex_match_full (absolute, text, (gssize) size, 0, 0, NULL, NULL))
    {
      char *relative = g_regex_replace (absolute, text, (gssize) size, 0, "\\1", 0, NULL);

      g_bytes_unref (redacted);
      redacted = g_bytes_new_take (relative, strlen (relative));
      self->has_absolute_paths = TRUE;
    }
  return kiln_recording_write (self->copier->recording, path, redacted, error);
}

static gboolean
copy_header (Unit *self, const char *path, GError **error)
{
  GBytes *snapshot = g_hash_table_lookup (self->snapshots, path);
  g_autofree char *target = find_in_mirror (self, path);
  g_autofree char *followed = kiln_path_follow (path);
  g_autoptr (GBytes) contents = NULL;

  if (kiln_sharing_judge (followed, KILN_SHARED_SOURCE, self->working_folder, self->options) ==
      KILN_SHARING_PRIVATE)
    {
      note (self->copier, self->copier->private_headers, path);
      return TRUE;
    }

  contents = snapshot != NULL ? g_bytes_ref (snapshot) : kiln_text_read (path, NULL);
  if (contents == NULL)
    return TRUE;

  g_ptr_array_add (self->headers, g_strdup (path));
  note (self->copier, self->copier->copied_headers, path);
  return write_text (self, target, contents, error);
}

static gboolean
leads_to_header (const Unit *self, const char *path)
{
  for (guint i = 0; i < self->headers->len; i++)
    if (g_str_equal (self->headers->pdata[i], path) ||
        kiln_path_below (self->headers->pdata[i], path) != NULL)
      return TRUE;
  return FALSE;
}

/* A computed #include may get its folder from a macro, as in hashcat. */
static char *
respell_define (Unit *self, const char *define)
{
  char *redacted = kiln_redact (self->copier->redactor, define);
  const char *value = define + strcspn (define, "=");
  gsize start = strspn (value, "=\"<");
  g_autofree char *path = g_strndup (value + start, strcspn (value + start, "\">"));
  g_autofree char *tidy = *path == '/' ? g_canonicalize_filename (path, NULL) : NULL;

  if (tidy != NULL && tidy[1] != '\0' && leads_to_header (self, tidy))
    {
      char *slash = strchr (strchr (redacted, '='), '/');

      memmove (slash, slash + 1, strlen (slash));
      self->has_absolute_paths = TRUE;
    }
  return redacted;
}

static void
add_path (const Unit *self, KilnOptions *options, KilnOptionKind kind, const char *path)
{
  g_autofree char *mirrored = find_in_mirror (self, path);
  g_autofree char *whole = g_canonicalize_filename (mirrored, self->copier->recording->folder);

  /* A project file cannot spell other paths. */
  if (g_utf8_validate (mirrored, -1, NULL))
    kiln_options_add (options, kind, whole, NULL);
}

static KilnOptions *
mirror_options (Unit *self)
{
  KilnOptions *options = kiln_options_new ();

  for (guint i = 0; i < kiln_options_get_length (self->options); i++)
    {
      const KilnOption *option = kiln_options_get (self->options, i);
      g_autofree char *value = NULL;

      if (option->kind == KILN_OPTION_INCLUDE_PATH && self->headers->len == 0)
        continue;
      if (option->kind == KILN_OPTION_INCLUDE_PATH ||
          (option->kind == KILN_OPTION_INCLUDE_FILE && g_path_is_absolute (option->value)))
        {
          add_path (self, options, option->kind, option->value);
          continue;
        }

      value = option->kind == KILN_OPTION_DEFINE
                  ? respell_define (self, option->value)
                  : kiln_redact (self->copier->redactor, option->value);
      if (g_utf8_validate (value, -1, NULL))
        kiln_options_add (options, option->kind, value, NULL);
    }

  if (self->has_absolute_paths)
    add_path (self, options, KILN_OPTION_INCLUDE_PATH, "/");
  return options;
}

/* Returns whether the copy reaches all the headers that were copied, and nothing else. */
static gboolean
stands_alone (const Unit *self, const char *entry, const KilnOptions *options)
{
  const char *project = self->copier->recording->folder;
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  g_autofree char *path = g_build_filename (project, entry, NULL);
  g_auto (GStrv) files = list_files (cooker, path, project, options);

  for (char **file = files; *file != NULL; file++)
    if (kiln_path_below (*file, project) == NULL)
      return FALSE;
  return g_strv_length (files) == self->headers->len + 1;
}

/* Returns NULL if the program cannot be cooked. */
static GBytes *
cook (const Unit *self)
{
  const char *paths[] = { STRING_PATH, NULL };
  g_autoptr (KilnCooked) whole = kiln_cooker_cook_sources (
      self->cooker, &(KilnSources){ paths }, self->working_folder, self->options, NULL, NULL);
  KilnCooked *cooked = whole != NULL ? kiln_cooked_get_shareable (whole) : NULL;

  if (cooked == NULL || kiln_cooked_get_faults (cooked)->len > 0)
    return NULL;
  return kiln_redact_bytes (self->copier->redactor, kiln_cooked_get_text (cooked));
}

static char *
copy_unit (Unit *self, GBytes *source, char **spelling, GError **error)
{
  g_autofree char *entry = g_build_filename (self->folder, "source.cl", NULL);
  g_auto (GStrv) files = find_files (self);
  g_autoptr (KilnOptions) options = NULL;
  g_autoptr (GBytes) cooked = NULL;

  if (!write_text (self, entry, source, error))
    return NULL;
  for (char **file = files + 1; *file != NULL; file++)
    if (!copy_header (self, *file, error))
      return NULL;

  options = mirror_options (self);
  if (files[1] == NULL || stands_alone (self, entry, options) || (cooked = cook (self)) == NULL)
    {
      *spelling = kiln_options_to_string (options, self->copier->recording->folder);
      return g_steal_pointer (&entry);
    }

  kiln_take_string (&entry, g_build_filename (self->folder, "cooked.cl", NULL));
  if (!kiln_recording_write (self->copier->recording, entry, cooked, error))
    return NULL;
  *spelling = kiln_unit_copier_spell_options (self->copier, self->build);
  return g_steal_pointer (&entry);
}

char *
kiln_unit_copier_copy (const KilnUnitCopier *self,
                       const KilnJournalBuild *build,
                       const char *folder,
                       char **options,
                       GError **error)
{
  g_autoptr (GBytes) source = kiln_unit_copier_read_source (self, build);
  g_auto (Unit) unit = {
    .copier = self,
    .build = build,
    .folder = folder,
    .mirror = g_build_filename (folder, "headers", NULL),
    .working_folder = kiln_path_normalize (build->folder, NULL),
    .cooker = kiln_cooker_new (),
    .snapshots =
        g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref),
    .options = parse_options (self, build),
    .headers = g_ptr_array_new_with_free_func (g_free),
  };

  if (source == NULL)
    source = g_bytes_new_static ("", 0);
  kiln_cooker_set_unsaved (unit.cooker, STRING_PATH, source);
  load_snapshots (&unit);
  return copy_unit (&unit, source, options, error);
}

gboolean
kiln_unit_copier_is_private_log (const KilnUnitCopier *self, const char *log)
{
  GHashTableIter iter;
  gpointer path;

  g_hash_table_iter_init (&iter, self->private_headers);
  while (g_hash_table_iter_next (&iter, &path, NULL))
    {
      g_autofree char *name = g_path_get_basename (path);

      if (strstr (log, name) != NULL)
        return TRUE;
    }
  return FALSE;
}
