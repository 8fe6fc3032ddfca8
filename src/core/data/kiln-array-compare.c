#include "config.h"

#include "core/data/kiln-array-compare.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A value may differ from a picture by half a step, with room for the picture's samples having been
 * rounded to floats. */
#define PICTURE_STEPS 0.51

/* A filter's result overshoots black and white, and is saved clamped. Further out, a value is on
 * another scale, and white must not match it. */
#define PICTURE_OVERSHOOT 0.25

double
kiln_array_get_magnitude (const KilnArray *self, double enough)
{
  double magnitude = 0;

  for (gsize i = 0; i < self->n_values && magnitude < enough; i++)
    {
      double value = fabs (kiln_array_get_double (self, i));

      if (isfinite (value))
        magnitude = MAX (magnitude, value);
    }
  return magnitude;
}

static double
get_picture_slack (const KilnArray *expected)
{
  return expected->levels > 0 ? PICTURE_STEPS / expected->levels : 0;
}

/* Doubles cannot tell large integers apart, so these are subtracted in a type that holds both. */
static double
get_integer_distance (const KilnArray *one, const KilnArray *other, gsize index, double rough)
{
  for (KilnScalar wide = KILN_SCALAR_LONG; wide <= KILN_SCALAR_ULONG; wide++)
    {
      guint64 a, b;

      if (kiln_scalar_convert (wide, one->type.scalar, kiln_array_get_value (one, index), &a,
                               NULL) &&
          kiln_scalar_convert (wide, other->type.scalar, kiln_array_get_value (other, index), &b,
                               NULL))
        return (double) MIN (a - b, b - a);
    }
  return rough;
}

/* Returns 0 if the values agree. The result is not finite if only one of the values is finite. */
static double
get_disagreement (const KilnArray *actual,
                  const KilnArray *expected,
                  KilnTolerance tolerance,
                  gsize index)
{
  double have = kiln_array_get_double (actual, index);
  double want = kiln_array_get_double (expected, index);
  double allowed =
      tolerance.absolute + tolerance.relative * fabs (want) + get_picture_slack (expected);
  double distance;

  if (!isfinite (have) || !isfinite (want))
    return have == want || (isnan (have) && isnan (want)) ? 0 : HUGE_VAL;

  if (expected->levels > 0 && have > -PICTURE_OVERSHOOT && have < 1 + PICTURE_OVERSHOOT)
    have = CLAMP (have, 0, 1);

  distance = fabs (have - want);
  if (fabs (want) >= 0x1p53 && distance < 0x1p53 && !kiln_scalar_is_float (actual->type.scalar) &&
      !kiln_scalar_is_float (expected->type.scalar))
    distance = get_integer_distance (actual, expected, index, distance);
  return distance <= allowed ? 0 : distance;
}

gboolean
kiln_array_agrees_at (const KilnArray *actual,
                      const KilnArray *expected,
                      KilnTolerance tolerance,
                      gsize index)
{
  return get_disagreement (actual, expected, tolerance, index) == 0;
}

static void
raise_need (KilnTolerance *needed, KilnTolerance given, double distance, double size)
{
  if (!isfinite (distance))
    *needed = (KilnTolerance){ HUGE_VAL, HUGE_VAL };
  else
    *needed = (KilnTolerance){
      MAX (needed->relative, size > 0 ? (distance - given.absolute) / size : HUGE_VAL),
      MAX (needed->absolute, distance - given.relative * size),
    };
}

gboolean
kiln_array_compare (const KilnArray *actual,
                    const KilnArray *expected,
                    KilnTolerance tolerance,
                    KilnDifference *difference)
{
  gsize n_compared = MIN (actual->n_values, expected->n_values);
  KilnDifference found = { .n_compared = n_compared,
                           .first = n_compared,
                           .other_length = actual->n_values != expected->n_values };
  gboolean identical = kiln_element_type_equal (actual->type, expected->type) &&
                       g_bytes_equal (actual->bytes, expected->bytes);

  for (gsize i = 0; i < n_compared && !identical; i++)
    {
      double distance = get_disagreement (actual, expected, tolerance, i);

      if (distance == 0)
        continue;
      if (found.n_different++ == 0)
        found.first = i;
      if (isfinite (distance))
        found.largest = MAX (found.largest, distance);
      raise_need (&found.needed, tolerance, distance - get_picture_slack (expected),
                  fabs (kiln_array_get_double (expected, i)));
    }

  if (difference != NULL)
    *difference = found;
  return found.n_different == 0 && !found.other_length;
}

char *
kiln_difference_describe (const KilnDifference *self,
                          const char *name,
                          const KilnArray *actual,
                          const KilnArray *expected)
{
  char have[KILN_SCALAR_TEXT_SIZE], want[KILN_SCALAR_TEXT_SIZE];
  g_autofree char *place = NULL;

  if (self->other_length)
    return g_strdup_printf (ngettext ("%s has %zu value instead of %zu",
                                      "%s has %zu values instead of %zu", actual->n_values),
                            name, actual->n_values, expected->n_values);

  g_return_val_if_fail (self->n_different > 0, NULL);

  place = kiln_array_format_place (actual, name, self->first);
  return g_strdup_printf (
      /* Translators: an element such as out[3], its value, the expected value, and two counts */
      ngettext ("%s is %s, but %s was expected; %zu of %zu values differs",
                "%s is %s, but %s was expected; %zu of %zu values differ", self->n_different),
      place, kiln_array_format_value (actual, self->first, have),
      kiln_array_format_value (expected, self->first, want), self->n_different, self->n_compared);
}
