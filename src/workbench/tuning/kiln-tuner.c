/* This file takes one variant from its point to its verdict. */

#include "config.h"

#include "workbench/tuning/kiln-tuner.h"

#include <glib/gi18n.h>

#include "core/tune/kiln-macro-use.h"
#include "engine/build/kiln-kernel.h"

/* A time takes about so many seconds of launches, within these counts. A GPU is steadier. */
#define TIMING_SECONDS_ON_PROCESSOR 0.02
#define TIMING_SECONDS_ELSEWHERE 0.005
#define MIN_LAUNCHES 3
#define MAX_LAUNCHES 10

void
kiln_tuner_init (KilnTuner *self)
{
  self->start = g_get_monotonic_time ();
  self->testbeds = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_testbed_free);
  self->search = kiln_search_new (kiln_sweep_sources_get_space (self->sources), self->seed);
  self->yardstick = g_strdup ("");
  self->homes = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
  g_mutex_init (&self->mutex);
}

void
kiln_tuner_clear (KilnTuner *self)
{
  g_ptr_array_unref (self->testbeds);
  kiln_search_free (self->search);
  g_clear_pointer (&self->model, kiln_run_unref);
  g_strfreev (self->compared);
  g_free (self->yardstick);
  g_hash_table_unref (self->homes);
  g_clear_error (&self->error);
  g_mutex_clear (&self->mutex);
}

gboolean
kiln_tuner_fail (KilnTuner *self, GError *error)
{
  g_mutex_lock (&self->mutex);
  if (self->error == NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    self->error = g_steal_pointer (&error);
  g_mutex_unlock (&self->mutex);

  if (error != NULL)
    g_error_free (error);
  else
    g_cancellable_cancel (self->stopping);
  return FALSE;
}

gboolean
kiln_tuner_has_ended (KilnTuner *self)
{
  return g_cancellable_is_cancelled (self->stopping);
}

static gboolean
keeps_macros (const KilnRunSources *sources, const KilnOptions *values, GError **error)
{
  for (guint i = 0; i < sources->others->len; i++)
    {
      const KilnRunSource *other = &g_array_index (sources->others, KilnRunSource, i);

      if (!kiln_cooked_keeps_macros (other->cooked, other->options, values, error))
        return FALSE;
    }
  return kiln_cooked_keeps_macros (sources->cooked, sources->options, values, error);
}

KilnAttempt *
kiln_tuner_begin_attempt (KilnTuner *self, guint64 point, KilnTestbed *testbed)
{
  g_autoptr (KilnOptions) values =
      kiln_macro_space_dup_options (kiln_sweep_sources_get_space (self->sources), point);
  g_autofree char *digest = NULL;
  g_autoptr (GError) error = NULL;
  KilnRunSources *sources =
      kiln_sweep_sources_cook (self->sources, point, &digest, self->stopping, &error);
  KilnAttempt *attempt;

  if (sources == NULL)
    {
      kiln_tuner_fail (self, g_steal_pointer (&error));
      return NULL;
    }

  attempt = g_new (KilnAttempt, 1);
  *attempt = (KilnAttempt){ kiln_variant_new (point, digest, self->yardstick), sources, testbed };
  attempt->variant->timeout = self->timeout;
  if (!keeps_macros (sources, values, &error))
    kiln_variant_fail (attempt->variant, KILN_VARIANT_REFUSED, error->message);
  return attempt;
}

void
kiln_attempt_free (KilnAttempt *self)
{
  kiln_variant_unref (self->variant);
  kiln_run_sources_unref (self->sources);
  g_free (self);
}

KilnRunTarget
kiln_tuner_aim (KilnTuner *self, const KilnAttempt *attempt)
{
  KilnRunTarget target =
      kiln_run_sources_get_target (attempt->sources, NULL, self->device, self->timeout);

  target.reference = NULL;
  return target;
}

static void
read_figures (KilnVariant *variant, const KilnRunStep *step)
{
  g_autoptr (GPtrArray) kernels =
      step->build != NULL ? kiln_kernel_read_list (step->build->kernels, step->build->log) : NULL;

  for (guint i = 0; kernels != NULL && i < kernels->len; i++)
    {
      const KilnKernel *kernel = kernels->pdata[i];

      if (g_str_equal (kernel->name, step->signature->name))
        {
          variant->registers = MAX (variant->registers, kernel->registers);
          variant->spills = MAX (variant->spills, kernel->spills);
        }
    }
}

static void
note_home (KilnTuner *self, const KilnAttempt *attempt)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  const KilnHome home = { attempt->testbed, kiln_testbed_get_generation (attempt->testbed) };

  g_hash_table_insert (self->homes, g_memdup2 (&attempt->variant->point, sizeof (guint64)),
                       g_memdup2 (&home, sizeof home));
}

KilnTestbed *
kiln_tuner_find_home (KilnTuner *self, guint64 point)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  const KilnHome *home = g_hash_table_lookup (self->homes, &point);

  return home != NULL && home->generation == kiln_testbed_get_generation (home->testbed)
             ? home->testbed
             : NULL;
}

static void
take_verdict (KilnTuner *self, KilnAttempt *attempt, const KilnRun *run)
{
  KilnVariant *variant = attempt->variant;

  for (guint i = 0; i < run->notices->len; i++)
    kiln_sweep_journal_note (self->journal, "%s", (const char *) run->notices->pdata[i]);
  if (run->timing.by_clock)
    kiln_sweep_journal_note (self->journal, "%s",
                             _ ("The driver has no profiling, so the times are by the clock, "
                                "and include the cost of launching."));
  for (guint i = 0; i < run->steps->len; i++)
    read_figures (variant, run->steps->pdata[i]);
  if (run->build != NULL)
    variant->build_seconds = MAX (variant->build_seconds, run->build->seconds);

  if (run->status == KILN_RUN_OK)
    note_home (self, attempt);
  else
    kiln_variant_fail (variant,
                       kiln_variant_verdict_from_string (kiln_run_status_to_string (run->status)),
                       kiln_run_get_reason (run));
}

