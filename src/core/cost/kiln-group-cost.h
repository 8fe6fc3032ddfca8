#pragma once

#include "core/cost/kiln-request.h"
#include "core/source/kiln-diagnostic.h"
#include "core/trace/kiln-trace.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_COST_SECTORS,
  KILN_COST_BANKS,
  KILN_COST_DIVERGENCE,
} KilnCostKind;

#define KILN_N_COST_KINDS (KILN_COST_DIVERGENCE + 1)

/* A KilnPattern says why requests cost more than they need. */
typedef enum
{
  KILN_PATTERN_IDEAL,
  KILN_PATTERN_OTHER, /* This one gets only general advice. */
  KILN_PATTERN_MISALIGNED,
  KILN_PATTERN_NARROW_GROUP,
  KILN_PATTERN_GAPS,
  KILN_PATTERN_ONE_PER_ROW,
  KILN_PATTERN_FIELD,
  KILN_PATTERN_OWN_RUNS,
  KILN_PATTERN_STRIDE,
  KILN_PATTERN_SCATTERED,
  KILN_PATTERN_COLUMN,
  KILN_PATTERN_CONTENTION,
  KILN_PATTERN_BOUNDARY,
  KILN_PATTERN_ALTERNATION,
  KILN_PATTERN_TRIP_COUNTS,
} KilnPattern;

/* A KilnCostSpot is an access or a branch in the source, with all its requests. */
typedef struct
{
  KilnCostKind kind;
  gboolean is_store;
  char *memory; /* This names the buffer or the array, and is NULL for a branch. */
  guint column; /* @column is that of the cooked line. */

  /* A branch takes 1 if its lanes disagree, and always has an ideal of 1. */
  guint64 n_requests;
  KilnCharge sum;

  KilnRequest example; /* This is the first of the worst requests. */
  KilnPattern pattern;
  char *advice; /* These translated sentences say what to change, or else this is NULL. */
} KilnCostSpot;

/* Returns the sectors over the ideal, the ways of the conflict, or the share of the branches. */
static inline double
kiln_charge_get_ratio (KilnCharge self)
{
  return self.ideal > 0 ? (double) self.taken / (double) self.ideal : 0;
}

typedef struct
{
  /* This note has no message, and says where the line is. */
  KilnDiagnostic *where;

  guint64 executions; /* The group's work-items have run the line so often in all. */
  guint64 turns;      /* In a turn, any of 32 work-items run it together. */
  guint64 flops;

  GPtrArray *spots; /* These KilnCostSpots are in the order of their columns. */
  const KilnCostSpot *worst[KILN_N_COST_KINDS]; /* This is NULL for a kind that the line lacks. */
  KilnCharge branches;                          /* This is the sum of all the line's branches. */
} KilnLineCost;

/* Returns the line's ratio for a @kind, which is 0 if it has none of that kind. */
double kiln_line_cost_get_ratio (const KilnLineCost *self, KilnCostKind kind);

typedef struct
{
  guint64 sectors;
  guint64 bank_passes;
  guint64 requests; /* These are the requests to global and to local memory. */
  guint64 turns;

  /* These are the bytes of buffers and images that the group reads, and those that it writes.
   * Neither counts twice. */
  guint64 bytes;
  guint64 flops;
} KilnCostTotals;

/* A KilnGroupCost is the modelled cost of one work-group. */
typedef struct
{
  char *kernel;
  KilnMoment launch;
  char *where; /* This is as "step 2 (blur), round 0", or NULL for a single launch. */
  KilnGroupFacts facts;
  guint n_items;
  KilnCooked *cooked;

  GPtrArray *lines; /* These KilnLineCosts are sorted by file and line. */
  KilnCostTotals totals;

  gboolean is_cut; /* The record ends early, so the counts cover only the start. */
  gboolean has_global_atomics;
} KilnGroupCost;

/* Models the recorded group. This takes time, so it belongs in a thread. */
KilnGroupCost *kiln_group_cost_new (const KilnTrace *trace);
void kiln_group_cost_free (KilnGroupCost *self);

/* Returns a diagnostic at a @spot of a @line. */
KilnDiagnostic *kiln_group_cost_diagnose (const KilnGroupCost *self,
                                          const KilnLineCost *line,
                                          const KilnCostSpot *spot,
                                          KilnSeverity severity,
                                          const char *message);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnGroupCost, kiln_group_cost_free)

G_END_DECLS
