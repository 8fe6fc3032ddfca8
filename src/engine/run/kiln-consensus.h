#pragma once

#include "engine/run/kiln-run.h"

G_BEGIN_DECLS

/* How one run stands among those of the same set-up on other devices. */
typedef struct
{
  const KilnRun *run;

  /* The run's own, or KILN_RUN_WRONG if it has @differences. */
  KilnRunStatus status;

  /* No result is given by more devices than any other, so none can be called right or wrong. */
  gboolean is_disputed;

  GPtrArray *allies;       /* the KilnDevices of the other runs that have the same result */
  const KilnRun *opponent; /* a run of the largest other group, if it has @differences */
  GPtrArray *differences;  /* an error, as a KilnDiagnostic, for each buffer that differs */

  /* The first of those buffers, and the tolerance that it is beyond. */
  const KilnRunBuffer *odd_buffer;
  KilnTolerance odd_tolerance;
} KilnStanding;

/* Groups runs by the content of the buffers that nothing is expected of. Only runs that are fine by
 * themselves take part. The largest group is taken to be right, if there is one. */
typedef struct
{
  GPtrArray *runs;
  KilnStanding *standings; /* one for each run, in their order */
} KilnConsensus;

/* Keeps references to the KilnRuns. It reads every value, so call it in a thread. */
KilnConsensus *kiln_consensus_new (GPtrArray *runs);
void kiln_consensus_free (KilnConsensus *self);

/* Returns the first run that is fine, else the first whose launch has ended, else NULL. */
const KilnRun *kiln_consensus_get_best (const KilnConsensus *self);

/* Translated: "ok", "wrong result", "odd one out", "devices disagree". */
const char *kiln_standing_describe (const KilnStanding *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnConsensus, kiln_consensus_free)

G_END_DECLS
