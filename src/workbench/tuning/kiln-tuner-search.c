/* This file tries the variants. A *batch* has a thread for each testbed. On a GPU, each thread
 * times its variants itself, while the others compile. On the processor the threads only build and
 * verify, which includes the first launch, where PoCL does most of its compiling. Their variants
 * are timed one by one once all threads have ended. */

#include <math.h>

#include "core/tune/kiln-times.h"
#include "engine/processes/kiln-clock.h"
#include "workbench/tuning/kiln-tuner.h"

/* Cores idle at the end of each batch, but no variant of a batch has a result before that. So the
 * batches start short, and grow up to these limits. */
#define FIRST_BATCH_SECONDS 1.0
#define MAX_BATCH_SECONDS 8.0
#define MAX_BATCH_PER_TESTBED 16

/* A variant is dropped if it takes so many times as long as the fastest, unless it is quick anyway.
 * The processor has two launches to go by, and a GPU only one, on clocks that may have been idle.
 */
#define PATIENCE_ON_PROCESSOR 1.3
#define PATIENCE_ELSEWHERE 2.0
#define QUICK_SECONDS 0.005

/* The search gets this share of a budget, and the final the rest. */
#define SEARCH_SHARE 0.85

/* Each further worker holds up a GPU's driver for about so many seconds, as it starts and ends. */
#define WORKER_SECONDS 0.15

#define WATCH_INTERVAL (50 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  KilnTuner *tuner;
  gboolean defers_timing;
  double seconds; /* No variant is started later than this, if timing is deferred. */
  gint64 start;
  GCancellable *cancellable;
  GAsyncQueue *verified; /* These KilnAttempts wait for their time. */
  GAsyncQueue *idle;     /* Each thread puts its Lane here as it ends. */
  int is_last;           /* The search has no more points. Access is atomic. */
} Batch;

typedef struct
{
  Batch *batch;
  KilnTestbed *testbed;
  GThread *thread;
} Lane;

/* Returns the time of the fastest variant so far, or 0. */
static double
find_fastest (KilnTuner *self)
{
  g_autoptr (KilnRanking) ranking = kiln_sweep_journal_dup_ranking (self->journal);

  return ranking->n_ok > 0 ? ((const KilnVariant *) ranking->variants->pdata[0])->seconds : 0;
}

/* However short the budget is, the search is asked once for each testbed. */
static gboolean
may_ask_search (KilnTuner *self)
{
  g_autoptr (KilnRanking) ranking = kiln_sweep_journal_dup_ranking (self->journal);

  return !kiln_tuner_has_ended (self) && ranking->variants->len < KILN_MAX_VARIANTS &&
         (self->n_asked < self->testbeds->len || self->budget == 0 ||
          kiln_seconds_since (self->start) < self->budget * SEARCH_SHARE);
}

gboolean
kiln_tuner_take_point (KilnTuner *self, guint64 *point)
{
  KilnSearchStep step = KILN_SEARCH_GOES_ON;
  GError *error = NULL;

  g_mutex_lock (&self->mutex);
  for (; step == KILN_SEARCH_GOES_ON && may_ask_search (self); self->n_asked++)
    step = kiln_search_next (self->search, point, &error);
  g_mutex_unlock (&self->mutex);
  return error == NULL ? step == KILN_SEARCH_FOUND : kiln_tuner_fail (self, error);
}

static double
choose_patience (KilnTuner *self, const KilnAttempt *attempt, double fastest)
{
  gboolean is_on_processor = kiln_device_shares_processor (self->device);
  double patience =
      MAX (fastest * (is_on_processor ? PATIENCE_ON_PROCESSOR : PATIENCE_ELSEWHERE), QUICK_SECONDS);

  /* A worker that has lost the program may count its compiler's time. */
  if (fastest == 0 ||
      (is_on_processor && (attempt->first_seconds <= patience ||
                           kiln_tuner_find_home (self, attempt->variant->point) == NULL)))
    return 0;
  return patience;
}

static void
time_attempt (KilnTuner *self, KilnAttempt *attempt, GCancellable *cancellable)
{
  double fastest = find_fastest (self);
  KilnTrialPlan plan = kiln_tuner_plan_in_full (self, MAX (fastest, attempt->first_seconds));

  plan.patience = choose_patience (self, attempt, fastest);
  if (kiln_tuner_try (self, attempt, plan, cancellable))
    kiln_tuner_record (self, attempt->variant);
}

/* Takes @taken. */
static void
verify (Batch *self, KilnAttempt *taken)
{
  g_autoptr (KilnAttempt) attempt = taken;

  if (!kiln_tuner_try (self->tuner, attempt, (KilnTrialPlan){ 0 }, self->cancellable))
    return;
  if (attempt->variant->verdict == KILN_VARIANT_OK)
    g_async_queue_push (self->verified, g_steal_pointer (&attempt));
  else
    kiln_tuner_record (self->tuner, attempt->variant);
}

static void
try_point (Lane *self, guint64 point)
{
  Batch *batch = self->batch;
  g_autoptr (KilnAttempt) attempt = kiln_tuner_begin_attempt (batch->tuner, point, self->testbed);

  if (attempt == NULL)
    return;

  if (attempt->variant->verdict != KILN_VARIANT_OK)
    kiln_tuner_record (batch->tuner, attempt->variant);
  else if (batch->defers_timing)
    verify (batch, g_steal_pointer (&attempt));
  else
    time_attempt (batch->tuner, attempt, batch->cancellable);
}

static gboolean
has_room (const Batch *self, guint n_tried)
{
  return !self->defers_timing || n_tried == 0 ||
         (n_tried < MAX_BATCH_PER_TESTBED && kiln_seconds_since (self->start) < self->seconds);
}