static KilnRun *
run_setup (KilnTuner *self,
           KilnAttempt *attempt,
           const KilnRunTarget *target,
           guint n_launches,
           GCancellable *cancellable)
{
  g_autoptr (KilnSetup) setup = kiln_setup_copy (kiln_sweep_sources_get_setup (self->sources));
  gboolean is_new = attempt->first_seconds == 0 && !attempt->variant->is_finalist;
  g_autoptr (KilnRun) run = NULL;
  GError *error = NULL;

  setup->repeat = n_launches;
  if (!target->wants_quiet)
    g_clear_pointer (&setup->time_limit, g_free);
  run = kiln_testbed_run (attempt->testbed, target, setup, is_new, cancellable);

  /* Neither a device that has gone nor other inputs say anything about the variant. */
  if (run->status == KILN_RUN_CANCELLED || g_cancellable_is_cancelled (cancellable) ||
      kiln_tuner_has_ended (self))
    return NULL;
  if (!kiln_sweep_sources_check_data (self->sources, &error) ||
      (run->status == KILN_RUN_UNAVAILABLE &&
       !kiln_testbed_start (attempt->testbed, cancellable, &error)))
    {
      kiln_tuner_fail (self, error);
      return NULL;
    }

  take_verdict (self, attempt, run);
  return g_steal_pointer (&run);
}

KilnRun *
kiln_tuner_run (KilnTuner *self,
                KilnAttempt *attempt,
                const KilnRunTarget *target,
                GCancellable *cancellable)
{
  return run_setup (self, attempt, target, 0, cancellable);
}

static void
note_unverified (KilnTuner *self, const KilnRun *run)
{
  for (guint i = 0; self->model == NULL && i < run->buffers->len; i++)
    {
      const KilnRunBuffer *buffer = run->buffers->pdata[i];

      if (buffer->changed && buffer->expected == NULL)
        kiln_sweep_journal_note (
            self->journal, _ ("Nothing is expected of %s, so it is not verified."), buffer->name);
    }
}

/* What the others are held against must at least agree with itself. */
static gboolean
check_yardstick (KilnTuner *self, const KilnVariant *variant)
{
  if (self->model == NULL || variant->point != self->model_point ||
      variant->verdict != KILN_VARIANT_WRONG ||
      kiln_sweep_sources_get_setup (self->sources)->reference != NULL)
    return TRUE;

  return kiln_tuner_fail (
      self, g_error_new (KILN_RUN_ERROR, KILN_RUN_ERROR_KERNEL,
                         /* Translators: a sentence on a value that differs */
                         _ ("The kernel’s results differ from run to run, so no variant can be "
                            "verified: %s. Look for a race with a check, or give a tolerance."),
                         variant->reason));
}

gboolean
kiln_tuner_try (KilnTuner *self,
                KilnAttempt *attempt,
                KilnTrialPlan plan,
                GCancellable *cancellable)
{
  KilnRunTarget target = kiln_tuner_aim (self, attempt);
  KilnVariant *variant = attempt->variant;
  g_autoptr (KilnRun) run = NULL;

  target.model = self->model;
  target.look.whole = self->compared;
  target.look.is_untimed = plan.n_launches == 0;
  target.look.patience = plan.patience;
  target.look.repeat = plan.repeat;
  target.wants_quiet = plan.is_timed;
  if ((run = run_setup (self, attempt, &target, plan.n_launches, cancellable)) == NULL)
    return FALSE;

  if (run->status == KILN_RUN_OK && !run->has_expectation)
    kiln_variant_fail (variant, KILN_VARIANT_REFUSED, _ ("It has no output to verify."));
  if (variant->verdict != KILN_VARIANT_OK)
    return check_yardstick (self, variant);

  note_unverified (self, run);
  if (attempt->first_seconds == 0)
    attempt->first_seconds = MAX (run->timing.median, G_MINDOUBLE);
  if (plan.is_timed)
    kiln_variant_add_time (variant, run->timing.median);
  variant->is_dropped = run->timing.is_cut_short;
  return TRUE;
}

KilnTrialPlan
kiln_tuner_plan_in_full (KilnTuner *self, double seconds)
{
  guint asked = kiln_sweep_sources_get_setup (self->sources)->repeat;
  double total = kiln_device_shares_processor (self->device) ? TIMING_SECONDS_ON_PROCESSOR
                                                             : TIMING_SECONDS_ELSEWHERE;
  double fitting = seconds > 0 ? total / seconds : 0;

  return (KilnTrialPlan){ TRUE,
                          asked > 0 ? asked : (guint) CLAMP (fitting, MIN_LAUNCHES, MAX_LAUNCHES) };
}

void
kiln_tuner_record (KilnTuner *self, KilnVariant *variant)
{
  g_autoptr (GPtrArray) variants = g_ptr_array_new ();

  g_ptr_array_add (variants, variant);
  kiln_sweep_journal_add (self->journal, variants);

  g_mutex_lock (&self->mutex);
  if (variant->point != KILN_UNTUNED)
    kiln_search_hear (self->search, variant->point, variant->seconds);
  g_mutex_unlock (&self->mutex);
}
