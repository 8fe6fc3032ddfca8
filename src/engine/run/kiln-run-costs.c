/* This file records a sample of each launch's work-groups, and puts their modelled costs to use. */

#include "config.h"

#include "engine/run/kiln-run-costs.h"

#include <glib/gi18n.h>

#include "core/cost/kiln-cost-limits.h"
#include "core/cost/kiln-rates.h"
#include "engine/run/kiln-peaks.h"
#include "engine/run/kiln-performance.h"
#include "engine/run/kiln-run-private.h"
#include "engine/run/kiln-tracing.h"

/* Totals need the whole group, so a record gets more room than one to step through. */
#define DEFAULT_LIMIT ((guint64) 256 << 20)

typedef struct
{
  const KilnCostJob *job;
  KilnPerformance *performance;
  KilnTraceRequest *request;
  guint n_steps;
} Survey;

static KilnGroupCost *
record (Survey *self)
{
  KilnRun *run = self->performance->run;
  KilnGroupCost *group;

  kiln_performance_trace (self->performance);
  if (run->tracing == NULL)
    return NULL;

  group = kiln_group_cost_new (run->tracing->trace);
  g_clear_pointer (&run->tracing, kiln_tracing_free);
  return group;
}

static KilnBeat
find_beat (const KilnPlan *plan, KilnMoment launch)
{
  KilnBeat beat = { 0, launch.rounds };

  while (beat.step + 1 < plan->schedule.n_steps &&
         plan->steps[beat.step].setup->number != launch.step)
    beat.step++;
  return beat;
}

static void
tell_progress (const Survey *self, const KilnStepCost *step)
{
  double within = (double) step->groups->len / kiln_step_cost_count_samples (step);

  self->job->progress ((self->performance->run->costs->len - 1 + within) / self->n_steps,
                       self->job->user_data);
}

/* A finding ends the survey, since the next record would take its place. */
static gboolean
sample_launch (Survey *self, gboolean is_single)
{
  const KilnPlan *plan = self->performance->plan;
  KilnRun *run = self->performance->run;
  KilnGroupCost *group = record (self);
  KilnStepCost *step;
  KilnBeat beat;

  if (group == NULL)
    return FALSE;

  beat = find_beat (plan, group->launch);
  g_ptr_array_add (run->costs, step = kiln_step_cost_new (plan, beat));
  self->request->n_coordinates = 3;
  do
    {
      g_ptr_array_add (step->groups, group);
      tell_progress (self, step);
    }
  while (!is_single && run->status == KILN_RUN_OK &&
         kiln_step_cost_choose (step, kiln_plan_get_launch (plan, beat), self->request->item) &&
         (group = record (self)) != NULL);
  return run->status == KILN_RUN_OK;
}

static void
sample_steps (Survey *self)
{
  const KilnTraceRequest asked = *self->request;
  const KilnPlan *plan = self->performance->plan;
  gboolean is_one_launch = asked.launch.step > 0 || asked.launch.rounds > 0 || asked.n_coordinates;

  self->n_steps = is_one_launch ? 1 : plan->schedule.n_steps;
  for (guint i = 0; i < self->n_steps; i++)
    {
      *self->request = asked;
      if (!is_one_launch)
        self->request->launch.step = plan->steps[i].setup->number;
      if (!sample_launch (self, asked.n_coordinates > 0))
        return;
    }
}

static void
survey (const KilnCostJob *job, KilnRun *run, const KilnSetup *setup)
{
  KilnTraceRequest request =
      job->target->trace != NULL ? *job->target->trace : (KilnTraceRequest){ 0 };
  KilnRunTarget target = *job->target;
  g_auto (KilnRunSession) session = { &target, job->pool, FALSE, job->cancellable };
  g_auto (KilnPerformance) performance = { &session, run, .look.is_untimed = TRUE,
                                           .progress = kiln_run_ignore_progress,
                                           .models_costs = TRUE };
  g_autoptr (GError) error = NULL;

  request.limit = request.limit > 0 ? request.limit : DEFAULT_LIMIT;
  target.device = run->device;
  target.trace = &request;
  target.look = performance.look;
  target.trial_worker = 0;
  if (!kiln_performance_plan (&performance, setup, &error) ||
      !kiln_performance_check_room (&performance, &error))
    {
      if (error != NULL)
        kiln_run_fail (run, error);
      return;
    }

  run->costs = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_step_cost_free);
  sample_steps (&(Survey){ job, &performance, &request });
  kiln_performance_let_go (&performance);
  if (run->status != KILN_RUN_OK && run->status != KILN_RUN_FAULTY)
    g_clear_pointer (&run->costs, g_ptr_array_unref);
}

