#include "config.h"

#include "core/data/kiln-array-compare.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* The defaults allow for what another order of additions may change in numbers of about 1. Integers
 * must be equal. */
static const KilnTolerance defaults[KILN_N_SCALARS] = {
  [KILN_SCALAR_HALF] = { 2e-3, 1e-3 },
  [KILN_SCALAR_FLOAT] = { 1e-5, 1e-6 },
  [KILN_SCALAR_DOUBLE] = { 1e-9, 1e-12 },
};

KilnTolerance
kiln_tolerance_settle (KilnTolerance self, KilnScalar scalar, double magnitude)
{
  KilnTolerance usual = defaults[scalar];

  /* Zeros tell nothing of the scale of what they were computed from. */
  if (magnitude > 0 && magnitude < 1)
    usual.absolute *= magnitude;

  /* Without the absolute part, a looser tolerance would be stricter where 0 is expected. */
  if (self.state == KILN_TOLERANCE_OPEN_ABSOLUTE)
    return (KilnTolerance){ self.relative, MIN (usual.absolute, self.relative) };
  return self.state == KILN_TOLERANCE_OPEN ? usual : self;
}

/* Raises each of the @magnitudes, of which there is one for each leaf of a struct and otherwise
 * one. It may stop once the first of them is @enough. */
static void
raise_magnitudes (const KilnArray *array, double *magnitudes, double enough)
{
  guint width = kiln_array_get_width (array);
  gsize block = kiln_array_choose_block (width);
  g_autofree double *numbers = g_new0 (double, block);

  for (gsize start = 0; start < array->n_values && *magnitudes < enough; start += block)
    {
      gsize count = MIN (block, array->n_values - start);

      kiln_array_get_doubles (array, start, count, numbers);
      for (guint component = 0; component < width; component++)
        {
          double *most =
              magnitudes + (array->record != NULL ? array->record->slots[component].leaf : 0);

          for (gsize i = component; i < count; i += width)
            if (fabs (numbers[i]) > *most && isfinite (numbers[i]))
              *most = fabs (numbers[i]);
        }
    }
}

static const double *
get_leaf_magnitudes (const KilnArray *array)
{
  double **cache = (double **) &array->leaf_magnitudes;

  if (g_once_init_enter (cache))
    {
      double *magnitudes = g_new0 (double, array->record->n_leaves);

      raise_magnitudes (array, magnitudes, HUGE_VAL);
      g_once_init_leave (cache, magnitudes);
    }
  return *cache;
}

double
kiln_array_get_magnitude (const KilnArray *self, double enough)
{
  double magnitude = 0;

  if (self->record == NULL)
    raise_magnitudes (self, &magnitude, enough);
  for (guint i = 0; self->record != NULL && i < self->record->n_leaves; i++)
    magnitude = MAX (magnitude, get_leaf_magnitudes (self)[i]);
  return magnitude;
}

/* A tolerance that is meant for a struct's floats must not let a wrong count or index by. */
static gboolean
must_be_equal (const KilnArray *expected, gsize index)
{
  return expected->record != NULL && expected->record->has_floats &&
         !kiln_scalar_is_float (kiln_array_get_scalar (expected, index));
}

KilnTolerance
kiln_array_get_tolerance_at (const KilnArray *expected, KilnTolerance tolerance, gsize index)
{
  KilnSlot slot;

  if (must_be_equal (expected, index))
    return (KilnTolerance){ 0 };
  if (expected->record == NULL || tolerance.state == KILN_TOLERANCE_SETTLED)
    return tolerance;

  slot = expected->record->slots[index % expected->record->n_values];
  return kiln_tolerance_settle (tolerance, slot.scalar, get_leaf_magnitudes (expected)[slot.leaf]);
}

static double
get_picture_slack (const KilnArray *expected)
{
  return expected->levels > 0 ? KILN_PICTURE_STEPS / expected->levels : 0;
}

/* Doubles cannot tell large integers apart, so these are subtracted in a type that holds both. */
static double
get_integer_distance (const KilnArray *one, const KilnArray *other, gsize index, double rough)
{
  for (KilnScalar wide = KILN_SCALAR_LONG; wide <= KILN_SCALAR_ULONG; wide++)
    {
      guint64 a, b;

      if (kiln_scalar_convert (wide, kiln_array_get_scalar (one, index),
                               kiln_array_get_value (one, index), &a, NULL) &&
          kiln_scalar_convert (wide, kiln_array_get_scalar (other, index),
                               kiln_array_get_value (other, index), &b, NULL))
        return (double) MIN (a - b, b - a);
    }
  return rough;
}

