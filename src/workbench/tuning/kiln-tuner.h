#pragma once

#include "core/tune/kiln-search.h"
#include "engine/run/kiln-testbed.h"
#include "workbench/tuning/kiln-sweep-journal.h"

G_BEGIN_DECLS

/* A sweep has at most so many variants. */
#define KILN_MAX_VARIANTS 10000

/* A KilnTuner does the work of a sweep, as blocking code, and puts all that it finds into the
 * @journal. This header joins the files that do so. It starts with the first group of fields, which
 * it borrows, and zeros. */
typedef struct
{
  KilnEngine *engine;
  KilnDevice *device;
  KilnSweepSources *sources;
  KilnSweepJournal *journal;
  double timeout;
  double budget; /* The sweep may take so many seconds, or any number if this is 0. */
  guint n_workers;
  guint32 seed;
  GCancellable *stopping;

  gint64 start;
  GPtrArray *testbeds;
  guint max_testbeds; /* The search may add some, up to this number. */
  KilnSearch *search;

  /* Each output is held against that of the @model, if there is one. */
  KilnRun *model;
  GStrv compared; /* These are the names of its outputs. */
  char *yardstick;
  guint64 model_point;

  /* The @mutex guards the @search and these fields. */
  GMutex mutex;
  guint n_asked;     /* The search has been asked this often. */
  GHashTable *homes; /* This maps a point to the KilnHome that has its program. */
  GError *error;     /* This has ended the sweep. */
} KilnTuner;

typedef struct
{
  KilnTestbed *testbed;
  guint generation;
} KilnHome;

/* A KilnAttempt is a variant on its way through one testbed. */
typedef struct
{
  KilnVariant *variant;
  KilnRunSources *sources;
  KilnTestbed *testbed;
  double first_seconds; /* Its first launch took this long, beside other work. */
} KilnAttempt;

/* A KilnTrialPlan says how to run an attempt. All zeros verify it once, and give it no time. */
typedef struct
{
  gboolean is_timed;
  guint n_launches; /* So many follow the one that is verified. With none, that one is timed. */
  double patience; /* A first launch of more seconds than this drops the variant, unless it is 0. */
  KilnRepeat repeat;
} KilnTrialPlan;

/* These are in kiln-tuner.c. */

void kiln_tuner_init (KilnTuner *self);
void kiln_tuner_clear (KilnTuner *self);

/* Takes @error, and ends the sweep with it unless it is a cancellation. Returns FALSE. */
gboolean kiln_tuner_fail (KilnTuner *self, GError *error);
gboolean kiln_tuner_has_ended (KilnTuner *self);

/* Cooks the variant at @point, which may fail it. Returns NULL if the sweep has ended. */
KilnAttempt *kiln_tuner_begin_attempt (KilnTuner *self, guint64 point, KilnTestbed *testbed);
void kiln_attempt_free (KilnAttempt *self);

/* Returns a target for the @attempt, with no reference and no model. */
KilnRunTarget kiln_tuner_aim (KilnTuner *self, const KilnAttempt *attempt);

/* Runs the @attempt's variant, and gives that the verdict. Returns NULL if there is none, because
 * the run was cancelled or the sweep has ended. */
KilnRun *kiln_tuner_run (KilnTuner *self,
                         KilnAttempt *attempt,
                         const KilnRunTarget *target,
                         GCancellable *cancellable);

/* Does the same by a @plan, against the yardstick, and adds any time. Returns FALSE for no verdict.
 */
gboolean kiln_tuner_try (KilnTuner *self,
                         KilnAttempt *attempt,
                         KilnTrialPlan plan,
                         GCancellable *cancellable);

/* Returns the plan for a time with all the checks of a run, for a kernel of about those @seconds.
 */
KilnTrialPlan kiln_tuner_plan_in_full (KilnTuner *self, double seconds);

/* Returns the testbed whose worker has launched the variant at @point, or NULL. */
KilnTestbed *kiln_tuner_find_home (KilnTuner *self, guint64 point);

/* Puts @variant into the journal, and tells the search. */
void kiln_tuner_record (KilnTuner *self, KilnVariant *variant);

/* This is in kiln-tuner-yardstick.c. It starts the testbeds, and settles what is right. */
gboolean kiln_tuner_find_yardstick (KilnTuner *self);

/* These are in kiln-tuner-search.c. */

/* Takes the next point of the search. Returns FALSE if there is none, or no time is left. */
gboolean kiln_tuner_take_point (KilnTuner *self, guint64 *point);

/* Tries the variants that the journal lacks. */
void kiln_tuner_search (KilnTuner *self);

/* This is in kiln-tuner-final.c. It times the fastest variants in turns, until one has won. */
void kiln_tuner_hold_finals (KilnTuner *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnAttempt, kiln_attempt_free)

G_END_DECLS
