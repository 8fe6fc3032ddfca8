#pragma once

#include "core/cost/kiln-costs.h"

G_BEGIN_DECLS

/* KilnPeaks are the most that Kiln's own kernels have reached on a device, in a second. */
typedef struct
{
  double bytes;
  double flops; /* These are in single precision. */
} KilnPeaks;

/* A KilnRate is an amount for each second. The amount is counted in a few work-groups, and @least
 * and @most are what it would be if all groups were like the smallest or the largest of those. */
typedef struct
{
  double estimate;
  double least;
  double most;
} KilnRate;

typedef struct
{
  guint index; /* This is the step's index in the run. */
  char *kernel;
  KilnRate bytes;
  KilnRate flops;
} KilnStepRates;

/* KilnRates say how near a run comes to what its device can do. */
typedef struct _KilnRates
{
  KilnPeaks peaks;  /* These are zeros if they could not be measured. */
  GArray *steps;    /* This has KilnStepRates for each step that has any. */
  GPtrArray *notes; /* These translated sentences say what is missing, or misleading. */
} KilnRates;

KilnRates *kiln_rates_new (void);
void kiln_rates_free (KilnRates *self);

/* Adds the rates of a @step that takes @seconds for each launch, on a device whose cache may hold
 * @cache_size bytes. If that cannot be done, it adds a note. Set the peaks first. */
void
kiln_rates_add_step (KilnRates *self, const KilnStepCost *step, double seconds, guint64 cache_size);

/* Returns translated text such as "12.5 GB/s, 50% of the peak". */
char *kiln_rate_describe (const KilnRate *self, double peak, gboolean is_flops);

/* Returns translated text that names both peaks, or NULL if there are none. */
char *kiln_peaks_describe (const KilnPeaks *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRates, kiln_rates_free)

G_END_DECLS
