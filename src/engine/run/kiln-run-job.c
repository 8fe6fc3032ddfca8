#include "config.h"

#include "engine/run/kiln-run-job.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "core/run/kiln-defaults.h"
#include "engine/processes/kiln-clock.h"
#include "engine/processes/kiln-quiet.h"
#include "engine/run/kiln-performance.h"
#include "engine/run/kiln-run-notices.h"
#include "engine/run/kiln-run-private.h"
#include "engine/run/kiln-testbed.h"
#include "engine/run/kiln-tracing.h"
#include "engine/run/kiln-variation.h"
#include "engine/run/kiln-wire-plan.h"

/* A run that is in doubt is made again for about so many seconds. */
#define RERUN_BUDGET 1.0
#define MIN_RERUNS 2
#define MAX_RERUNS 16

GPtrArray *
kiln_run_job_fetch_signatures (const KilnRunTarget *target,
                               KilnPool *pool,
                               GCancellable *cancellable,
                               GError **error)
{
  g_auto (KilnRunSession) session = { target, pool, FALSE, cancellable };
  KilnRunProgram *program =
      kiln_run_session_open (&session, target->cooked, target->options, error);
  g_autoptr (GString) reason = NULL;
  const KilnDiagnostic *first;

  if (program == NULL)
    return NULL;
  if (program->signatures != NULL)
    return g_ptr_array_copy (program->signatures, (GCopyFunc) (void *) kiln_signature_ref, NULL);

  first = kiln_build_get_first_error (program->build);
  reason = g_string_new (first != NULL ? first->message : "");
  for (guint i = 0; i < program->build->hints->len; i++)
    g_string_append_printf (reason, "\n\n%s",
                            ((const KilnHint *) program->build->hints->pdata[i])->text);
  g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_KERNEL, _ ("The program does not build: %s"),
               reason->str);
  return NULL;
}

void
kiln_performance_clear (KilnPerformance *self)
{
  g_clear_pointer (&self->outputs, kiln_outputs_free);
  g_clear_pointer (&self->plan, kiln_plan_free);
  g_free (self->programs);
  g_free (self->uses);
  g_free (self->seconds);
  g_free (self->changed);
  g_free (self->checksums);
}

/* Returns NULL without an error if the program does not build. The run has the first build, or the
 * one that failed. */
static KilnRunProgram *
open_program (KilnPerformance *self, KilnCooked *cooked, const KilnOptions *options, GError **error)
{
  static const KilnRunStatus status_of_build[] = {
    [KILN_BUILD_FAILED] = KILN_RUN_NOT_BUILT,    [KILN_BUILD_CRASHED] = KILN_RUN_CRASHED,
    [KILN_BUILD_TIMEOUT] = KILN_RUN_TIMEOUT,     [KILN_BUILD_UNAVAILABLE] = KILN_RUN_UNAVAILABLE,
    [KILN_BUILD_CANCELLED] = KILN_RUN_CANCELLED,
  };
  KilnRunProgram *program = kiln_run_session_open (self->session, cooked, options, error);
  KilnRun *run = self->run;

  if (program == NULL)
    return NULL;
  if (program->signatures == NULL)
    g_clear_pointer (&run->build, kiln_build_unref);
  if (run->build == NULL)
    run->build = kiln_build_ref (program->build);
  run->status = status_of_build[program->build->status];
  return program->signatures != NULL ? program : NULL;
}

static KilnRunProgram *
open_named_program (KilnPerformance *self, const char *name, GError **error)
{
  const KilnRunTarget *target = self->session->target;

  for (guint i = 0; i < target->n_others; i++)
    if (g_strcmp0 (target->others[i].name, name) == 0)
      return open_program (self, target->others[i].cooked, target->others[i].options, error);
  return open_program (self, target->cooked, target->options, error);
}

/* Builds the steps' programs, and returns a KilnPlanKernel for each step. */
static KilnPlanKernel *
find_kernels (KilnPerformance *self, const KilnSetup *setup, GError **error)
{
  guint n_steps = kiln_setup_count_steps (setup);
  g_autofree KilnPlanKernel *kernels = g_new (KilnPlanKernel, n_steps);

  self->programs = g_new (KilnRunProgram *, n_steps);
  for (guint i = 0; i < n_steps; i++)
    {
      g_autoptr (KilnSetup) launch = kiln_setup_dup_launch (setup, i, NULL);
      KilnRunProgram *program = open_named_program (self, launch->program, error);

      if ((self->programs[i] = program) == NULL)
        return NULL;
      kernels[i] =
          (KilnPlanKernel){ kiln_signature_choose (program->signatures, launch->kernel, error),
                            program->scope };
      if (kernels[i].signature != NULL)
        continue;
      if (setup->steps->len > 0)
        {
          g_autofree char *step = g_strdup_printf (_ ("step %u"), launch->number);

          g_prefix_error (error, "%s: ", step);
        }
      return NULL;
    }
  return g_steal_pointer (&kernels);
}

