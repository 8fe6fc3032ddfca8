#pragma once

#include "engine/pool/kiln-pool.h"
#include "engine/run/kiln-runner.h"

G_BEGIN_DECLS

/* These functions do the work behind the calls of kiln-runner.h, as plain blocking code for a
 * thread. */

GPtrArray *kiln_run_job_fetch_signatures (const KilnRunTarget *target,
                                          KilnPool *pool,
                                          GCancellable *cancellable,
                                          GError **error);

/* Fills in @run, which has its device and whether it is a check. */
void kiln_run_job_run (KilnRun *run,
                       const KilnRunTarget *target,
                       const KilnSetup *setup,
                       KilnPool *pool,
                       KilnRunProgressFunc progress,
                       gpointer user_data,
                       GCancellable *cancellable);

G_END_DECLS
