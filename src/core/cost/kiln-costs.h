#pragma once

#include "core/cost/kiln-group-cost.h"

G_BEGIN_DECLS

/* All groups of a launch are modelled if it has at most so many. */
#define KILN_MAX_SAMPLED_GROUPS 8

/* A KilnStepCost is a sample of the work-groups of one launch. */
typedef struct
{
  guint index; /* This is the step's index in the run. */

  /* These KilnGroupCosts are all the groups, or the first, the middle and the last, or the single
   * one that was asked for. A record that is cut ends the sample. */
  GPtrArray *groups;
  guint64 n_groups;

  guint64 memory_size;    /* The launch's buffers and images have so many bytes. */
  gboolean is_repeated;   /* The step is launched again in later rounds. */
  gboolean uses_round;    /* Its sizes or arguments change from round to round. */
  gboolean has_own_local; /* Kiln has chosen the local size. */
} KilnStepCost;

KilnStepCost *kiln_step_cost_new (const KilnPlan *plan, KilnBeat beat);
void kiln_step_cost_free (KilnStepCost *self);

/* Returns the number of groups in a complete sample. */
guint kiln_step_cost_count_samples (const KilnStepCost *self);

/* Finds the first work-item of the group that the sample needs next, or returns FALSE if the sample
 * is complete. */
gboolean
kiln_step_cost_choose (const KilnStepCost *self, const KilnPlannedLaunch *launch, guint64 item[3]);

static inline const KilnGroupCost *
kiln_step_cost_get_group (const KilnStepCost *self, guint index)
{
  return self->groups->pdata[index];
}

gboolean kiln_step_cost_is_cut (const KilnStepCost *self);

/* Returns whether the sampled groups do markedly different amounts of work. */
gboolean kiln_step_cost_varies (const KilnStepCost *self);

/* Adds translated sentences on what limits the step's figures. */
void kiln_step_cost_add_caveats (const KilnStepCost *self, GPtrArray *caveats);

/* Adds a sentence, unless it is there already. */
void kiln_caveats_add (GPtrArray *caveats, const char *format, ...) G_GNUC_PRINTF (2, 3);

G_END_DECLS