static void
adopt_plan (KilnPerformance *self, KilnPlan *plan)
{
  const KilnSchedule *schedule = &plan->schedule;
  const KilnPlannedLaunch *first = plan->launches->pdata[0];
  KilnRun *run = self->run;

  self->plan = plan;
  self->uses = kiln_plan_list_uses (plan);
  self->seconds = g_new0 (double, schedule->n_steps);
  self->changed = g_new0 (gboolean, plan->memories->len);
  self->checksums = g_new0 (guint64, plan->memories->len);
  self->end = self->look.stops ? kiln_schedule_locate (schedule, plan->setup, self->look.moment)
                               : kiln_schedule_count_beats (schedule);

  run->setup = kiln_setup_copy (plan->setup);
  run->n_rounds = schedule->n_rounds;
  run->n_dimensions = first->n_dimensions;
  memcpy (run->global, first->global, sizeof run->global);
  memcpy (run->local, first->local, sizeof run->local);

  for (guint i = 0; i < schedule->n_steps; i++)
    {
      const KilnPlannedLaunch *launch = plan->launches->pdata[plan->steps[i].first_launch];
      gboolean is_looped = kiln_schedule_is_looped (schedule, i);
      KilnRunStep *step = g_new (KilnRunStep, 1);

      *step =
          (KilnRunStep){ kiln_signature_ref (launch->signature),
                         kiln_setup_copy (plan->steps[i].setup), launch->n_dimensions,
                         .is_looped = is_looped, .n_launches = is_looped ? schedule->n_rounds : 1 };
      memcpy (step->global, launch->global, sizeof step->global);
      memcpy (step->local, launch->local, sizeof step->local);
      memcpy (step->offset, launch->offset, sizeof step->offset);
      g_ptr_array_add (run->steps, step);
    }
}

gboolean
kiln_performance_plan (KilnPerformance *self, const KilnSetup *setup, GError **error)
{
  g_autofree KilnPlanKernel *kernels = find_kernels (self, setup, error);
  KilnLimits limits = kiln_device_get_limits (self->run->device);
  KilnPlan *plan;

  if (kernels == NULL)
    return FALSE;

  /* Oclgrind reports little memory but takes any amount, and a record needs no copy of it. */
  if (self->session->target->trace != NULL && !self->session->target->trace->has_sighting)
    limits.buffer_size = limits.global_memory = G_MAXUINT64;
  limits.wants_long_rows = self->models_costs;

  self->run->signature = kiln_signature_ref (kernels[0].signature);
  if ((plan = kiln_plan_new (setup, kernels, &limits, error)) == NULL)
    {
      self->run->setup = setup->steps->len > 0
                             ? kiln_setup_copy (setup)
                             : kiln_setup_complete (setup, kernels[0].signature, kernels[0].scope);
      return FALSE;
    }

  adopt_plan (self, plan);
  self->outputs = kiln_outputs_new (plan, self->end);
  return self->look.stops || self->session->target->trace != NULL ||
         kiln_outputs_read_expectations (self->outputs, plan, &limits, error);
}

/* The reference */

gboolean
kiln_performance_plan_reference (KilnPerformance *self, const KilnPerformance *own, GError **error)
{
  const KilnRunTarget *target = self->session->target;
  const KilnLimits limits = kiln_device_get_limits (target->device);
  KilnRunProgram *program = open_program (self, target->reference, target->options, error);
  guint n_steps = own->plan->schedule.n_steps;
  g_autofree KilnPlanKernel *kernels = g_new (KilnPlanKernel, n_steps);
  KilnPlan *plan;

  if (program == NULL)
    return FALSE;

  self->programs = g_new (KilnRunProgram *, n_steps);
  for (guint i = 0; i < n_steps; i++)
    {
      /* One kernel can stand in for one of another name. */
      const char *name = n_steps > 1 || program->signatures->len > 1
                             ? own->plan->steps[i].kernel.signature->name
                             : NULL;

      self->programs[i] = program;
      kernels[i] = (KilnPlanKernel){ kiln_signature_choose (program->signatures, name, error),
                                     program->scope };
      if (kernels[i].signature == NULL)
        return FALSE;
    }

  if ((plan = kiln_plan_new_reference (own->plan, kernels, &limits, error)) == NULL)
    return FALSE;
  adopt_plan (self, plan);

  /* The two plans share their memories, so the results can go by the run's own names. */
  self->outputs = kiln_outputs_new (own->plan, self->end);
  return TRUE;
}

