#include "config.h"

#include "core/cook/kiln-entries.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <string.h>

void
kiln_entries_free (KilnEntries *self)
{
  g_ptr_array_unref (self->files);
  g_array_unref (self->parts);
  g_ptr_array_unref (self->literals);
  g_ptr_array_unref (self->own_sources);
  g_free (self);
}

static KilnSource *
make_source (KilnEntries *self, KilnExcerpt *excerpt, const KilnFlaw *flaw)
{
  KilnSource *source = kiln_source_new_for_excerpt (excerpt, flaw);

  g_ptr_array_add (self->own_sources, source);
  return source;
}

static KilnSource *
find_code (KilnEntries *self, const KilnFile *file, guint number, GError **error)
{
  const KilnHostLanguage *language = kiln_host_language_find (file->path);
  g_autofree char *name = NULL;
  GPtrArray *literals;

  if (file->source == NULL)
    {
      g_propagate_error (error, g_error_copy (file->error));
      return NULL;
    }

  literals = kiln_source_get_literals (file->source, file->path);
  if (literals->len > 0)
    {
      const KilnLiteral *literal = literals->pdata[MIN (number, literals->len - 1)];

      g_ptr_array_unref (self->literals);
      self->literals = g_ptr_array_ref (literals);
      return make_source (self, literal->excerpt, &literal->flaw);
    }
  if (language == NULL || kiln_host_language_has (language, KILN_HOST_PREPROCESSED) ||
      file->source->is_refused)
    return file->source;

  name = g_filename_display_basename (file->path);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
               _ ("No string literal in “%s” holds an OpenCL kernel."), name);
  return NULL;
}

/* Returns whether a line end between the two texts would change nothing. */
static gboolean
is_clean_seam (const KilnSource *before, const KilnSource *after)
{
  const char *line_end = memrchr (before->text, '\n', before->own_length);
  const char *line = line_end != NULL ? line_end + 1 : before->text;

  if (before->flaw != NULL || before->length > before->own_length + (*line != '\0'))
    return FALSE;
  if (*line == '\0' || after->text[0] == '\n')
    return TRUE;

  /* Most files without a final line end close a function there. */
  return strspn (line, " \t};") == strlen (line) - 1 &&
         (line_end == NULL || line_end == before->text || line_end[-1] != '\\') &&
         *kiln_lexer_skip_blanks (after->text) != '#';
}

/* The part keeps the name of its first file, and its excerpt has the paths of them all. */
static void
join_to_part (KilnEntries *self, KilnFile *part, const KilnFile *file, KilnSource *code)
{
  g_autoptr (KilnExcerpt) joined = kiln_excerpt_new_for_joining ();
  g_autoptr (KilnExcerpt) before = kiln_source_dup_excerpt (part->source);
  g_autoptr (KilnExcerpt) after = kiln_source_dup_excerpt (code);

  kiln_excerpt_join (joined, before, part->path);
  kiln_excerpt_join (joined, after, file->path);
  g_ptr_array_remove (self->own_sources, part->source);
  part->source = make_source (self, joined, &(KilnFlaw){ 0 });
}

static void
add_code (KilnEntries *self, const KilnFile *file, KilnSource *code)
{
  KilnFile *last =
      self->parts->len > 0 ? &g_array_index (self->parts, KilnFile, self->parts->len - 1) : NULL;
  KilnFile part = *file;

  if (last != NULL && !last->source->is_refused && !code->is_refused &&
      !is_clean_seam (last->source, code))
    {
      join_to_part (self, last, file, code);
      return;
    }

  part.source = code;
  part.is_entry = TRUE;
  g_array_append_val (self->parts, part);
}

KilnEntries *
kiln_entries_new (KilnFinder *finder, const KilnSources *sources, GError **error)
{
  g_autoptr (KilnEntries) self = g_new (KilnEntries, 1);

  *self = (KilnEntries){ g_ptr_array_new (), g_array_new (FALSE, FALSE, sizeof (KilnFile)),
                         g_ptr_array_new (),
                         g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_source_free) };

  for (const char *const *path = sources->paths; *path != NULL; path++)
    {
      KilnFile *file = kiln_finder_open (finder, *path);
      KilnSource *code = find_code (self, file, sources->literal, error);

      if (code == NULL)
        return NULL;
      g_ptr_array_add (self->files, file);
      add_code (self, file, code);
    }
  return g_steal_pointer (&self);
}
