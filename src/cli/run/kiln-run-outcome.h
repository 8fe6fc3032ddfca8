#pragma once

#include "kiln-command.h"
#include "kiln-engine.h"
#include "kiln-run.h"

G_BEGIN_DECLS

/* What the command line has to tell of a run on one device. */
typedef struct
{
  KilnRun *run;
  KilnRunStatus status;   /* the run's, unless it differs from the first device's */
  GPtrArray *diagnostics; /* the build's, the run's, and those differences */
  GPtrArray *hints;       /* NULL if nothing was built */
} KilnRunOutcome;

/* Takes @run. @reference is the run to compare it with, or NULL. */
KilnRunOutcome *kiln_run_outcome_new (KilnEngine *engine, KilnRun *run, const KilnRun *reference);
void kiln_run_outcome_free (KilnRunOutcome *self);

KilnExit kiln_run_outcome_get_exit_status (const KilnRunOutcome *self);

/* The text for the KilnRunOutcomes of the program @name. */
void kiln_run_outcome_print_all (GPtrArray *outcomes, const char *name, const KilnSetup *asked);

G_END_DECLS
