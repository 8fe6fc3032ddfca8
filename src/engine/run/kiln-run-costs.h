#pragma once

#include "engine/cache/kiln-cache.h"
#include "engine/pool/kiln-pool.h"
#include "engine/run/kiln-runner.h"

G_BEGIN_DECLS

/* A KilnCostJob has what it takes to model the costs of a set-up. Its functions block. */
typedef struct
{
  const KilnRunTarget *target;
  const KilnSetup *setup;
  KilnPool *pool;
  KilnCache *cache;

  /* This says why there is no Oclgrind, and is NULL if the target has its checker. */
  const char *absence;

  KilnRunProgressFunc progress;
  gpointer user_data;
  GCancellable *cancellable;
} KilnCostJob;

/* Fills in a @run on Oclgrind, with its costs unless it fails. */
void kiln_cost_job_model (const KilnCostJob *self, KilnRun *run);

/* Holds a @run that has ended against the set-up's limits on costs, and adds its rates if the
 * @flags ask for them. */
void kiln_cost_job_follow_run (const KilnCostJob *self, KilnRun *run, KilnRunFlags flags);

G_END_DECLS
