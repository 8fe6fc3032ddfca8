#include "core/cook/kiln-near-match.h"

#include <string.h>

#include "core/kiln-slips.h"
#include "core/source/kiln-text.h"

#define MAX_ENTRIES 4096

static GPtrArray *
list_folder (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray *entries = g_ptr_array_new_with_free_func (g_free);
  const char *entry;

  while (dir != NULL && entries->len < MAX_ENTRIES && (entry = g_dir_read_name (dir)) != NULL)
    g_ptr_array_add (entries, g_strdup (entry));
  return entries;
}

static char *
fold (const char *name)
{
  g_autofree char *valid = kiln_text_for_display (name, strlen (name));
  g_autofree char *composed = g_utf8_normalize (valid, -1, G_NORMALIZE_DEFAULT_COMPOSE);

  return g_utf8_casefold (composed, -1);
}

static char *
find_closest (const char *folder, const char *name)
{
  g_autoptr (GPtrArray) entries = list_folder (folder);
  g_autofree char *wanted = fold (name);
  guint fewest = MIN (strlen (wanted) / 4, 2);
  const char *closest = NULL;

  for (guint i = 0; i < entries->len; i++)
    {
      const char *entry = g_ptr_array_index (entries, i);
      g_autofree char *folded = fold (entry);

      for (guint slips = 0; slips <= fewest; slips++)
        if (kiln_is_within_slips (wanted, folded, slips) &&
            (closest == NULL || slips < fewest || strcmp (entry, closest) < 0))
          {
            closest = entry;
            fewest = slips;
          }
    }
  return g_strdup (closest);
}

char *
kiln_near_match_respell (const char *folder, const char *name)
{
  g_auto (GStrv) parts = g_strsplit_set (name, "/\\", 64);
  g_autofree char *path = g_strdup (folder);

  for (gsize i = 0; parts[i] != NULL; i++)
    {
      g_autofree char *parent = g_steal_pointer (&path);
      g_autofree char *exact = g_build_filename (parent, parts[i], NULL);

      if (!g_file_test (exact, G_FILE_TEST_EXISTS))
        {
          char *closest = find_closest (parent, parts[i]);

          if (closest == NULL)
            return NULL;
          g_free (parts[i]);
          parts[i] = closest;
        }
      path = g_build_filename (parent, parts[i], NULL);
    }
  return g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_strjoinv ("/", parts) : NULL;
}

char *
kiln_near_match_find_folder (const char *folder, const char *name)
{
  g_autoptr (GPtrArray) entries = list_folder (folder);

  g_ptr_array_insert (entries, 0, g_strdup (""));
  for (guint i = 0; i < entries->len; i++)
    {
      g_autofree char *candidate = g_build_filename (folder, g_ptr_array_index (entries, i), NULL);
      g_autofree char *path = g_build_filename (candidate, name, NULL);

      if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer (&candidate);
    }
  return NULL;
}
