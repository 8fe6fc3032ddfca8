#pragma once

#include "core/cost/kiln-costs.h"

G_BEGIN_DECLS

/* A set-up can limit each of these. The first three are the ratios of the KilnCostKinds at the
 * worst line, and the others are totals of a work-group. */
typedef enum
{
  KILN_MEASURE_SECTOR_RATIO,
  KILN_MEASURE_BANK_WAYS,
  KILN_MEASURE_DIVERGENCE,
  KILN_MEASURE_SECTORS,
  KILN_MEASURE_BANK_PASSES,
  KILN_MEASURE_REQUESTS,
  KILN_MEASURE_TURNS,
} KilnMeasure;

#define KILN_N_MEASURES (KILN_MEASURE_TURNS + 1)

/* Returns the NAME of the key "CostLimit.NAME". */
const char *kiln_measure_get_name (KilnMeasure measure);

/* Returns the most that any of the step's groups has, rounded up to three decimals. That is the
 * tightest limit which the step keeps. */
double kiln_step_cost_measure (const KilnStepCost *self, KilnMeasure measure);

/* Reads the limits of @setup. One that is not given is infinite. */
gboolean
kiln_cost_limits_read (const KilnSetup *setup, double limits[KILN_N_MEASURES], GError **error);

/* Holds the KilnStepCosts of @steps against the @limits. For each one that is exceeded, it adds an
 * error to @diagnostics, and a note if there is advice. Returns whether all are kept. */
gboolean kiln_cost_limits_judge (const double limits[KILN_N_MEASURES],
                                 const GPtrArray *steps,
                                 GPtrArray *diagnostics);

G_END_DECLS
