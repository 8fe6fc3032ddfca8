#include "config.h"

#include "core/project/kiln-folder-walk.h"

#include <fnmatch.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/kiln-error.h"
#include "core/kiln-paths.h"
#include "core/project/kiln-project.h"
#include "core/project/kiln-sketch.h"
#include "core/source/kiln-host-language.h"
#include "core/source/kiln-literal.h"
#include "core/source/kiln-text.h"

/* A project is a stranger's file, and its pattern may name the whole disk. */
#define MAX_ENTRIES 500000

typedef struct
{
  GPtrArray *found;
  GHashTable *visited; /* Several "**" would otherwise search one folder again and again. */
  guint n_entries;
} Walk;

static void walk (Walk *self, const char *path, char **names);

static gboolean
is_real_folder (const char *path)
{
  return g_file_test (path, G_FILE_TEST_IS_DIR) && !g_file_test (path, G_FILE_TEST_IS_SYMLINK);
}

static void
walk_entries (Walk *self, const char *folder, char **names)
{
  gboolean any_depth = g_str_equal (*names, "**");
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL && ++self->n_entries <= MAX_ENTRIES)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (fnmatch (*names, name, FNM_PERIOD | FNM_NOESCAPE) != 0)
        continue;
      if (names[1] == NULL || is_real_folder (path))
        walk (self, path, any_depth && is_real_folder (path) ? names : names + 1);
    }
}

/* Adds the files that the remaining @names of a pattern lead to from @path. */
static void
walk (Walk *self, const char *path, char **names)
{
  g_autofree char *next = NULL;

  if (!g_hash_table_add (self->visited, g_strdup_printf ("%p%s", (void *) names, path)))
    return;

  if (*names == NULL)
    {
      if (!g_file_test (path, G_FILE_TEST_IS_DIR))
        g_ptr_array_add (self->found, g_strdup (path));
    }
  else if (strpbrk (*names, "*?[") != NULL)
    {
      if (g_str_equal (*names, "**"))
        walk (self, path, names + 1);
      walk_entries (self, path, names);
    }
  else if (g_file_test (next = kiln_path_normalize (*names, path), G_FILE_TEST_EXISTS))
    walk (self, next, names + 1);
}

GPtrArray *
kiln_folder_list_matches (const char *folder, const char *pattern, GError **error)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) visited = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_auto (GStrv) names = g_strsplit (pattern, "/", -1);
  g_autofree char *name = g_filename_display_name (folder);
  Walk self = { found, visited };

  walk (&self, g_path_is_absolute (pattern) ? "/" : folder, names);
  if (self.n_entries > MAX_ENTRIES)
    {
      g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT,
                   _ ("there are too many files to search for programs from “%s”"), name);
      return NULL;
    }

  g_ptr_array_sort (found, kiln_compare_strings);
  return g_steal_pointer (&found);
}

static gboolean
has_kernel_in_literal (const char *path)
{
  g_autoptr (GBytes) raw = kiln_text_read (path, NULL);
  g_autofree char *text = raw != NULL ? kiln_text_decode (raw, NULL, NULL) : NULL;
  g_autoptr (GPtrArray) literals =
      text != NULL && strstr (text, "kernel") != NULL ? kiln_literals_find (path, text) : NULL;

  for (guint i = 0; literals != NULL && i < literals->len; i++)
    if (*((const KilnLiteral *) literals->pdata[i])->kernels != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
may_be_program (const char *path)
{
  static const char *const suffixes[] = { ".cl", ".clc", ".clcpp", ".ocl", ".opencl" };
  const char *suffix = strrchr (path, '.');
  g_autoptr (KilnSketch) sketch = NULL;

  for (gsize i = 0; suffix != NULL && i < G_N_ELEMENTS (suffixes); i++)
    if (g_ascii_strcasecmp (suffix, suffixes[i]) == 0)
      return TRUE;

  if (kiln_path_is_host (path) && has_kernel_in_literal (path))
    return TRUE;
  if (g_strcmp0 (suffix, ".c") != 0)
    return FALSE;
  sketch = kiln_sketch_read (path, KILN_SKETCH_BRIEF);
  return sketch->kernels->len > 0;
}

static GPtrArray *
list_files (const char *folder,
            const char *pattern,
            gboolean (*is_wanted) (const char *path),
            GError **error)
{
  g_autoptr (GPtrArray) all = kiln_folder_list_matches (folder, pattern, error);
  GPtrArray *wanted = all != NULL ? g_ptr_array_new_with_free_func (g_free) : NULL;

  for (guint i = 0; all != NULL && i < all->len; i++)
    if (is_wanted (all->pdata[i]))
      g_ptr_array_add (wanted, g_steal_pointer (&all->pdata[i]));
  return wanted;
}

/* As a program, an export would double the kernels of its source, and could not be written again.
 */
static void
drop_cooked_exports (GPtrArray *sources)
{
  g_autoptr (GHashTable) exports = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < sources->len; i++)
    {
      g_hash_table_add (exports, kiln_path_with_suffix (sources->pdata[i], "-cooked.cl"));
      g_hash_table_add (exports, kiln_path_with_suffix (sources->pdata[i], ".cooked.cl"));
    }
  for (guint i = sources->len; i-- > 0;)
    if (g_hash_table_contains (exports, sources->pdata[i]))
      g_ptr_array_remove_index (sources, i);
}

GPtrArray *
kiln_folder_list_sources (const char *folder, GError **error)
{
  GPtrArray *sources = list_files (folder, "**", may_be_program, error);

  if (sources != NULL)
    drop_cooked_exports (sources);
  return sources;
}

GPtrArray *
kiln_folder_list_projects (const char *folder)
{
  GPtrArray *projects = list_files (folder, "*", kiln_path_is_project, NULL);

  return projects != NULL ? projects : g_ptr_array_new ();
}
