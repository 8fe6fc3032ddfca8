#include "helpers/offline/kiln-search.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "helpers/tools/kiln-tool.h"

#define PREFIXES_VARIABLE "KILN_OFFLINE_PREFIXES"
#define USUAL_PREFIXES "/opt/rocm:/usr/local:/usr"

static gboolean
is_same_file (gconstpointer a, gconstpointer b)
{
  g_autofree char *real_a = realpath (a, NULL);
  g_autofree char *real_b = realpath (b, NULL);

  return g_strcmp0 (real_a, real_b) == 0;
}

static void
add_matches (GPtrArray *paths, const char *folder, const char *pattern)
{
  g_autoptr (GString) whole = g_string_new (NULL);
  glob_t found;

  /* A relative folder would be the helper's own. */
  if (!g_path_is_absolute (folder))
    return;
  for (const char *p = folder; *p != '\0'; p++)
    g_string_append_printf (whole, "%s%c", strchr ("*?[\\", *p) != NULL ? "\\" : "", *p);
  g_string_append_printf (whole, "/%s", pattern);

  if (glob (whole->str, 0, NULL, &found) == 0)
    for (gsize i = 0; i < found.gl_pathc; i++)
      if (!g_ptr_array_find_with_equal_func (paths, found.gl_pathv[i], is_same_file, NULL))
        g_ptr_array_add (paths, g_strdup (found.gl_pathv[i]));
  globfree (&found);
}

static void
add_matches_in_each (GPtrArray *paths, const char *folders, const char *pattern)
{
  g_auto (GStrv) list = g_strsplit (folders != NULL ? folders : "", ":", -1);

  for (char **folder = list; *folder != NULL; folder++)
    add_matches (paths, *folder, pattern);
}

GPtrArray *
kiln_search_paths (const char *own_prefix, const char *const *patterns)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  const char *chosen = g_getenv (PREFIXES_VARIABLE);

  for (const char *const *pattern = patterns; chosen == NULL && *pattern != NULL; pattern++)
    add_matches (paths, own_prefix, *pattern);
  for (const char *const *pattern = patterns; *pattern != NULL; pattern++)
    add_matches_in_each (paths, chosen != NULL ? chosen : USUAL_PREFIXES, *pattern);
  return paths;
}

static GPtrArray *
list_programs (const char *own_prefix, const char *name)
{
  static const char *const folders[] = { "bin", "llvm/bin", "lib/llvm-*/bin" };
  g_autofree char *numbered = g_strconcat (name, "-[0-9]*", NULL);
  g_autoptr (GPtrArray) patterns = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  GPtrArray *paths;

  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    {
      g_ptr_array_add (patterns, g_build_filename (folders[i], numbered, NULL));
      g_ptr_array_add (patterns, g_build_filename (folders[i], name, NULL));
    }

  paths = kiln_search_paths (own_prefix, (const char *const *) patterns->pdata);
  if (g_getenv (PREFIXES_VARIABLE) == NULL)
    {
      add_matches_in_each (paths, g_getenv ("PATH"), numbered);
      add_matches_in_each (paths, g_getenv ("PATH"), name);
    }
  return paths;
}

/* A link to ccache would hide which compiler it is. */
static gboolean
is_stand_in (const char *path)
{
  g_autofree char *real = realpath (path, NULL);

  return real == NULL || g_str_has_suffix (real, "ccache");
}

static void
free_tool (gpointer data)
{
  KilnInstalledTool *tool = data;

  g_free (tool->path);
  g_free (tool->version);
  g_free (tool);
}

static int
compare_ages (gconstpointer a, gconstpointer b)
{
  return strverscmp ((*(KilnInstalledTool *const *) b)->version,
                     (*(KilnInstalledTool *const *) a)->version);
}

GPtrArray *
kiln_search_tools (const char *own_prefix,
                   const char *name,
                   char *(*ask_version) (const char *path))
{
  g_autoptr (GPtrArray) paths = list_programs (own_prefix, name);
  GPtrArray *tools = g_ptr_array_new_with_free_func (free_tool);

  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = paths->pdata[i];
      char *version;

      /* The path goes into a device's properties, which are UTF-8. */
      if (!is_stand_in (path) && g_utf8_validate (path, -1, NULL) &&
          (version = ask_version (path)) != NULL)
        g_ptr_array_add (tools, g_memdup2 (&(KilnInstalledTool){ g_strdup (path), version },
                                           sizeof (KilnInstalledTool)));
    }

  /* The sort is stable, so Kiln's own copy wins a tie. */
  g_ptr_array_sort (tools, compare_ages);
  return tools;
}

static char *
ask_clang_version (const char *path)
{
  return kiln_tool_ask ((const char *[]){ path, "--version", NULL }, "clang version (\\d[\\d.]*)");
}

GPtrArray *
kiln_search_clangs (const char *own_prefix)
{
  return kiln_search_tools (own_prefix, "clang", ask_clang_version);
}
