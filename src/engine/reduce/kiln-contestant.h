#pragma once

#include "engine/reduce/kiln-criterion.h"
#include "engine/run/kiln-run.h"

G_BEGIN_DECLS

/* A KilnContestant runs one text after another on a device, in a worker of its own. Its calls
 * block. Contestants with different seats may run side by side. */
typedef struct
{
  KilnTrials *trials;
  KilnDevice *device;
  guint seat; /* @seat is below KILN_N_TRIAL_ROLES. */
  gboolean is_check;
  KilnRigour rigour;         /* A new @rigour needs a refresh. */
  KilnOptions *more_options; /* These follow each text's own options. */

  double timeout;
  char *built;    /* @built has the options and the text of the last run. */
  double seconds; /* The last run that built and ended took this long. */
} KilnContestant;

KilnContestant *kiln_contestant_new (KilnTrials *trials, KilnDevice *device, guint seat);
void kiln_contestant_free (KilnContestant *self);

/* Launches once, and fetches all buffers whole. */
KilnRun *kiln_contestant_run (KilnContestant *self,
                              const char *text,
                              const KilnOptions *options,
                              const KilnSetup *launch);

/* Lowers the time limit to a few times that of the last run. A cut can make a loop endless. */
void kiln_contestant_hurry (KilnContestant *self);

/* Ends the worker, and gives the next one the whole time limit. */
void kiln_contestant_refresh (KilnContestant *self);

/* Returns the set of those @macros that the compiler defines, or NULL if it does not tell. */
GHashTable *kiln_contestant_ask_macros (KilnContestant *self, const char *const *macros);

/* Returns whether two runs have both crashed, or have both ended with the same buffers. */
gboolean kiln_runs_agree (KilnRun *run, KilnRun *other);

/* Returns why a run is not fine, with the place if there is one. */
char *kiln_run_dup_cause (const KilnRun *run);

G_END_DECLS
