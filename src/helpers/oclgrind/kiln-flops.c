#include "helpers/oclgrind/kiln-flops.h"

#include <string.h>

/* An operation on vectors of n lanes counts n * @each + @more. */
static const struct
{
  const char *names;
  int each;
  int more;
} costs[] = {
  { " fadd fsub fmul fdiv frem divide recip sqrt rsqrt cbrt exp exp2 exp10 expm1 log log2 log10 "
    "log1p pow pown powr rootn sin cos tan sinpi cospi tanpi asin acos atan atan2 asinpi acospi "
    "atanpi atan2pi sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma lgamma_r fmod "
    "remainder remquo fdim fract modf ldexp degrees radians ",
    1, 0 },
  { " fma mad sincos ", 2, 0 },
  { " mix ", 3, 0 },
  { " hypot ", 4, 0 },
  { " smoothstep ", 7, 0 },
  { " dot ", 2, -1 },
  { " length ", 2, 0 },
  { " distance normalize ", 3, 0 },
  { " cross ", 0, 9 },
};

static const char *
get_plain_name (const KilnInstruction *self)
{
  static const char *const prefixes[] = { "native_", "half_", "fast_" };

  if (self->builtin == NULL)
    return self->operation;
  if (g_str_has_prefix (self->builtin, "llvm.fma"))
    return "fma";
  if (g_str_has_prefix (self->builtin, "llvm.fmuladd"))
    return "mad";
  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (self->builtin, prefixes[i]))
      return self->builtin + strlen (prefixes[i]);
  return self->builtin;
}

guint
kiln_instruction_count_flops (const KilnInstruction *self)
{
  g_autofree char *word = NULL;

  if (!self->takes_floats || self->onward != KILN_ONWARD_ON)
    return 0;

  word = g_strconcat (" ", get_plain_name (self), " ", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (costs); i++)
    if (strstr (costs[i].names, word) != NULL)
      return (int) MAX (self->result.n_lanes, self->operands[0].n_lanes) * costs[i].each +
             costs[i].more;
  return 0;
}
