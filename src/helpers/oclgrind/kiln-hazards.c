#include "helpers/oclgrind/kiln-hazards.h"

#include <math.h>
#include <string.h>

KilnHazard
kiln_instruction_find_hazard (const KilnInstruction *self)
{
  static const struct
  {
    const char *pattern;
    KilnHazard hazard;
  } rows[] = {
    { "?div", KILN_HAZARD_DIVISION },
    { "?rem", KILN_HAZARD_DIVISION },
    { "fpto?i", KILN_HAZARD_CONVERSION },
    { "convert_*", KILN_HAZARD_CONVERSION },
    { "clamp", KILN_HAZARD_CLAMP },
    { "mul24", KILN_HAZARD_24_BITS },
    { "mad24", KILN_HAZARD_24_BITS },
    { "read_image*", KILN_HAZARD_IMAGE_READ },
    { "write_image*", KILN_HAZARD_IMAGE_WRITE },
  };
  const char *name = self->builtin != NULL ? self->builtin : self->operation;
  KilnHazard hazard = KILN_HAZARD_NONE;

  if (self->onward != KILN_ONWARD_ON ||
      (self->opcode != KILN_OPCODE_COMPUTE && self->opcode != KILN_OPCODE_BUILTIN))
    return KILN_HAZARD_NONE;
  if (self->must_not_wrap)
    return KILN_HAZARD_OVERFLOW;

  for (gsize i = 0; hazard == KILN_HAZARD_NONE && i < G_N_ELEMENTS (rows); i++)
    if (g_pattern_match_simple (rows[i].pattern, name))
      hazard = rows[i].hazard;

  /* Oclgrind has no value for a half. */
  if (self->takes_floats && self->operands[0].lane_size == 2)
    return KILN_HAZARD_NONE;
  if (hazard == KILN_HAZARD_DIVISION && self->takes_floats)
    return KILN_HAZARD_NONE;
  if (hazard == KILN_HAZARD_CONVERSION &&
      (!self->takes_floats || self->result.is_float || strstr (name, "_sat") != NULL))
    return KILN_HAZARD_NONE;
  return hazard;
}

/* In a symbol such as "_Z5clampjjj", the letters h, t, j and m stand for the unsigned types. */
static gboolean
is_signed (const KilnInstruction *self)
{
  if (self->builtin == NULL)
    return strchr (self->operation, 'u') == NULL;
  if (self->hazard == KILN_HAZARD_CONVERSION)
    return !g_str_has_prefix (self->builtin, "convert_u");
  return strpbrk (strstr (self->symbol, self->builtin) + strlen (self->builtin), "htjm") == NULL;
}

gboolean
kiln_step_divides_by_zero (const KilnStep *step, guint lane)
{
  return kiln_step_read_integer (step, 1, lane) == 0;
}

static gboolean
fits_signed (gint64 value, guint bits)
{
  return value >> (bits - 1) == 0 || value >> (bits - 1) == -1;
}

static gboolean
overflows (const KilnStep *step, guint lane)
{
  const char *operation = step->instruction->operation;
  gint64 a = kiln_step_read_integer (step, 0, lane), b = kiln_step_read_integer (step, 1, lane);
  gint64 result = 0;
  gboolean leaves_64_bits;

  if (step->instruction->hazard == KILN_HAZARD_DIVISION)
    leaves_64_bits = b == -1 && __builtin_sub_overflow (0, a, &result);
  else if (g_str_equal (operation, "add"))
    leaves_64_bits = __builtin_add_overflow (a, b, &result);
  else if (g_str_equal (operation, "sub"))
    leaves_64_bits = __builtin_sub_overflow (a, b, &result);
  else
    leaves_64_bits = __builtin_mul_overflow (a, b, &result);
  return leaves_64_bits || !fits_signed (result, step->instruction->result.lane_size * 8);
}

static gboolean
can_convert (const KilnStep *step, guint lane)
{
  gboolean has_sign = is_signed (step->instruction);
  double limit = ldexp (1, (int) step->instruction->result.lane_size * 8 - has_sign);
  double value = trunc (kiln_step_read_float (step, 0, lane));

  return value < limit && value >= (has_sign ? -limit : 0);
}

/* Extending the sign keeps the order of unsigned numbers too. */
static gboolean
has_reversed_bounds (const KilnStep *step, guint lane)
{
  gint64 least = kiln_step_read_integer (step, 1, lane);
  gint64 most = kiln_step_read_integer (step, 2, lane);

  if (step->instruction->takes_floats)
    return kiln_step_read_float (step, 1, lane) > kiln_step_read_float (step, 2, lane);
  return is_signed (step->instruction) ? least > most : (guint64) least > (guint64) most;
}

static gboolean
fits_24_bits (const KilnStep *step, guint operand, guint lane)
{
  gint64 factor = kiln_step_read_integer (step, operand, lane);

  return is_signed (step->instruction) ? fits_signed (factor, 24) : factor >> 24 == 0;
}

static const char *
judge_lane (const KilnStep *step, guint lane)
{
  static const char overflow[] = "a signed integer overflows";

  switch (step->instruction->hazard)
    {
    case KILN_HAZARD_OVERFLOW:
      return overflows (step, lane) ? overflow : NULL;
    case KILN_HAZARD_DIVISION:
      return is_signed (step->instruction) && overflows (step, lane) ? overflow : NULL;
    case KILN_HAZARD_CONVERSION:
      return can_convert (step, lane)
                 ? NULL
                 : "a float is converted to an integer type that cannot hold it";
    case KILN_HAZARD_CLAMP:
      return has_reversed_bounds (step, lane) ? "clamp gets a minimum above its maximum" : NULL;
    case KILN_HAZARD_24_BITS:
      return fits_24_bits (step, 0, lane) && fits_24_bits (step, 1, lane)
                 ? NULL
                 : "mul24 or mad24 gets a factor of more than 24 bits";
    default:
      return NULL;
    }
}

const char *
kiln_step_find_open_result (const KilnStep *step)
{
  const char *reason = NULL;

  for (guint lane = 0; reason == NULL && lane < step->instruction->result.n_lanes; lane++)
    reason = judge_lane (step, lane);
  return reason;
}
