#pragma once

#include "core/tune/kiln-history.h"
#include "engine/run/kiln-runner.h"

G_BEGIN_DECLS

/* Adds a @run that is fine to the history of the same work on the same device, and gives it that
 * history. It blocks. */
void kiln_run_join_history (KilnRun *run, const KilnRunTarget *target);

/* Returns a translated sentence on what the last edit did to the time, or NULL if none is known. */
char *kiln_run_describe_trend (const KilnRun *run);

/* Returns a translated line for each of the newest stages, or NULL if the run has no history. */
char *kiln_run_describe_history (const KilnRun *run);

G_END_DECLS
