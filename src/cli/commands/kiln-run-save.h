#pragma once

#include "cli/commands/kiln-batch.h"
#include "workbench/runs/kiln-run-sources.h"

G_BEGIN_DECLS

/* A KilnSaving holds what the --save flags must know of the run that they save from. */
typedef struct
{
  GPtrArray *flags;
  const KilnInput *input;
  const KilnSetup *asked;
  const KilnRunSources *sources;
} KilnSaving;

/* Returns why the values of the --save @flags cannot be carried out, or NULL. */
char *kiln_run_save_describe_misuse (GPtrArray *flags);

/* Returns the names of the buffers that the @flags save. */
GStrv kiln_run_save_dup_names (GPtrArray *flags);

/* Returns the set-up to run, which does not expect the files that are about to be created. */
KilnSetup *kiln_saving_dup_setup (const KilnSaving *self);

/* Returns a sentence on how to create an expected file of @setup that is missing, or NULL. */
char *kiln_run_save_dup_advice (const KilnSetup *setup);

/* Carries out each --save from @run, unless that is NULL. Call it last: a file that the set-up
 * reads or expects is written only if all is well with @batch. Returns FALSE if a file could not
 * be written for any other reason. */
gboolean kiln_saving_carry_out (const KilnSaving *self, KilnBatch *batch, const KilnRun *run);

G_END_DECLS
