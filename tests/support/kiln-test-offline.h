#pragma once

#include <glib.h>
#include <glob.h>

G_BEGIN_DECLS

/* Returns whether Debian's packages for the offline device @id are installed. Kiln is not asked,
 * since it is under test. */
static inline gboolean
kiln_test_has_offline (const char *id)
{
  const char *files = g_str_has_prefix (id, "offline:gfx")
                          ? "/usr/lib/{*,llvm-*/lib/clang/*}/amdgcn/bitcode/ocml.bc"
                      : g_str_equal (id, "offline:spirv") ? "/usr/bin/llvm-spirv-*"
                                                          : "/usr/bin/ocloc";
  glob_t found;
  gboolean is_installed = glob (files, GLOB_BRACE, NULL, &found) == 0;

  globfree (&found);
  return is_installed;
}

/* Skips the test and returns FALSE if they are not. */
static inline gboolean
kiln_test_need_offline (const char *id)
{
  if (kiln_test_has_offline (id))
    return TRUE;
  g_test_skip_printf ("The compiler for %s is not installed", id);
  return FALSE;
}

G_END_DECLS
