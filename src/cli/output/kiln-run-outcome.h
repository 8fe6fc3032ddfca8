#pragma once

#include "cli/base/kiln-exit.h"
#include "cli/base/kiln-input.h"
#include "engine/kiln-engine.h"
#include "engine/run/kiln-consensus.h"
#include "workbench/runs/kiln-replay.h"

G_BEGIN_DECLS

/* A KilnRunOutcome is what the command line has to tell of a run on one device. */
typedef struct
{
  const KilnRun *run;
  const KilnStanding *standing;

  /* These are the build's, the run's, and its differences from other devices. */
  GPtrArray *diagnostics;

  GPtrArray *hints; /* @hints is NULL if nothing was built. */
  double seconds;   /* The run took this long by the clock, with its build. */

  /* These say how a launch of a capture compares with its recording, if it @is_replayed. */
  gboolean is_replayed;
  KilnReplayOutcome replayed;
  char *replay_message;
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

  gboolean shows_history; /* The text lists the earlier times too. */

  /* A replay tells of one @device at a time. These fields are zeros outside a replay. */
  const KilnReplayedLaunch *replayed;
  gboolean is_first_difference;
  KilnDevice *device;
  gboolean has_other_devices;
} KilnRunCase;

/* Returns the verdict of a case that has an @obstacle, as the documents spell it. */
const char *kiln_run_case_name_obstacle (const KilnRunCase *self);

/* It borrows @standing. */
KilnRunOutcome *
kiln_run_outcome_new (KilnEngine *engine, const KilnStanding *standing, double seconds);
void kiln_run_outcome_free (KilnRunOutcome *self);

void kiln_run_outcome_set_replayed (KilnRunOutcome *self,
                                    KilnReplayOutcome replayed,
                                    const char *message);

KilnExit kiln_run_status_get_exit_status (KilnRunStatus status);
KilnExit kiln_run_outcome_get_exit_status (const KilnRunOutcome *self);
KilnExit kiln_replay_outcome_get_exit_status (KilnReplayOutcome outcome, KilnRunStatus status);

/* These return the verdict as the documents spell it, and in translated words. */
const char *kiln_run_outcome_to_string (const KilnRunOutcome *self);
const char *kiln_run_outcome_describe (const KilnRunOutcome *self);

/* Returns the message of the first error, or NULL. */
const char *kiln_run_outcome_get_error (const KilnRunOutcome *self);

G_END_DECLS
