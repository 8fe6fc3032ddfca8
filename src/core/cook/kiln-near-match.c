#include "core/cook/kiln-near-match.h"

#include <string.h>

#include "core/kiln-paths.h"
#include "core/kiln-slips.h"
#include "core/source/kiln-text.h"

#define MAX_ENTRIES 4096
#define MAX_LEVELS_UP 4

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

static gboolean
holds (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

char *
kiln_near_match_find_folder (const char *folder, const char *name)
{
  g_autoptr (GPtrArray) entries = list_folder (folder);

  g_ptr_array_insert (entries, 0, g_strdup (""));
  for (guint i = 0; i < entries->len; i++)
    {
      g_autofree char *candidate = g_build_filename (folder, g_ptr_array_index (entries, i), NULL);

      if (holds (candidate, name))
        return g_steal_pointer (&candidate);
    }
  return NULL;
}

char *
kiln_near_match_find_folder_above (const char *folder, const char *name)
{
  g_autofree char *home = kiln_path_follow (g_get_home_dir ());
  g_autofree char *above = g_strdup (folder);

  for (guint level = 0; level < MAX_LEVELS_UP; level++)
    {
      g_autofree char *below = g_steal_pointer (&above);
      g_autofree char *include = NULL;

      /* The headers in /usr/include are the host's. */
      above = g_path_get_dirname (below);
      if (kiln_path_is_within (home, above) || g_str_equal (above, "/usr"))
        break;

      include = g_build_filename (above, "include", NULL);
      if (holds (above, name) || holds (include, name))
        return holds (above, name) ? g_steal_pointer (&above) : g_steal_pointer (&include);
    }
  return NULL;
}
