#pragma once

#include "cli/base/kiln-exit.h"
#include "engine/kiln-engine.h"
#include "engine/run/kiln-consensus.h"

G_BEGIN_DECLS

/* What the command line has to tell of a run on one device. */
typedef struct
{
  const KilnRun *run;
  const KilnStanding *standing;
  GPtrArray *diagnostics; /* the build's, the run's, and its differences from other devices */
  GPtrArray *hints;       /* NULL if nothing was built */
} KilnRunOutcome;

/* It borrows @standing. */
KilnRunOutcome *kiln_run_outcome_new (KilnEngine *engine, const KilnStanding *standing);
void kiln_run_outcome_free (KilnRunOutcome *self);

KilnExit kiln_run_outcome_get_exit_status (const KilnRunOutcome *self);

/* The text for the KilnRunOutcomes of the program @name. */
void kiln_run_outcome_print_all (GPtrArray *outcomes, const char *name, const KilnSetup *asked);

G_END_DECLS
