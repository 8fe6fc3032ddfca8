#pragma once

#include "engine/pool/kiln-pool.h"
#include "engine/reduce/kiln-reducer.h"

G_BEGIN_DECLS

/* A KilnTrials holds what the parts of one reduction share. */
typedef struct
{
  const KilnReducerSetup *setup;
  KilnPool *pool;
  GCancellable *stop;

  /* Access to these fields is atomic. */
  int n_builds;
  int has_lost_device;
} KilnTrials;

/* Counts a build, and stops the reduction unless its device was available. */
static inline void
kiln_trials_count (KilnTrials *self, gboolean was_available)
{
  g_atomic_int_inc (&self->n_builds);
  if (was_available)
    return;
  g_atomic_int_set (&self->has_lost_device, TRUE);
  g_cancellable_cancel (self->stop);
}

static inline gboolean
kiln_trials_are_stopped (const KilnTrials *self)
{
  return g_cancellable_is_cancelled (self->stop);
}

/* A KilnCriterion decides which programs show what is being reduced. Its calls block, and are for
 * one thread. */
typedef struct _KilnCriterion KilnCriterion;

struct _KilnCriterion
{
  /* Finds out what the original shows, or fails with a KilnReducerError. It also succeeds if it is
   * stopped. */
  gboolean (*confirm) (KilnCriterion *self, const char *text, GError **error);

  /* Returns whether a program still shows that. If so, it is the best so far. */
  gboolean (*holds) (KilnCriterion *self, const char *text, const KilnOptions *options);

  /* Leaves the next trial to workers that have seen no earlier one, with the whole time limit. */
  void (*refresh) (KilnCriterion *self);

  /* Fills in what the best program shows, and what has guarded it. */
  void (*conclude) (KilnCriterion *self, KilnReduction *result);

  void (*free) (KilnCriterion *self);

  gboolean wants_valid_code; /* Confirming sets this if a compiler guards the trials. */
};

/* The first wants the same failure of a build, and the second a difference between two runs. */
KilnCriterion *kiln_failure_criterion_new (KilnTrials *trials);
KilnCriterion *kiln_difference_criterion_new (KilnTrials *trials);

static inline void
kiln_criterion_free (KilnCriterion *self)
{
  self->free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnCriterion, kiln_criterion_free)

G_END_DECLS