void
kiln_cost_job_model (const KilnCostJob *self, KilnRun *run)
{
  survey (self, run, self->setup);
  for (guint i = 0; run->costs != NULL && i < run->costs->len; i++)
    kiln_step_cost_add_caveats (run->costs->pdata[i], run->notices);
}

/* Returns the costs of a @model, which is NULL without Oclgrind, or else the @obstacle. */
static const GPtrArray *
get_costs (const KilnCostJob *self, const KilnRun *model, const char **obstacle)
{
  *obstacle = model != NULL ? kiln_run_get_reason (model) : self->absence;
  return model != NULL && model->status == KILN_RUN_OK ? model->costs : NULL;
}

static void
leave_unjudged (KilnRun *run, const char *reason)
{
  g_autofree char *message =
      g_strdup_printf (_ ("the limits on costs could not be judged: %s"), reason);

  if (run->status == KILN_RUN_OK)
    run->status = KILN_RUN_UNAVAILABLE;
  kiln_run_add_error (run, message);
}

static void
add_notices (KilnRun *run, const KilnStepCost *step)
{
  const char *kernel = kiln_step_cost_get_group (step, 0)->kernel;

  if (step->n_groups > step->groups->len && kiln_step_cost_varies (step))
    kiln_caveats_add (
        run->notices,
        _ ("The work-groups of %s differ, and the limits on costs were checked against only the first, the middle and the last."),
        kernel);
  if (step->is_repeated)
    kiln_caveats_add (run->notices,
                      _ ("The limits on costs were checked against only the first round of %s."),
                      kernel);
}

static void
judge (const KilnCostJob *self, KilnRun *run, const KilnRun *model)
{
  const char *obstacle;
  const GPtrArray *costs = get_costs (self, model, &obstacle);
  double limits[KILN_N_MEASURES];

  kiln_cost_limits_read (self->setup, limits, NULL);
  if (model != NULL && model->status == KILN_RUN_FAULTY)
    {
      run->status = KILN_RUN_FAULTY;
      g_ptr_array_extend (run->diagnostics, model->diagnostics,
                          (GCopyFunc) (void *) kiln_diagnostic_ref, NULL);
    }
  else if (costs == NULL)
    leave_unjudged (run, obstacle);
  else if (!kiln_cost_limits_judge (limits, costs, run->diagnostics))
    run->status = KILN_RUN_SLOW;
  else
    for (guint i = 0; i < costs->len; i++)
      {
        if (kiln_step_cost_is_cut (costs->pdata[i]))
          {
            leave_unjudged (run, _ ("a work-group runs longer than a record holds"));
            return;
          }
        add_notices (run, costs->pdata[i]);
      }
}

static void
add_rates (const KilnCostJob *self, KilnRun *run, const KilnRun *model, KilnRunFlags flags)
{
  KilnRates *rates = run->rates = kiln_rates_new ();
  const char *obstacle;
  const GPtrArray *costs = get_costs (self, model, &obstacle);
  g_autoptr (GError) error = NULL;

  if (kiln_device_is_oclgrind (run->device))
    {
      g_ptr_array_add (rates->notes,
                       g_strdup (_ ("Oclgrind is a simulator, so its times give no rates.")));
      return;
    }

  if (!kiln_peaks_find (self, (flags & KILN_RUN_FLAGS_FRESH_PEAKS) != 0, &rates->peaks, &error))
    kiln_caveats_add (rates->notes, _ ("The device’s peaks could not be measured: %s"),
                      error->message);
  if (costs == NULL)
    kiln_caveats_add (rates->notes, _ ("The bytes and operations could not be counted: %s"),
                      obstacle);

  for (guint i = 0; costs != NULL && i < costs->len; i++)
    {
      const KilnStepCost *cost = costs->pdata[i];
      const KilnRunStep *step = run->steps->pdata[cost->index];

      kiln_rates_add_step (rates, cost, step->seconds / MAX (step->n_launches, 1),
                           kiln_device_guess_cache_size (run->device));
    }
}

void
kiln_cost_job_follow_run (const KilnCostJob *self, KilnRun *run, KilnRunFlags flags)
{
  gboolean is_right = run->status == KILN_RUN_OK || run->status == KILN_RUN_SLOW;
  gboolean has_limits = is_right && self->setup->cost_limits->len > 0;
  gboolean has_rates = (flags & KILN_RUN_FLAGS_RATES) != 0 && !run->is_check &&
                       run->timing.n_launches > 0 && (is_right || run->status == KILN_RUN_WRONG);
  g_autoptr (KilnRun) model = NULL;

  /* The run's set-up has the defaults that its device has taken. */
  if (self->absence == NULL &&
      (has_limits || (has_rates && !kiln_device_is_oclgrind (run->device))))
    survey (self, model = kiln_run_new (self->target->checker), run->setup);

  if (has_limits)
    judge (self, run, model);
  if (has_rates)
    add_rates (self, run, model, flags);
}
