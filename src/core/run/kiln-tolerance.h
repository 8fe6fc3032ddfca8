#pragma once

#include "core/data/kiln-array-compare.h"

G_BEGIN_DECLS

/* These functions take a tolerance as a set-up spells it, which is "REL", "REL,ABS", or NULL for
 * the defaults. */

/* For floats, "0,1" may be one number with a decimal comma, and is refused. */
gboolean kiln_tolerance_check (const char *text, gboolean is_for_floats, GError **error);

/* Returns what @text allows for values of @scalar. The default absolute tolerance shrinks with a
 * @magnitude below 1. A @text that does not pass the check counts as NULL. */
KilnTolerance kiln_tolerance_choose (const char *text, KilnScalar scalar, double magnitude);

/* Does the same for the values of @array. For structs, the result is open, and each field gets its
 * own. */
KilnTolerance
kiln_tolerance_choose_for (const char *text, const KilnArray *array, double magnitude);

/* A KilnToleranceNeed is what several comparisons under one tolerance would need to pass. It starts
 * as zeros. */
typedef struct
{
  KilnTolerance present;
  KilnTolerance needed; /* Either of the two parts is enough. */
  gboolean has_floats;
  gboolean needs_absolute;
  gboolean is_hopeless;
} KilnToleranceNeed;

void kiln_tolerance_need_add (KilnToleranceNeed *self,
                              const KilnArray *expected,
                              const KilnDifference *difference);

/* Returns a round tolerance to put in the place of @text, or NULL if none is needed or would do. */
char *kiln_tolerance_need_spell (const KilnToleranceNeed *self, const char *text);

G_END_DECLS