/* Returns the names of the outputs that the @reference may write. */
static GStrv
list_written (const KilnPerformance *reference)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < reference->outputs->list->len; i++)
    {
      const KilnOutput *output = reference->outputs->list->pdata[i];

      if (!output->is_part && (reference->uses[output->memory] & KILN_MEMORY_IS_WRITTEN) != 0)
        g_strv_builder_add (names, output->name);
    }
  return g_strv_builder_end (names);
}

static void
blame_reference (KilnRun *run, KilnRun *reference)
{
  run->status = reference->status;
  if (reference->build != NULL && reference->build->status != KILN_BUILD_OK)
    {
      kiln_build_unref (run->build);
      run->build = kiln_build_ref (reference->build);
      g_clear_pointer (&run->signature, kiln_signature_unref);
    }

  while (reference->diagnostics->len > 0)
    {
      KilnDiagnostic *diagnostic = g_ptr_array_steal_index (reference->diagnostics, 0);

      if (diagnostic->severity == KILN_SEVERITY_ERROR)
        kiln_take_string (
            &diagnostic->message,
            /* Translators: %s is what went wrong in a kernel that others are compared with */
            g_strdup_printf (_ ("in the reference: %s"), diagnostic->message));
      g_ptr_array_add (run->diagnostics, diagnostic);
    }
}

/* Runs the reference, and adds the names of what it writes to those that @own fetches whole. */
static KilnRun *
run_reference (KilnPerformance *own, GStrv *whole)
{
  g_autoptr (KilnRun) run = kiln_run_new (own->run->device);
  g_auto (KilnPerformance) self = { own->session, run, .progress = kiln_run_ignore_progress };
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) written = NULL;

  if (kiln_performance_plan_reference (&self, own, &error))
    {
      self.look.whole = written = list_written (&self);
      if (*written == NULL)
        g_set_error_literal (&error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                             _ ("no kernel writes a buffer, so there is nothing to compare with"));
      else if (kiln_performance_check_room (&self, &error))
        kiln_performance_play (&self);
    }

  if (error != NULL)
    kiln_run_fail (run, error);
  if (self.has_strayed)
    kiln_worker_stop (self.session->worker);
  if (run->status != KILN_RUN_OK)
    {
      blame_reference (own->run, run);
      return NULL;
    }

  g_strv_builder_addv (all, (const char **) written);
  if (own->look.whole != NULL)
    g_strv_builder_addv (all, (const char **) own->look.whole);
  own->look.whole = *whole = g_strv_builder_end (all);
  return g_steal_pointer (&run);
}

static void
adopt_buffers (KilnRun *run, KilnRun *reference)
{
  KilnRun own = *run;

  run->buffers = reference->buffers;
  run->buffers_by_name = reference->buffers_by_name;
  reference->buffers = own.buffers;
  reference->buffers_by_name = own.buffers_by_name;
}

/* The run */

static void
check_time_limit (KilnRun *run, double limit)
{
  g_autofree char *taken = NULL;
  g_autofree char *allowed = NULL;
  g_autofree char *message = NULL;

  if (run->status != KILN_RUN_OK || run->is_check || limit == 0 || run->timing.median <= limit)
    return;

  taken = kiln_seconds_describe (run->timing.median);
  allowed = kiln_seconds_describe (limit);
  message = g_strdup_printf (_ ("the run takes %s, but its time limit is %s"), taken, allowed);
  run->status = KILN_RUN_SLOW;
  kiln_run_add_error (run, message);
}

void
kiln_performance_let_go (KilnPerformance *self)
{
  KilnWorker *worker = self->session->worker;
  g_autoptr (GVariant) done = NULL;

  if (self->has_strayed)
    kiln_worker_stop (worker);
  else if (kiln_worker_is_ready (worker))
    done = kiln_run_session_call (self->session, KILN_MESSAGE_FORGET, NULL, 0, NULL);
}

