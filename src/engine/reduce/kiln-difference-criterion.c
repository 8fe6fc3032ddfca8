/* This criterion wants two *sides* to give different results for a kernel that has no fault. A side
 * is a device, with or without optimization. */

#include "config.h"

#include <glib/gi18n.h>

#include "core/project/kiln-capture-keys.h"
#include "core/reduce/kiln-launch-cuts.h"
#include "core/reduce/kiln-strict-math.h"
#include "core/run/kiln-arithmetic.h"
#include "engine/devices/kiln-device-private.h"
#include "engine/reduce/kiln-criterion.h"
#include "engine/reduce/kiln-guard.h"

#define N_CONFIRMATIONS 3

/* Each step costs a check, so a launch whose check takes longer than this is cut down first. */
#define PATIENCE_SECONDS 5.0

/* A Duel is one program's runs on both sides. */
typedef struct
{
  KilnRun *runs[2];
} Duel;

typedef struct
{
  KilnCriterion criterion;
  KilnTrials *trials;
  KilnContestant *sides[2];
  KilnGuard *guard;

  const char *original;
  KilnSetup *launch;
  gboolean launch_was_cut;
  Duel best;
} Criterion;

/* A Turn is a side's run in a thread. */
typedef struct
{
  KilnContestant *side;
  const char *text;
  const KilnOptions *options;
  const KilnSetup *launch;
} Turn;

