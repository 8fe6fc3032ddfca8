#pragma once

#include "cli/base/kiln-exit.h"
#include "cli/base/kiln-input.h"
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
  double seconds;         /* The run took this long by the clock, with its build. */
} KilnRunOutcome;

/* A KilnRunCase is what became of one set-up under one profile. */
typedef struct
{
  const KilnInput *input;
  const KilnSetup *asked;
  const char *title;
  GPtrArray *outcomes; /* @outcomes has a KilnRunOutcome for each device. */
  GPtrArray *absences; /* These KilnAbsences are the devices that are missing. */

  /* @obstacle says why no device was tried, and is NULL if they were. */
  const char *obstacle;
} KilnRunCase;

/* It borrows @standing. */
KilnRunOutcome *
kiln_run_outcome_new (KilnEngine *engine, const KilnStanding *standing, double seconds);
void kiln_run_outcome_free (KilnRunOutcome *self);

KilnExit kiln_run_outcome_get_exit_status (const KilnRunOutcome *self);

/* Returns the message of the first error, or NULL. */
const char *kiln_run_outcome_get_error (const KilnRunOutcome *self);

G_END_DECLS
