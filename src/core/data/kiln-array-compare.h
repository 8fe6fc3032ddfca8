#pragma once

#include "core/data/kiln-array.h"

G_BEGIN_DECLS

/* A value may differ from a picture by half a step, with room for the picture's samples having been
 * rounded to floats. */
#define KILN_PICTURE_STEPS 0.51

/* A filter's result overshoots black and white, and is saved clamped. Further out, a value is on
 * another scale, and white must not match it. */
#define KILN_PICTURE_OVERSHOOT 0.25

typedef enum
{
  KILN_TOLERANCE_SETTLED,
  KILN_TOLERANCE_OPEN_ABSOLUTE, /* The absolute part depends on the values. */
  KILN_TOLERANCE_OPEN,          /* Both parts do. */
} KilnToleranceState;

/* Two values agree if |actual - expected| <= absolute + relative * |expected|. NaN agrees only
 * with NaN, and an infinity only with itself.
 *
 * The tolerance of structs stays open, and is settled for each field by its type and by the size of
 * its expected values. Integers beside floats must be equal. */
typedef struct
{
  double relative;
  double absolute;
  KilnToleranceState state;
} KilnTolerance;

/* Fills in the open parts from the defaults of @scalar. The default absolute tolerance shrinks with
 * a @magnitude below 1. */
KilnTolerance kiln_tolerance_settle (KilnTolerance self, KilnScalar scalar, double magnitude);

/* Returns the largest finite absolute value, but looks no further once it has found @enough. */
double kiln_array_get_magnitude (const KilnArray *self, double enough);

/* Returns what @tolerance comes to for the @expected value at @index. */
KilnTolerance
kiln_array_get_tolerance_at (const KilnArray *expected, KilnTolerance tolerance, gsize index);

/* A KilnDifference says how two arrays differ. Its counts and indices are of values, not of
 * elements. */
typedef struct
{
  gsize n_compared;  /* Both arrays have this many values. */
  gsize n_different; /* This many of those differ. */
  gsize first;       /* @first is the first that differs, or @n_compared if none does. */
  double largest;    /* @largest is the largest finite difference beyond the tolerance. */
  gboolean other_length;

  /* @needed has the least relative tolerance that would pass with the given absolute one, and the
   * other way round. Either is infinite if there is none. */
  KilnTolerance needed;

  KilnTolerance widest; /* No value was allowed more than this. */
} KilnDifference;

/* Returns TRUE if the arrays are equally long and all values agree. Shapes do not matter, and the
 * scalar types may differ. Where @expected came from a picture (KilnArray.levels), @actual may be
 * off by half a step more, and may overshoot 0…1 a little. @difference may be NULL. */
gboolean kiln_array_compare (const KilnArray *actual,
                             const KilnArray *expected,
                             KilnTolerance tolerance,
                             KilnDifference *difference);

/* Returns whether the values at @index, which both arrays have, agree. */
gboolean kiln_array_agrees_at (const KilnArray *actual,
                               const KilnArray *expected,
                               KilnTolerance tolerance,
                               gsize index);

/* Returns a translated sentence about arrays that differ, such as "out[3] is 4, but 5 was expected;
 * 12 of 1024 values differ". */
char *kiln_difference_describe (const KilnDifference *self,
                                const char *name,
                                const KilnArray *actual,
                                const KilnArray *expected);

G_END_DECLS