static void
clear_duel (Duel *duel)
{
  g_clear_pointer (&duel->runs[0], kiln_run_unref);
  g_clear_pointer (&duel->runs[1], kiln_run_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Duel, clear_duel)

/* Duels */

static gpointer
take_turn (gpointer data)
{
  const Turn *turn = data;

  return kiln_contestant_run (turn->side, turn->text, turn->options, turn->launch);
}

static Duel
fight (Criterion *self, const char *text, const KilnOptions *options, const KilnSetup *launch)
{
  Turn turn = { self->sides[1], text, options, launch };
  GThread *thread = g_thread_new ("kiln-side", take_turn, &turn);
  KilnRun *first = kiln_contestant_run (self->sides[0], text, options, launch);

  return (Duel){ { first, g_thread_join (thread) } };
}

/* A launch that crashes has an outcome too, but a build that does has none. */
static gboolean
has_outcome (const KilnRun *run)
{
  return run->status == KILN_RUN_OK || (run->status == KILN_RUN_CRASHED && run->steps->len > 0);
}

static gboolean
differs_like_best (Criterion *self, Duel *duel)
{
  g_autofree char *buffer = NULL;
  g_autofree char *best_buffer = NULL;

  for (guint i = 0; i < 2; i++)
    if (!has_outcome (duel->runs[i]) || duel->runs[i]->status != self->best.runs[i]->status)
      return FALSE;
  if (duel->runs[0]->status != duel->runs[1]->status)
    return TRUE;

  buffer = kiln_runs_dup_odd_buffer (duel->runs);
  best_buffer = kiln_runs_dup_odd_buffer (self->best.runs);
  return g_strcmp0 (buffer, best_buffer) == 0;
}

/* Runs again, and returns the first side whose outcome is not that of @duel, or else NULL. */
static KilnContestant *
find_unsteady (Criterion *self, Duel *duel, const char *text, const KilnOptions *options)
{
  g_auto (Duel) again = fight (self, text, options, self->launch);

  for (guint i = 0; i < 2; i++)
    if (!kiln_runs_agree (duel->runs[i], again.runs[i]))
      return self->sides[i];
  return NULL;
}

/* A sum that cancels, or a threshold, can blow a permitted rounding up beyond any tolerance. */
static gboolean
agrees_if_strict (Criterion *self, const char *text, const KilnOptions *options)
{
  g_autofree char *strict_text = kiln_strict_math_dup_text (text);
  g_autoptr (KilnOptions) strict_options = kiln_strict_math_dup_options (options);
  g_auto (Duel) duel = fight (self, strict_text, strict_options, self->launch);

  return duel.runs[0]->status == KILN_RUN_OK && kiln_runs_agree (duel.runs[0], duel.runs[1]);
}

static gboolean
has_crash (const Duel *duel)
{
  return duel->runs[0]->status != KILN_RUN_OK || duel->runs[1]->status != KILN_RUN_OK;
}

static void
keep (Criterion *self, Duel *duel)
{
  clear_duel (&self->best);
  self->best = *duel;
  *duel = (Duel){ 0 };
}

/* Candidates */

/* The quicker test comes first. But an endless loop or a stray write can take a GPU down with the
 * display, so a GPU gets only kernels that have been checked. */
static gboolean
checks_first (const Criterion *self)
{
  return kiln_guard_get_seconds (self->guard) <=
             MAX (self->sides[0]->seconds, self->sides[1]->seconds) ||
         !kiln_device_runs_in_process (self->sides[0]->device) ||
         !kiln_device_runs_in_process (self->sides[1]->device);
}

/* A check tells the result of a side that Oclgrind agrees with, far sooner than a real compiler. */
static gboolean
may_differ (Criterion *self, const char *text, const KilnOptions *options)
{
  KilnRun *forecasts[] = { kiln_guard_get_forecast (self->guard, 0),
                           kiln_guard_get_forecast (self->guard, 1) };
  guint quicker = self->sides[1]->seconds < self->sides[0]->seconds;
  g_autoptr (KilnRun) run = NULL;

  if (forecasts[1 - quicker] == NULL)
    return TRUE;
  if (forecasts[quicker] == NULL)
    forecasts[quicker] = run =
        kiln_contestant_run (self->sides[quicker], text, options, self->launch);
  return !kiln_runs_agree (forecasts[0], forecasts[1]);
}

static gboolean
holds (KilnCriterion *criterion, const char *text, const KilnOptions *options)
{
  Criterion *self = (Criterion *) criterion;
  gboolean is_early = checks_first (self);
  g_auto (Duel) duel = { 0 };

  if (!kiln_guard_review (self->guard, text, options) ||
      (is_early && (!kiln_guard_check (self->guard, text, options, self->launch) ||
                    !may_differ (self, text, options))))
    return FALSE;

  duel = fight (self, text, options, self->launch);
  if (!differs_like_best (self, &duel) || find_unsteady (self, &duel, text, options) != NULL ||
      (!is_early && !kiln_guard_check (self->guard, text, options, self->launch)) ||
      !kiln_guard_agrees (self->guard, duel.runs) ||
      (!has_crash (&duel) && agrees_if_strict (self, text, options)) ||
      kiln_trials_are_stopped (self->trials))
    return FALSE;

  kiln_guard_keep (self->guard);
  keep (self, &duel);
  return TRUE;
}

/* The original */

static char *
dup_label (const KilnContestant *side)
{
  return kiln_side_dup_label (side->device, kiln_options_get_length (side->more_options) > 0);
}

static gboolean
check_outcome (Criterion *self, guint side, GError **error)
{
  static const KilnReducerError codes[] = {
    [KILN_RUN_FAULTY] = KILN_REDUCER_ERROR_FAULTY,
    [KILN_RUN_NOT_BUILT] = KILN_REDUCER_ERROR_NOT_RUN,
    [KILN_RUN_REFUSED] = KILN_REDUCER_ERROR_LAUNCH,
    [KILN_RUN_CRASHED] = KILN_REDUCER_ERROR_NOT_RUN,
    [KILN_RUN_TIMEOUT] = KILN_REDUCER_ERROR_NOT_RUN,
    [KILN_RUN_UNAVAILABLE] = KILN_REDUCER_ERROR_UNAVAILABLE,
    [KILN_RUN_CANCELLED] = KILN_REDUCER_ERROR_NOT_RUN,
  };
  const KilnRun *run = self->best.runs[side];
  g_autofree char *label = dup_label (self->sides[side]);
  g_autofree char *cause = kiln_run_dup_cause (run);

  if (has_outcome (run) &&
      (run->status == KILN_RUN_OK || self->best.runs[1 - side]->status == KILN_RUN_OK))
    return TRUE;

  g_set_error (error, KILN_REDUCER_ERROR, codes[run->status],
               /* Translators: a device, and what went wrong */
               _ ("The kernel gives no result to compare on %s: %s"), label, cause);
  return FALSE;
}

static gboolean
open_duel (Criterion *self, GError **error)
{
  g_auto (Duel) duel = fight (self, self->original, self->trials->setup->options, self->launch);

  keep (self, &duel);
  return check_outcome (self, 0, error) && check_outcome (self, 1, error);
}

/* Defaults follow the kernel's text and the device, so they are fixed here: for both sides, with
 * the smaller work-group. */
static gboolean
settle_launch (Criterion *self, GError **error)
{
  KilnRun **runs = self->best.runs;

  if (!open_duel (self, error))
    return FALSE;

  kiln_setup_free (self->launch);
  self->launch = kiln_setup_copy (
      runs[kiln_sizes_multiply (runs[1]->local) < kiln_sizes_multiply (runs[0]->local)]->setup);
  return open_duel (self, error);
}

static gboolean
confirm_steadiness (Criterion *self, GError **error)
{
  for (guint i = 1; i < N_CONFIRMATIONS; i++)
    {
      KilnContestant *side =
          find_unsteady (self, &self->best, self->original, self->trials->setup->options);
      g_autofree char *label = side != NULL ? dup_label (side) : NULL;

      if (side == NULL)
        continue;
      g_set_error (error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_UNSTABLE,
                   _ ("The result on %s varies from run to run, so it cannot be compared. It may "
                      "depend on the order of atomic operations."),
                   label);
      return FALSE;
    }
  return TRUE;
}

static gboolean
confirm_difference (Criterion *self, GError **error)
{
  g_autofree char *first = dup_label (self->sides[0]);
  g_autofree char *second = dup_label (self->sides[1]);
  const KilnRecordedLaunch recording = kiln_setup_get_recording (self->trials->setup->launch);
  g_autofree char *gap = recording.missing_inputs != KILN_GAP_NONE
                             ? kiln_recorded_launch_describe_gap (&recording)
                             : NULL;
  g_autofree char *rounding = NULL;

  if (!kiln_runs_agree (self->best.runs[0], self->best.runs[1]))
    return TRUE;

  if ((rounding = kiln_runs_describe_rounding (self->best.runs)) != NULL)
    g_set_error (error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_ROUNDING,
                 /* Translators: %s is a sentence on two values */
                 _ ("The results differ only by rounding, within the tolerance. %s"), rounding);
  else if (gap != NULL)
    g_set_error (error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_NO_FAILURE,
                 /* Translators: a sentence on missing data, and two devices */
                 _ ("%s With zeros in its place, %s and %s give the same result."), gap, first,
                 second);
  else
    g_set_error (error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_NO_FAILURE,
                 /* Translators: two devices */
                 _ ("There is no difference to reduce: %s and %s give the same result."), first,
                 second);
  return FALSE;
}

static gboolean
rule_out_rounding (Criterion *self, GError **error)
{
  if (has_crash (&self->best) ||
      !agrees_if_strict (self, self->original, self->trials->setup->options))
    return TRUE;

  g_set_error_literal (error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_ROUNDING,
                       _ ("The results differ only by rounding that OpenCL allows. They agree "
                          "without fused multiply-adds, native_ functions and fast-math options."));
  return FALSE;
}

static gboolean
try_launch (const KilnSetup *launch, gpointer data)
{
  Criterion *self = data;
  g_auto (Duel) duel = fight (self, self->original, self->trials->setup->options, launch);

  if (!differs_like_best (self, &duel))
    return FALSE;
  keep (self, &duel);
  return TRUE;
}

static void
cut_launch (Criterion *self)
{
  const KilnRunStep *step = self->best.runs[0]->steps->pdata[0];
  KilnLaunchSizes sizes = { step->n_dimensions };

  for (guint i = 0; i < step->n_dimensions; i++)
    {
      sizes.global[i] = step->global[i];
      sizes.offset[i] = step->offset[i];
      sizes.unit[i] = self->launch->local != NULL ? step->local[i] : 1;
    }
  self->launch_was_cut = kiln_launch_cut (self->launch, sizes, try_launch, self);
}

static gboolean
confirm_soundness (Criterion *self, GError **error)
{
  double timeout = self->trials->setup->timeout;
  gboolean may_cut = !kiln_setup_is_sequence (self->launch);
  g_autoptr (GError) cause = NULL;
  gboolean was_slow;

  self->guard = kiln_guard_new (self->trials, self->sides, self->original);
  if (kiln_guard_admit (self->guard, self->original, self->launch, self->best.runs,
                        may_cut ? MIN (PATIENCE_SECONDS, timeout) : timeout, &was_slow, &cause))
    return TRUE;
  if (!was_slow || !may_cut)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return FALSE;
    }

  cut_launch (self);
  return kiln_guard_admit (self->guard, self->original, self->launch, self->best.runs, timeout,
                           &was_slow, error);
}

