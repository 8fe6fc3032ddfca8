#include "core/log/kiln-log-names.h"

#include <string.h>

#include "core/cook/kiln-input-name.h"
#include "core/kiln-regex.h"

/* This matches the temporary files in which drivers keep their input. */
#define TEMPORARY                                                                                  \
  "(?:^|[/\\\\])(?:tempfile[_-][\\w-]+\\.cl|OCL\\w+(?:\\.tmp)?\\.cl|CompileSource|source\\.cl|(?:t|AMD)_\\d+_\\d+\\.cl|stringInput\\.cl|<stdin>)$"

#define DRIVERS                                                                                    \
  "opencl-c[\\w-]*\\.h|\\bcl_kernel\\.h|<(?:built-in|command line|scratch space|inline asm)>"      \
  "|/clc/|(?:^|[/\\\\ ])(?:_kernel(?:_c)?|pocl_\\w+|_builtin_renames|CTHeader)\\.h"

gboolean
kiln_log_name_is_input (const char *name)
{
  return name == NULL || kiln_is_input_name (name) || kiln_regex_matches (TEMPORARY, name, 0);
}

gboolean
kiln_log_name_is_drivers (const char *name)
{
  return name != NULL && kiln_regex_matches (DRIVERS, name, 0);
}

GStrv
kiln_log_name_split (const char *name)
{
  g_auto (GStrv) words = g_strsplit_set (name, "/\\", -1);
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_free);

  for (char **word = words; *word != NULL; word++)
    if (g_str_equal (*word, ".."))
      g_ptr_array_set_size (parts, (int) MAX (parts->len, 1) - 1);
    else if (**word != '\0' && !g_str_equal (*word, "."))
      g_ptr_array_add (parts, g_strdup (*word));
  g_ptr_array_add (parts, NULL);
  return (GStrv) g_ptr_array_steal (parts, NULL);
}

guint
kiln_log_name_count_shared (const char *name, const char *path)
{
  g_auto (GStrv) theirs = kiln_log_name_split (name);
  g_auto (GStrv) ours = kiln_log_name_split (path);
  guint i = g_strv_length (ours), j = g_strv_length (theirs), count = 0;

  /* Windows does not mind the case. */
  int (*compare) (const char *, const char *) =
      strchr (name, '\\') != NULL || strstr (name, ":/") != NULL ? g_ascii_strcasecmp : strcmp;

  while (i > 0 && j > 0 && compare (ours[--i], theirs[--j]) == 0)
    count++;
  return count;
}
