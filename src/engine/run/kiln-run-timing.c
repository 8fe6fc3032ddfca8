/* This file makes the passes after the first, and turns their times into the run's. */

#include "config.h"

#include <math.h>

#include "core/tune/kiln-times.h"
#include "engine/run/kiln-performance.h"
#include "engine/run/kiln-run-private.h"
#include "engine/run/kiln-wire-plan.h"
#include "protocol/kiln-launch-wire.h"

/* Unless the set-up says how often, a kernel is timed for about so many seconds. */
#define TIMING_BUDGET 0.25
#define MIN_TIMED_LAUNCHES 3
#define MAX_TIMED_LAUNCHES 10
#define TOO_SLOW_TO_REPEAT 2.0

/* @seconds has the times of the steps, for each of @count passes in turn. */
static void
summarize (KilnRun *run, const double *seconds, guint count)
{
  const guint n_steps = run->steps->len;
  g_autoptr (GArray) totals = kiln_times_new ();

  for (guint step = 0; step < n_steps; step++)
    {
      g_autoptr (GArray) column = kiln_times_new ();

      for (guint i = 0; i < count; i++)
        g_array_append_vals (column, &seconds[i * n_steps + step], 1);
      ((KilnRunStep *) run->steps->pdata[step])->seconds = kiln_times_get_median (column);
    }

  run->timing.least = G_MAXDOUBLE;
  run->timing.most = 0;
  for (guint i = 0; i < count; i++)
    {
      double total = 0;

      for (guint step = 0; step < n_steps; step++)
        total += seconds[i * n_steps + step];
      g_array_append_val (totals, total);
      run->timing.least = fmin (run->timing.least, total);
      run->timing.most = fmax (run->timing.most, total);
    }
  run->timing.n_launches = count;
  run->timing.median = kiln_times_get_median (totals);
}

static void
read_times (KilnRun *run, GVariant *repetition)
{
  g_autoptr (GVariant) times =
      g_variant_lookup_value (repetition, "times", G_VARIANT_TYPE ("a" KILN_WIRE_TIME));
  gsize count = times != NULL ? g_variant_n_children (times) : 0;
  g_autofree double *seconds = g_new0 (double, count * run->steps->len);

  for (gsize i = 0; i < count; i++)
    {
      g_autoptr (GVariant) time = g_variant_get_child_value (times, i);

      if (!kiln_wire_time_add (time, seconds + i * run->steps->len, run->steps->len,
                               &run->timing.by_clock))
        return;
    }
  if (count == 0)
    return;
  summarize (run, seconds, count);
  run->timing.is_cold = FALSE;
}

static guint
count_passes (const KilnPlan *plan, const KilnRun *run, double first)
{
  if (run->is_check || run->status == KILN_RUN_FAULTY)
    return 0;
  if (plan->setup->repeat > 0)
    return plan->setup->repeat;
  if (first > TOO_SLOW_TO_REPEAT || plan->schedule.n_rounds >= KILN_MANY_ROUNDS ||
      (first > TIMING_BUDGET && kiln_device_is_oclgrind (run->device)))
    return 0;
  return (guint) CLAMP (TIMING_BUDGET / MAX (first, 1e-9), MIN_TIMED_LAUNCHES, MAX_TIMED_LAUNCHES);
}

/* Judges the first pass, and if that is right, puts the results of the last in their place. */
static gboolean
turn_to_last_pass (KilnPerformance *self, GVariant *repetition)
{
  g_autoptr (GError) error = NULL;

  kiln_performance_judge (self, self->session->target->model);
  if (self->run->status != KILN_RUN_OK)
    return FALSE;
  return (kiln_performance_read_contents (self, repetition, &error) &&
          kiln_performance_fetch_buffers (self, &error)) ||
         kiln_performance_fail (self, 0, error);
}

gboolean
kiln_performance_repeat (KilnPerformance *self)
{
  const KilnPlan *plan = self->plan;
  g_autoptr (GVariant) repetition = NULL;
  g_autoptr (GError) error = NULL;
  KilnRun *run = self->run;
  guint count, most;

  run->timing = (KilnTiming){ .is_cold = plan->schedule.n_rounds < KILN_MANY_ROUNDS,
                              .by_clock = self->by_clock,
                              .is_sequence = kiln_setup_is_sequence (plan->setup) };
  summarize (run, self->seconds, 1);
  run->timing.is_cut_short = self->look.patience > 0 && run->timing.median > self->look.patience;
  if (self->look.is_untimed || run->timing.is_cut_short)
    return TRUE;

  count = count_passes (plan, run, run->timing.median);
  most = count + KILN_WIRE_N_PATTERNS + KILN_WIRE_MAX_CONFIRMING_LAUNCHES + plan->memories->len;

  /* The passes that try other margins need time beyond the limit for those that are timed. */
  repetition = kiln_run_session_call (
      self->session, KILN_MESSAGE_REPEAT, g_variant_new ("(uu)", count, self->look.repeat),
      self->session->target->timeout * (MAX (count, 1) - 1) + 2 * most * self->elapsed, &error);

  if (repetition == NULL && run->status != KILN_RUN_FAULTY)
    kiln_performance_fail (self, 0, error);
  else if (repetition != NULL && kiln_performance_read_strays (self, repetition))
    {
      /* The time of a kernel that strays means nothing. */
      run->timing = (KilnTiming){ 0 };
      for (guint i = 0; i < run->steps->len; i++)
        ((KilnRunStep *) run->steps->pdata[i])->seconds = 0;
    }
  else if (repetition != NULL)
    read_times (run, repetition);

  return repetition == NULL || !g_variant_lookup (repetition, "contents", "*", NULL) ||
         turn_to_last_pass (self, repetition);
}
