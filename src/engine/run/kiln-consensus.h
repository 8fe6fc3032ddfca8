#pragma once

#include "engine/run/kiln-run.h"

G_BEGIN_DECLS

/* A KilnStanding says how one run stands among those of the same set-up on other devices. */
typedef struct
{
  const KilnRun *run;

  /* This is the run's own status, or KILN_RUN_WRONG if it has @differences. */
  KilnRunStatus status;

  /* No result is given by more devices than any other, so none can be called right or wrong. */
  gboolean is_disputed;

  GPtrArray *allies; /* @allies are the KilnDevices of the other runs that have the same result. */

  /* @opponent is a run of the largest other group, if this run has @differences. */
  const KilnRun *opponent;

  /* @differences has an error, as a KilnDiagnostic, for each buffer that differs. */
  GPtrArray *differences;

  /* These are the first of those buffers, and the tolerance that it is beyond. */
  const KilnRunBuffer *odd_buffer;
  KilnTolerance odd_tolerance;
} KilnStanding;

/* A KilnConsensus groups runs by the content of the buffers that nothing is expected of. Only runs
 * whose results are fine by themselves take part. The largest group is taken to be right, if there
 * is one. */
typedef struct
{
  GPtrArray *runs;
  KilnStanding *standings; /* @standings has one for each run, in their order. */
} KilnConsensus;

/* Creates a consensus, which keeps references to the KilnRuns. It reads every value, so call it in
 * a thread. */
KilnConsensus *kiln_consensus_new (GPtrArray *runs);
void kiln_consensus_free (KilnConsensus *self);

/* Returns the first run whose result is fine, else the first whose launch has ended, else NULL. */
const KilnRun *kiln_consensus_get_best (const KilnConsensus *self);

/* Returns a translated verdict, such as "ok", "wrong result", "odd one out" or "devices
 * disagree". */
const char *kiln_standing_describe (const KilnStanding *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnConsensus, kiln_consensus_free)

G_END_DECLS
