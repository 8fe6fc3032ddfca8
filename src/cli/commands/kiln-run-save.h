#pragma once

#include "cli/commands/kiln-batch.h"
#include "engine/run/kiln-run.h"

G_BEGIN_DECLS

/* Returns why the values of the --save @flags cannot be carried out, or NULL. */
char *kiln_run_save_describe_misuse (GPtrArray *flags);

/* Carries out each --save from @run, unless that is NULL. Call it last: a file that the run has
 * read is replaced only if all is well with @batch. */
void kiln_run_save_all (KilnBatch *batch, const KilnRun *run, const KilnInput *input);

G_END_DECLS
