#include "core/kiln-paths.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

char *
kiln_path_normalize (const char *path, const char *base)
{
  g_autofree char *here = NULL;
  g_autofree char *joined = NULL;
  g_autofree char *folder = NULL;
  g_autofree char *name = NULL;
  char resolved[PATH_MAX];

  g_return_val_if_fail (path != NULL, NULL);

  if (base == NULL && !g_path_is_absolute (path))
    base = here = g_get_current_dir ();
  joined = g_path_is_absolute (path) ? g_strdup (path) : g_build_filename (base, path, NULL);

  /* ".." after a symlink leads out of its target, which only the file system knows. */
  if (g_file_test (joined, G_FILE_TEST_IS_DIR) && realpath (joined, resolved) != NULL)
    return g_strdup (resolved);

  folder = g_path_get_dirname (joined);
  if (realpath (folder, resolved) == NULL)
    return g_canonicalize_filename (joined, NULL);

  name = g_path_get_basename (joined);
  return g_build_filename (resolved, name, NULL);
}

char *
kiln_path_expand_home (const char *path)
{
  if (g_str_has_prefix (path, "~/"))
    return g_build_filename (g_get_home_dir (), path + 1, NULL);
  return g_strdup (path);
}

char *
kiln_path_resolve (const char *path, const char *base)
{
  g_autofree char *expanded = kiln_path_expand_home (path);

  return kiln_path_normalize (expanded, base);
}

const char *
kiln_path_below (const char *path, const char *folder)
{
  gsize length = g_str_equal (folder, "/") ? 0 : strlen (folder);

  return strncmp (path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

gboolean
kiln_path_is_within (const char *path, const char *folder)
{
  return g_str_equal (path, folder) || kiln_path_below (path, folder) != NULL;
}

char *
kiln_path_relative (const char *path, const char *base)
{
  g_autofree char *folder = g_strdup (base);
  GString *relative;

  g_return_val_if_fail (g_path_is_absolute (path) && g_path_is_absolute (base), NULL);

  relative = g_string_new (NULL);
  while (!kiln_path_is_within (path, folder))
    {
      g_autofree char *child = g_steal_pointer (&folder);

      folder = g_path_get_dirname (child);
      g_string_append (relative, "../");
    }

  if (!g_str_equal (path, folder))
    g_string_append (relative, kiln_path_below (path, folder));
  else if (relative->len > 0)
    g_string_truncate (relative, relative->len - 1);
  else
    g_string_append_c (relative, '.');

  /* A folder that is called "~" must not pass for the home folder. */
  if (g_str_has_prefix (relative->str, "~/"))
    g_string_prepend (relative, "./");
  return g_string_free (relative, FALSE);
}

char *
kiln_path_follow (const char *path)
{
  char resolved[PATH_MAX];

  return realpath (path, resolved) != NULL ? g_strdup (resolved) : kiln_path_normalize (path, NULL);
}

gboolean
kiln_path_is_same_file (const char *path, const char *other)
{
  struct stat first, second;

  return stat (path, &first) == 0 && stat (other, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

static gboolean
has_any_suffix (const char *path, const char *const *suffixes)
{
  const char *suffix = strrchr (path, '.');

  for (; suffix != NULL && *suffixes != NULL; suffixes++)
    if (g_ascii_strcasecmp (suffix, *suffixes) == 0)
      return TRUE;
  return FALSE;
}

gboolean
kiln_path_is_header (const char *path)
{
  static const char *const suffixes[] = { ".h",   ".hh",  ".hpp", ".hxx", ".clh",
                                          ".cuh", ".hcl", ".inc", ".inl", NULL };

  return has_any_suffix (path, suffixes);
}

gboolean
kiln_path_is_source (const char *path)
{
  static const char *const suffixes[] = { ".cl", ".clc", ".clcpp", ".ocl", ".opencl", ".c",
                                          ".cc", ".cpp", ".cxx",   ".cu",  NULL };

  return has_any_suffix (path, suffixes) || kiln_path_is_header (path);
}

char *
kiln_path_with_suffix (const char *path, const char *suffix)
{
  const char *dot = strrchr (path, '.');
  int length = dot != NULL && strchr (dot, '/') == NULL ? dot - path : (int) strlen (path);

  return g_strdup_printf ("%.*s%s", length, path, suffix);
}
