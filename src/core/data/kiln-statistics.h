#pragma once

#include "core/data/kiln-array.h"

G_BEGIN_DECLS

#define KILN_ALL_COMPONENTS (-1)

typedef struct
{
  gsize n_finite;
  gsize n_nan;
  gsize n_infinite;
  /* These describe the finite values, and are 0 if there are none. */
  double min;
  double max;
  double mean;
  gboolean is_whole; /* The values are integers, or floats that count like them. */
} KilnStatistics;

/* @component picks one of an element's values, or is KILN_ALL_COMPONENTS. */
KilnStatistics kiln_array_get_statistics (const KilnArray *self, int component);

/* Returns where @value lies between the least and the greatest value, from 0 to 1. Returns 0.5 if
 * those two are the same. */
double kiln_statistics_locate (const KilnStatistics *self, double value);

#define KILN_MAX_BINS 64

/* Bin i counts the finite values from start + i * step up to the next bin's; the last includes its
 * end. For whole values, start and step are whole. */
typedef struct
{
  guint n_bins; /* @n_bins is 0 if there are no finite values. */
  double start;
  double step;
  gsize counts[KILN_MAX_BINS];
} KilnBins;

/* Sorts the values into bins. @statistics must be those of the same component. */
KilnBins
kiln_array_get_bins (const KilnArray *self, int component, const KilnStatistics *statistics);

G_END_DECLS
