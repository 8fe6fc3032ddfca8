#include "core/dump/kiln-originals.h"

#include <string.h>

#include "core/kiln-paths.h"
#include "core/log/kiln-log-names.h"
#include "core/source/kiln-text.h"

typedef struct
{
  const char *folder;
  GHashTable *known;
  GHashTable *lines; /* @lines maps each path to a GStrv. */
} Search;

static GStrv
read_lines (const Search *self, const char *path)
{
  const char *known = g_hash_table_lookup (self->known, path);
  g_autoptr (GBytes) raw = known == NULL ? kiln_text_read (path, NULL) : NULL;
  g_autofree char *read = raw != NULL ? kiln_text_decode (raw, NULL, NULL) : NULL;

  if (known == NULL && read == NULL)
    return g_new0 (char *, 1);
  return g_strsplit (known != NULL ? known : read, "\n", -1);
}

static const char *
get_line (Search *self, const char *path, guint number)
{
  GPtrArray *lines = g_hash_table_lookup (self->lines, path);

  if (lines == NULL)
    {
      g_autofree char **read = read_lines (self, path);

      lines = g_ptr_array_new_with_free_func (g_free);
      for (char **line = read; *line != NULL; line++)
        g_ptr_array_add (lines, *line);
      g_hash_table_insert (self->lines, g_strdup (path), lines);
    }
  return number <= lines->len ? lines->pdata[number - 1] : NULL;
}

/* Compilers quote a tab as spaces, and bug trackers squeeze those. */
static gboolean
is_same_but_for_spaces (const char *a, const char *b)
{
  for (;; a++, b++)
    {
      a += strspn (a, " \t");
      b += strspn (b, " \t");
      if (*a != *b || *a == '\0')
        return *a == *b;
    }
}

static char *
find_file (Search *self, const KilnDiagnostic *diagnostic)
{
  g_autofree char *name = g_strdelimit (g_strdup (diagnostic->file), "\\", '/');
  g_autofree char *beside = self->folder != NULL ? kiln_path_normalize (name, self->folder) : NULL;
  g_autoptr (GList) paths = g_hash_table_get_keys (self->known);
  const char *best = NULL;
  guint best_count = 0;

  if (beside != NULL && !g_hash_table_contains (self->known, beside))
    paths = g_list_prepend (paths, beside);

  for (GList *link = paths; link != NULL; link = link->next)
    {
      guint count = kiln_log_name_count_shared (diagnostic->file, link->data);
      const char *line;

      if (count == 0 || count < best_count || g_strcmp0 (link->data, diagnostic->place.path) == 0)
        continue;

      line = get_line (self, link->data, diagnostic->line);
      if (line == NULL || !is_same_but_for_spaces (line, diagnostic->source_line))
        continue;
      best = count > best_count ? link->data : NULL;
      best_count = count;
    }
  return g_strdup (best);
}

void
kiln_originals_find (GPtrArray *diagnostics, const char *folder, GHashTable *known)
{
  g_autoptr (GHashTable) lines =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  Search search = { folder, known, lines };

  for (guint i = 0; i < diagnostics->len; i++)
    {
      KilnDiagnostic *diagnostic = diagnostics->pdata[i];
      const char *line;
      char *path;

      if (diagnostic->file == NULL || diagnostic->line == 0 || diagnostic->source_line == NULL ||
          diagnostic->placed_by != NULL || is_same_but_for_spaces (diagnostic->source_line, "") ||
          g_strcmp0 (diagnostic->file, diagnostic->place.path) == 0 ||
          (path = find_file (&search, diagnostic)) == NULL)
        continue;

      line = get_line (&search, path, diagnostic->line);
      g_clear_pointer (&diagnostic->candidates, g_ptr_array_unref);
      diagnostic->n_candidates = 0;
      if (diagnostic->place.path == NULL)
        {
          diagnostic->place = (KilnPlace){ path, diagnostic->line };
          kiln_diagnostic_set_source_line (diagnostic, line, strlen (line));
        }
      else
        {
          diagnostic->original = (KilnPlace){ path, diagnostic->line };
          if (g_str_equal (line, diagnostic->source_line))
            diagnostic->original.character = diagnostic->place.character;
        }
    }
}
