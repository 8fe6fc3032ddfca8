#include "core/reduce/kiln-strict-math.h"

#include <string.h>

/* Each of these has a native_ and a half_ form. */
static const struct
{
  const char *name;
  const char *meaning;
} inexact[] = {
  { "divide", "(x, y) ((x) / (y))" },
  { "recip", "(x) (1 / (x))" },
  { "cos" },
  { "exp" },
  { "exp10" },
  { "exp2" },
  { "log" },
  { "log10" },
  { "log2" },
  { "powr" },
  { "rsqrt" },
  { "sin" },
  { "sqrt" },
  { "tan" },
};

static const char *const loose_options[] = {
  "-cl-mad-enable",
  "-cl-no-signed-zeros",
  "-cl-finite-math-only",
  "-cl-unsafe-math-optimizations",
  "-cl-fast-relaxed-math",
  "-cl-denorms-are-zero",
  NULL,
};

/* A driver may have a macro of the name already. */
static void
redefine (GString *prelude, const char *text, const char *prefix, const char *name, const char *as)
{
  g_autofree char *macro = g_strconcat (prefix, name, NULL);

  if (strstr (text, macro) != NULL)
    g_string_append_printf (prelude, "#undef %s\n#define %s%s%s\n", macro, macro,
                            as != NULL ? "" : " ", as != NULL ? as : name);
}

char *
kiln_strict_math_dup_text (const char *text)
{
  GString *strict = g_string_new ("#pragma OPENCL FP_CONTRACT OFF\n");

  for (gsize i = 0; i < G_N_ELEMENTS (inexact); i++)
    {
      redefine (strict, text, "native_", inexact[i].name, inexact[i].meaning);
      redefine (strict, text, "half_", inexact[i].name, inexact[i].meaning);
    }
  redefine (strict, text, "fast_", "distance", NULL);
  redefine (strict, text, "fast_", "length", NULL);
  redefine (strict, text, "fast_", "normalize", NULL);
  redefine (strict, text, "", "mad", "(x, y, z) ((x) * (y) + (z))");
  return g_string_free (g_string_append (strict, text), FALSE);
}

KilnOptions *
kiln_strict_math_dup_options (const KilnOptions *options)
{
  KilnOptions *strict = kiln_options_new ();

  for (guint i = 0; i < kiln_options_get_length (options); i++)
    {
      const KilnOption *option = kiln_options_get (options, i);

      if (!g_strv_contains (loose_options, option->value))
        kiln_options_add (strict, option->kind, option->value, NULL);
    }
  return strict;
}