/* Returns 0 if the values agree. The result is not finite if only one of the values is finite. */
static inline double
get_disagreement (const KilnArray *actual,
                  const KilnArray *expected,
                  KilnTolerance tolerance,
                  gsize index,
                  double have,
                  double want)
{
  double allowed =
      tolerance.absolute + tolerance.relative * fabs (want) + get_picture_slack (expected);
  double distance;

  if (!isfinite (have) || !isfinite (want))
    return have == want || (isnan (have) && isnan (want)) ? 0 : HUGE_VAL;

  if (expected->levels > 0 && have > -KILN_PICTURE_OVERSHOOT && have < 1 + KILN_PICTURE_OVERSHOOT)
    have = CLAMP (have, 0, 1);

  distance = fabs (have - want);
  if (fabs (want) >= 0x1p53 && distance < 0x1p53 &&
      !kiln_scalar_is_float (kiln_array_get_scalar (actual, index)) &&
      !kiln_scalar_is_float (kiln_array_get_scalar (expected, index)))
    distance = get_integer_distance (actual, expected, index, distance);
  return distance <= allowed ? 0 : distance;
}

gboolean
kiln_array_agrees_at (const KilnArray *actual,
                      const KilnArray *expected,
                      KilnTolerance tolerance,
                      gsize index)
{
  return get_disagreement (
             actual, expected, kiln_array_get_tolerance_at (expected, tolerance, index), index,
             kiln_array_get_double (actual, index), kiln_array_get_double (expected, index)) == 0;
}

static inline void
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

/* A Comparison has room for one block of each array. */
typedef struct
{
  const KilnArray *actual;
  const KilnArray *expected;
  KilnTolerance *tolerances; /* There is one for each value of an expected element. */
  double *have;
  double *want;
} Comparison;

static gboolean
have_same_bytes (const Comparison *self, gsize start, gsize count)
{
  const KilnArray *actual = self->actual;
  gconstpointer have = kiln_array_get_value (actual, start);
  gconstpointer want = kiln_array_get_value (self->expected, start);

  return have == want ||
         memcmp (have, want,
                 count / kiln_array_get_width (actual) * kiln_array_get_element_size (actual)) == 0;
}

/* Where the arrays' elements differ in width, the last may reach beyond @count. */
static void
load_block (const KilnArray *array, gsize start, gsize count, double *numbers)
{
  guint width = kiln_array_get_width (array);

  kiln_array_get_doubles (array, start, (count + width - 1) / width * width, numbers);
}

static void
compare_block (const Comparison *self, gsize start, gsize count, KilnDifference *difference)
{
  const KilnArray *expected = self->expected;
  guint width = kiln_array_get_width (expected);
  KilnDifference found = *difference;

  load_block (self->actual, start, count, self->have);
  load_block (expected, start, count, self->want);
  for (gsize i = 0, component = 0; i < count;
       i++, component = component + 1 < width ? component + 1 : 0)
    {
      KilnTolerance own = self->tolerances[component];
      double distance =
          get_disagreement (self->actual, expected, own, start + i, self->have[i], self->want[i]);

      if (distance == 0)
        continue;
      if (found.n_different++ == 0)
        found.first = start + i;
      if (isfinite (distance))
        found.largest = MAX (found.largest, distance);
      raise_need (&found.needed, own,
                  must_be_equal (expected, component) ? HUGE_VAL
                                                      : distance - get_picture_slack (expected),
                  fabs (self->want[i]));
    }
  *difference = found;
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
  gboolean are_alike = kiln_element_type_equal (actual->type, expected->type) &&
                       kiln_record_equal (actual->record, expected->record);
  gsize width = kiln_array_get_width (expected), other_width = kiln_array_get_width (actual);
  gsize block = MIN (kiln_array_choose_block (width == other_width ? width : width * other_width),
                     MAX (actual->n_values, expected->n_values) + MAX (width, other_width));
  g_autofree KilnTolerance *tolerances = g_new0 (KilnTolerance, width);
  g_autofree double *numbers = g_new0 (double, 2 * block);
  const Comparison comparison = { actual, expected, tolerances, numbers, numbers + block };

  for (gsize i = 0; i < width; i++)
    {
      tolerances[i] = kiln_array_get_tolerance_at (expected, tolerance, i);
      found.widest = (KilnTolerance){ MAX (found.widest.relative, tolerances[i].relative),
                                      MAX (found.widest.absolute, tolerances[i].absolute) };
    }

  for (gsize start = 0; start < n_compared && (difference != NULL || found.n_different == 0);
       start += block)
    {
      gsize count = MIN (block, n_compared - start);

      if (!are_alike || !have_same_bytes (&comparison, start, count))
        compare_block (&comparison, start, count, &found);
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

  if (self->other_length && actual->record != NULL && expected->record != NULL)
    return g_strdup_printf (ngettext ("%s has %zu struct instead of %zu",
                                      "%s has %zu structs instead of %zu", actual->length),
                            name, actual->length, expected->length);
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
