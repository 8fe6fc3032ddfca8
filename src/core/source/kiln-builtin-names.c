#include "core/source/kiln-builtin-names.h"

static const char *const prefixes[] = {
  "__",    "cl_", "cles_", "CL_",      "CLK_",  "FLT_",  "DBL_",
  "HALF_", "FP_", "M_",    "HUGE_VAL", "POCL_", "LLVM_",
};

static const char *const names[] = {
  "CHAR_BIT",  "CHAR_MAX", "CHAR_MIN", "INFINITY",  "INT_MAX",  "INT_MIN",
  "LONG_MAX",  "LONG_MIN", "MAXFLOAT", "NAN",       "NULL",     "SCHAR_MAX",
  "SCHAR_MIN", "SHRT_MAX", "SHRT_MIN", "UCHAR_MAX", "UINT_MAX", "ULONG_MAX",
  "USHRT_MAX", "false",    "true",     NULL,
};

gboolean
kiln_name_may_be_builtin (const char *name)
{
  if (name[0] == '_' && g_ascii_isupper (name[1]))
    return TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (name, prefixes[i]))
      return TRUE;
  return g_strv_contains (names, name);
}