/* A race is the likeliest cause of unsteadiness, so the check comes first and can name it. */
static gboolean
confirm (KilnCriterion *criterion, const char *text, GError **error)
{
  Criterion *self = (Criterion *) criterion;
  g_autoptr (GError) cause = NULL;

  if (self->trials->setup->has_other_programs)
    {
      g_set_error_literal (error, KILN_REDUCER_ERROR, KILN_REDUCER_ERROR_LAUNCH,
                           _ ("The steps of this set-up launch several programs, but only one can "
                              "be reduced. Make a set-up of the step that goes wrong."));
      return FALSE;
    }

  self->original = text;
  if (settle_launch (self, &cause) && confirm_difference (self, &cause) &&
      confirm_soundness (self, &cause) && confirm_steadiness (self, &cause) &&
      rule_out_rounding (self, &cause))
    {
      kiln_contestant_hurry (self->sides[0]);
      kiln_contestant_hurry (self->sides[1]);
      return TRUE;
    }

  if (kiln_trials_are_stopped (self->trials) && !g_atomic_int_get (&self->trials->has_lost_device))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

/* The end */

static void
refresh (KilnCriterion *criterion)
{
  Criterion *self = (Criterion *) criterion;

  kiln_contestant_refresh (self->sides[0]);
  kiln_contestant_refresh (self->sides[1]);
  kiln_guard_refresh (self->guard);
}

static void
conclude (KilnCriterion *criterion, KilnReduction *result)
{
  Criterion *self = (Criterion *) criterion;

  result->disagreement = kiln_disagreement_new (self->best.runs, self->launch);
  result->disagreement->launch_was_cut = self->launch_was_cut;
  kiln_reduction_add_notices (result, self->best.runs[0]->notices);
  kiln_reduction_add_notices (result, self->best.runs[1]->notices);
  kiln_guard_conclude (self->guard, result);
}

static void
free_criterion (KilnCriterion *criterion)
{
  Criterion *self = (Criterion *) criterion;

  kiln_contestant_free (self->sides[0]);
  kiln_contestant_free (self->sides[1]);
  g_clear_pointer (&self->guard, kiln_guard_free);
  kiln_setup_free (self->launch);
  clear_duel (&self->best);
  g_free (self);
}

/* What was expected or recorded of the original means nothing for a part of it. */
static KilnSetup *
dup_bare_launch (const KilnSetup *setup)
{
  KilnSetup *launch = kiln_setup_copy (setup);

  g_ptr_array_set_size (launch->expectations, 0);
  g_ptr_array_set_size (launch->cost_limits, 0);
  kiln_setup_forget_recording (launch);
  g_clear_pointer (&launch->reference, g_free);
  g_clear_pointer (&launch->time_limit, g_free);
  g_clear_pointer (&launch->program, g_free);
  for (guint i = 0; i < launch->steps->len; i++)
    g_clear_pointer (&((KilnSetup *) launch->steps->pdata[i])->program, g_free);
  return launch;
}

KilnCriterion *
kiln_difference_criterion_new (KilnTrials *trials)
{
  const KilnReducerSetup *setup = trials->setup;
  Criterion *self = g_new (Criterion, 1);

  *self = (Criterion){
    { confirm, holds, refresh, conclude, free_criterion, .wants_valid_code = TRUE },
    trials,
    { kiln_contestant_new (trials, setup->device, 0),
      kiln_contestant_new (trials, setup->rival, 1) },
    .launch = dup_bare_launch (setup->launch),
  };
  if (setup->rival == setup->device)
    kiln_options_add (self->sides[1]->more_options, KILN_OPTION_SWITCH, KILN_UNOPTIMIZED, NULL);
  return &self->criterion;
}
