#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These functions take GArrays of seconds, as doubles, which must not be empty. */

/* Two variants that differ by less than this share of their time are always tied. */
#define KILN_TIE_MARGIN 0.02

GArray *kiln_times_new (void);

double kiln_times_get_median (const GArray *self);

/* Returns the width of the middle half of the times, as a share of their median. */
double kiln_times_get_spread (const GArray *self);

/* Returns whether @self is longer than @other by more than chance would make it. This is Mann and
 * Whitney's test at the level of 1%, so it takes five times of each. */
gboolean kiln_times_are_longer (const GArray *self, const GArray *other);

G_END_DECLS