static gpointer
work (gpointer data)
{
  Lane *self = data;
  Batch *batch = self->batch;
  guint64 point;

  for (guint n_tried = 0; has_room (batch, n_tried); n_tried++)
    if (kiln_tuner_take_point (batch->tuner, &point))
      try_point (self, point);
    else
      {
        g_atomic_int_set (&batch->is_last, TRUE);
        break;
      }
  g_async_queue_push (batch->idle, self);
  return NULL;
}

/* A variant that hangs must not hold up a sweep whose budget is spent, once that has got somewhere.
 */
static gboolean
is_overdue (Batch *self)
{
  KilnTuner *tuner = self->tuner;
  g_autoptr (KilnRanking) ranking = kiln_sweep_journal_dup_ranking (tuner->journal);

  return tuner->budget > 0 && kiln_seconds_since (tuner->start) > tuner->budget &&
         ((ranking->n_ok > 0 && ranking->variants->len > ranking->n_resumed) ||
          g_async_queue_length (self->verified) > 0);
}

/* Returns the seconds of building that are left, or 0 if that is not known yet. */
static double
estimate_building (KilnTuner *self)
{
  g_autoptr (KilnRanking) ranking = kiln_sweep_journal_dup_ranking (self->journal);
  g_autoptr (GArray) builds = kiln_times_new ();
  guint64 n_left = (ranking->n_wanted > 0 ? ranking->n_wanted : G_MAXUINT) - ranking->variants->len;
  double time_left =
      self->budget > 0 ? self->budget - kiln_seconds_since (self->start) : (double) G_MAXUINT;

  if (ranking->variants->len < self->testbeds->len)
    return 0;

  for (guint i = 0; i < ranking->variants->len; i++)
    g_array_append_val (builds, ((KilnVariant *) ranking->variants->pdata[i])->build_seconds);
  return fmin (kiln_times_get_median (builds) * (double) n_left, time_left * self->max_testbeds);
}

/* With N workers, the rest takes N times their own cost, and an Nth of the building. */
static void
add_testbeds_that_pay (KilnTuner *self)
{
  double best_count = sqrt (fmax (estimate_building (self), 0) / WORKER_SECONDS);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  while (self->testbeds->len < self->max_testbeds && self->testbeds->len + 1 <= best_count)
    g_ptr_array_add (self->testbeds,
                     kiln_testbed_new (self->engine, self->device, self->testbeds->len));
}

static void
run_lanes (Batch *self)
{
  KilnTuner *tuner = self->tuner;
  g_autofree Lane *lanes = g_new (Lane, tuner->max_testbeds);
  guint n_started = 0, n_ended = 0;

  self->start = g_get_monotonic_time ();
  while (n_ended < tuner->testbeds->len)
    {
      Lane *lane;

      for (; n_started < tuner->testbeds->len; n_started++)
        {
          lanes[n_started] = (Lane){ self, tuner->testbeds->pdata[n_started] };
          lanes[n_started].thread = g_thread_new ("kiln-tuner", work, &lanes[n_started]);
        }

      if ((lane = g_async_queue_timeout_pop (self->idle, WATCH_INTERVAL)) != NULL)
        g_thread_join (lane->thread);
      n_ended += lane != NULL;
      if (kiln_tuner_has_ended (tuner) || is_overdue (self))
        g_cancellable_cancel (self->cancellable);
      else if (n_ended == 0 && n_started < tuner->max_testbeds)
        add_testbeds_that_pay (tuner);
    }
}

static int
compare_first_launches (gconstpointer a, gconstpointer b, gpointer unused)
{
  double one = ((const KilnAttempt *) a)->first_seconds;
  double other = ((const KilnAttempt *) b)->first_seconds;

  return (one > other) - (one < other);
}

/* The likely winners go first, so that more of the others can be dropped. */
static void
time_verified (Batch *self)
{
  KilnAttempt *attempt;

  g_async_queue_sort (self->verified, compare_first_launches, NULL);
  while ((attempt = g_async_queue_try_pop (self->verified)) != NULL)
    {
      if (!kiln_tuner_has_ended (self->tuner))
        time_attempt (self->tuner, attempt, self->tuner->stopping);
      kiln_attempt_free (attempt);
    }
}

/* The model's own point comes before any other, since it must be seen to agree with itself. */
static void
time_unless_known (KilnTuner *self, guint64 point)
{
  g_autoptr (KilnRanking) ranking = kiln_sweep_journal_dup_ranking (self->journal);
  g_autoptr (KilnAttempt) attempt = NULL;

  for (guint i = 0; i < ranking->variants->len; i++)
    if (((const KilnVariant *) ranking->variants->pdata[i])->point == point)
      return;
  if (point == KILN_UNTUNED && ranking->untuned != NULL)
    return;

  attempt = kiln_tuner_begin_attempt (self, point, self->testbeds->pdata[0]);
  if (attempt != NULL &&
      kiln_tuner_try (self, attempt, kiln_tuner_plan_in_full (self, 0), self->stopping))
    kiln_tuner_record (self, attempt->variant);
}

void
kiln_tuner_search (KilnTuner *self)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GAsyncQueue) verified = g_async_queue_new ();
  g_autoptr (GAsyncQueue) idle = g_async_queue_new ();
  Batch batch = { self,
                  kiln_device_shares_processor (self->device),
                  FIRST_BATCH_SECONDS,
                  0,
                  cancellable,
                  verified,
                  idle };

  time_unless_known (self, *self->yardstick != '\0' ? self->model_point : KILN_UNTUNED);
  while (!batch.is_last)
    {
      run_lanes (&batch);
      time_verified (&batch);
      batch.seconds = MIN (batch.seconds * 2, MAX_BATCH_SECONDS);
    }
}