/* Returns whether there are results to judge. */
static gboolean
make_passes (KilnPerformance *self)
{
  gboolean has_played = kiln_performance_play (self);
  gboolean has_results =
      has_played && (self->has_strayed || self->look.stops || kiln_performance_repeat (self));

  if (has_played || self->run->status == KILN_RUN_REFUSED)
    kiln_performance_let_go (self);
  return has_results;
}

static gboolean
make_passes_in_quiet (KilnPerformance *self)
{
  KilnQuiet quiet =
      kiln_device_shares_processor (self->run->device) ? KILN_QUIET_ALL : KILN_QUIET_LAUNCHES;
  g_autoptr (GError) error = NULL;
  gboolean has_results;

  if (!kiln_quiet_begin (quiet, self->session->cancellable, &error))
    {
      kiln_run_fail (self->run, error);
      return FALSE;
    }

  has_results = make_passes (self);

  /* A kernel that hangs keeps the device busy until its worker is gone. */
  if (self->run->status == KILN_RUN_TIMEOUT)
    kiln_worker_wait (self->session->worker);
  kiln_quiet_end ();
  return has_results;
}

static void
perform (KilnPerformance *self, const KilnSetup *setup)
{
  const KilnRunTarget *target = self->session->target;
  KilnRun *run = self->run;
  g_autoptr (KilnRun) reference = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) whole = NULL;
  double time_limit;

  if (!kiln_setup_read_time_limit (setup, &time_limit, &error) ||
      !kiln_performance_plan (self, setup, &error) || !kiln_performance_check_room (self, &error))
    {
      if (error != NULL)
        kiln_run_fail (run, error);
      return;
    }

  kiln_run_add_notices (run, self->session);
  if (target->trace != NULL)
    {
      kiln_performance_trace (self);
      kiln_performance_let_go (self);
      return;
    }

  if (target->reference != NULL && !self->look.stops &&
      (reference = run_reference (self, &whole)) == NULL)
    return;
  if (reference != NULL && self->look.is_for_model)
    {
      adopt_buffers (run, reference);
      return;
    }

  if (!(target->wants_quiet ? make_passes_in_quiet (self) : make_passes (self)))
    return;
  kiln_performance_judge (self, reference != NULL ? reference : target->model);
  check_time_limit (run, time_limit);
}

static gboolean
is_in_doubt (const KilnRun *run, const KilnRunLook *look)
{
  if (run->status == KILN_RUN_OK)
    return look->doubts;
  return run->status == KILN_RUN_WRONG &&
         (look->doubts || (kiln_setup_is_recorded (run->setup) && !look->is_untimed));
}

/* Races, the order of atomics and unwritten memory show as runs that differ from each other. */
static void
doubt (KilnRun *run, KilnRunSession *session, const KilnSetup *setup)
{
  gint64 start = g_get_monotonic_time ();

  for (guint i = 0; run->variation == NULL && i < MAX_RERUNS &&
                    (i < MIN_RERUNS || kiln_seconds_since (start) < RERUN_BUDGET);
       i++)
    {
      g_autoptr (KilnRun) again = kiln_run_new (run->device);
      g_auto (KilnPerformance) self = { session, again, .look = session->target->look,
                                        kiln_run_ignore_progress };

      self.look.is_untimed = TRUE;
      perform (&self, setup);
      if (again->status != KILN_RUN_OK && again->status != KILN_RUN_WRONG)
        return;
      run->variation = kiln_run_describe_variation (run, again);
    }

  if (run->variation != NULL)
    {
      g_autofree char *note =
          g_strdup_printf (_ ("the launch differs from itself: %s"), run->variation);

      g_ptr_array_add (run->diagnostics, kiln_diagnostic_new (KILN_SEVERITY_NOTE, note));
    }
}

void
kiln_run_job_run (KilnRun *run,
                  const KilnRunTarget *target,
                  const KilnSetup *setup,
                  KilnPool *pool,
                  KilnRunProgressFunc progress,
                  gpointer user_data,
                  GCancellable *cancellable)
{
  g_auto (KilnRunSession) session = { target, pool, run->is_check, cancellable };
  g_auto (KilnPerformance) self = { &session, run, .look = target->look, progress, user_data };

  session.setup = setup;
  perform (&self, setup);
  if (!run->is_check && is_in_doubt (run, &target->look))
    doubt (run, &session, setup);
}
