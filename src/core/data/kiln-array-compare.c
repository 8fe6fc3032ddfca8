#include "config.h"

#include "core/data/kiln-array-compare.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* A value may differ from a picture by half a step, with room for the picture's samples having been
 * rounded to floats. */
#define PICTURE_STEPS 0.51

/* A filter's result overshoots black and white, and is saved clamped. Further out, a value is on
 * another scale, and white must not match it. */
#define PICTURE_OVERSHOOT 0.25

/* Arrays are compared in blocks of this many elements, most of which need no closer look. */
#define BLOCK_LENGTH ((gsize) 1024)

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

/* Returns the bytes of an array that is nothing but floats, or NULL. Most large arrays are. */
static const guint8 *
get_plain_floats (const KilnArray *array)
{
  return array->type.scalar == KILN_SCALAR_FLOAT && array->type.width != 3
             ? g_bytes_get_data (array->bytes, NULL)
             : NULL;
}

static inline double
load_float (const guint8 *floats, gsize index)
{
  float value;

  memcpy (&value, floats + index * sizeof value, sizeof value);
  return value;
}

double
kiln_array_get_magnitude (const KilnArray *self, double enough)
{
  const guint8 *floats = get_plain_floats (self);
  double magnitude = 0;

  for (gsize i = 0; i < self->n_values; i++)
    {
      double value =
          fabs (floats != NULL ? load_float (floats, i) : kiln_array_get_double (self, i));

      if (value > magnitude && isfinite (value) && (magnitude = value) >= enough)
        break;
    }
  return magnitude;
}

/* Returns the magnitude of each of the struct's leaves, as far as it is below 1. */
static double *
find_leaf_magnitudes (const KilnArray *array)
{
  const KilnRecord *record = array->record;
  const guint8 *element = g_bytes_get_data (array->bytes, NULL);
  double *magnitudes = g_new0 (double, record->n_leaves);

  for (gsize i = 0; i < array->length; i++, element += record->size)
    for (const KilnSlot *slot = record->slots; slot < record->slots + record->n_values; slot++)
      if (magnitudes[slot->leaf] < 1 && kiln_scalar_is_float (slot->scalar))
        {
          double value = fabs (kiln_scalar_to_double (slot->scalar, element + slot->offset));

          if (isfinite (value))
            magnitudes[slot->leaf] = MAX (magnitudes[slot->leaf], value);
        }
  return magnitudes;
}

/* A tolerance that is meant for a struct's floats must not let a wrong count or index by. */
static gboolean
must_be_equal (const KilnArray *expected, gsize index)
{
  return expected->record != NULL && expected->record->has_floats &&
         !kiln_scalar_is_float (kiln_array_get_scalar (expected, index));
}

static KilnTolerance
get_tolerance_at (const KilnArray *expected, KilnTolerance tolerance, gsize index)
{
  double **magnitudes = (double **) &expected->leaf_magnitudes;
  KilnSlot slot;

  if (must_be_equal (expected, index))
    return (KilnTolerance){ 0 };
  if (expected->record == NULL || tolerance.state == KILN_TOLERANCE_SETTLED)
    return tolerance;

  if (g_once_init_enter (magnitudes))
    g_once_init_leave (magnitudes, find_leaf_magnitudes (expected));
  slot = expected->record->slots[index % expected->record->n_values];
  return kiln_tolerance_settle (tolerance, slot.scalar, (*magnitudes)[slot.leaf]);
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

      if (kiln_scalar_convert (wide, kiln_array_get_scalar (one, index),
                               kiln_array_get_value (one, index), &a, NULL) &&
          kiln_scalar_convert (wide, kiln_array_get_scalar (other, index),
                               kiln_array_get_value (other, index), &b, NULL))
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
  return get_disagreement (actual, expected, get_tolerance_at (expected, tolerance, index),
                           index) == 0;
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

static void
compare_value (const KilnArray *actual,
               const KilnArray *expected,
               KilnTolerance tolerance,
               gsize index,
               KilnDifference *found)
{
  KilnTolerance own = get_tolerance_at (expected, tolerance, index);
  double distance = get_disagreement (actual, expected, own, index);

  if (distance == 0)
    return;
  if (found->n_different++ == 0)
    found->first = index;
  if (isfinite (distance))
    found->largest = MAX (found->largest, distance);
  raise_need (&found->needed, own,
              must_be_equal (expected, index) ? HUGE_VAL : distance - get_picture_slack (expected),
              fabs (kiln_array_get_double (expected, index)));
}

/* Returns whether a quick look shows that @count elements from @start agree. */
static gboolean
plainly_agree (const KilnArray *actual,
               const KilnArray *expected,
               KilnTolerance tolerance,
               gsize start,
               gsize count)
{
  gsize size = kiln_array_get_element_size (actual);
  const guint8 *have = (const guint8 *) g_bytes_get_data (actual->bytes, NULL) + start * size;
  const guint8 *want = (const guint8 *) g_bytes_get_data (expected->bytes, NULL) + start * size;

  if (memcmp (have, want, count * size) == 0)
    return TRUE;
  if (get_plain_floats (actual) == NULL || expected->levels > 0)
    return FALSE;

  for (gsize i = 0; i < count * actual->type.width; i++)
    {
      double distance = fabs (load_float (have, i) - load_float (want, i));

      if (!isfinite (distance) ||
          distance > tolerance.absolute + tolerance.relative * fabs (load_float (want, i)))
        return FALSE;
    }
  return TRUE;
}

static KilnTolerance
find_widest (const KilnArray *expected, KilnTolerance tolerance)
{
  KilnTolerance widest = { 0 };

  for (guint i = 0; i < kiln_array_get_width (expected); i++)
    {
      KilnTolerance own = get_tolerance_at (expected, tolerance, i);

      widest = (KilnTolerance){ MAX (widest.relative, own.relative),
                                MAX (widest.absolute, own.absolute) };
    }
  return widest;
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
                           .other_length = actual->n_values != expected->n_values,
                           .widest = find_widest (expected, tolerance) };
  gboolean are_alike = kiln_element_type_equal (actual->type, expected->type) &&
                       kiln_record_equal (actual->record, expected->record);
  gsize width = kiln_array_get_width (actual);

  for (gsize start = 0; start < n_compared; start += BLOCK_LENGTH * width)
    {
      gsize end = MIN (start + BLOCK_LENGTH * width, n_compared);

      if (are_alike &&
          plainly_agree (actual, expected, tolerance, start / width, (end - start) / width))
        continue;
      for (gsize i = start; i < end; i++)
        compare_value (actual, expected, tolerance, i, &found);
      if (difference == NULL && found.n_different > 0)
        break;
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
