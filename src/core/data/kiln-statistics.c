#include "config.h"

#include "core/data/kiln-statistics.h"

#include <math.h>

#define MIN_BINS 8

static gsize
get_stride (const KilnArray *self, int component)
{
  return component == KILN_ALL_COMPONENTS ? 1 : kiln_array_get_width (self);
}

static inline void
take_in (KilnStatistics *self, long double *sum, double value)
{
  if (isnan (value))
    self->n_nan++;
  else if (isinf (value))
    self->n_infinite++;
  else
    {
      self->n_finite++;
      self->min = MIN (self->min, value);
      self->max = MAX (self->max, value);
      self->is_whole = self->is_whole && fabs (value) <= 0x1p64 && value == trunc (value);
      *sum += value;
    }
}

KilnStatistics
kiln_array_get_statistics (const KilnArray *self, int component)
{
  KilnStatistics found = { .min = HUGE_VAL, .max = -HUGE_VAL, .is_whole = TRUE };
  gsize block = kiln_array_choose_block (kiln_array_get_width (self));
  g_autofree double *numbers = g_new0 (double, block);
  gsize stride = get_stride (self, component);
  long double sum = 0;

  for (gsize start = 0; start < self->n_values; start += block)
    {
      gsize count = MIN (block, self->n_values - start);

      kiln_array_get_doubles (self, start, count, numbers);
      for (gsize i = MAX (component, 0); i < count; i += stride)
        take_in (&found, &sum, numbers[i]);
    }

  if (found.n_finite == 0)
    found.min = found.max = 0;
  else
    found.mean = (double) (sum / found.n_finite);
  return found;
}

/* The whole range may be more than a double holds. */
static double
get_half_range (const KilnStatistics *self)
{
  return self->max / 2 - self->min / 2;
}

double
kiln_statistics_locate (const KilnStatistics *self, double value)
{
  double half_range = get_half_range (self);

  return half_range > 0 ? (value / 2 - self->min / 2) / half_range : 0.5;
}

KilnBins
kiln_array_get_bins (const KilnArray *self, int component, const KilnStatistics *statistics)
{
  KilnBins bins = { .start = statistics->min };
  double half_range = get_half_range (statistics);
  gsize stride = get_stride (self, component);

  if (statistics->n_finite == 0)
    return bins;

  if (!statistics->is_whole)
    {
      bins.n_bins = (guint) CLAMP (sqrt ((double) statistics->n_finite), MIN_BINS, KILN_MAX_BINS);
      bins.step = half_range / bins.n_bins * 2;
      if (bins.step == 0)
        bins.n_bins = 1;
    }
  else
    {
      bins.step = ceil ((half_range * 2 + 1) / KILN_MAX_BINS);
      bins.n_bins = (guint) MIN (half_range * 2 / bins.step + 1, KILN_MAX_BINS);
    }

  for (gsize i = MAX (component, 0); i < self->n_values; i += stride)
    {
      double value = kiln_array_get_double (self, i);
      double bin = bins.n_bins > 1 ? (value / 2 - bins.start / 2) / bins.step * 2 : 0;

      if (isfinite (value))
        bins.counts[(guint) MIN (bin, bins.n_bins - 1)]++;
    }
  return bins;
}
