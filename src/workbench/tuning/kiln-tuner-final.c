/* This file times the fastest variants again. They take turns, so that whatever slows the device
 * for a while slows them all. Each turn verifies the output too, which gives a race more chances to
 * show. */

#include "core/tune/kiln-times.h"
#include "engine/processes/kiln-clock.h"
#include "workbench/tuning/kiln-tuner.h"

/* Fewer turns could never tell two variants apart. Those that are still tied then get more, for
 * this share of the time that the sweep has taken. */
#define MIN_TURNS 5
#define MAX_TURNS 15
#define EXTRA_SHARE 0.05

/* A launch of at least so many seconds is steady enough to be a turn by itself. */
#define STEADY_SECONDS 0.01

/* The winner is verified in so many more runs of so many further launches, as far as the longer of
 * two time limits allows. */
#define MAX_CONFIRMATIONS 30
#define MAX_CONFIRMING_LAUNCHES 32
#define CONFIRMING_SECONDS 0.2
#define CONFIRMING_SHARE 0.02

#define MAX_CONTESTED_FINALS 3

static gboolean
is_running (const KilnAttempt *attempt)
{
  return attempt->variant->verdict == KILN_VARIANT_OK;
}

/* A variant that was dropped has missed some checks, and one without a home needs a warm-up. */
static KilnAttempt *
enter (KilnTuner *self, const KilnVariant *earlier, guint index)
{
  KilnTestbed *home = kiln_tuner_find_home (self, earlier->point);
  g_autoptr (KilnAttempt) attempt = kiln_tuner_begin_attempt (
      self, earlier->point,
      home != NULL ? home : self->testbeds->pdata[index % self->testbeds->len]);

  if (attempt == NULL)
    return NULL;

  attempt->variant->is_finalist = TRUE;
  attempt->variant->build_seconds = earlier->build_seconds;
  if ((home == NULL || earlier->is_dropped) &&
      !kiln_tuner_try (self, attempt, kiln_tuner_plan_in_full (self, earlier->seconds),
                       self->stopping))
    return NULL;

  g_array_set_size (attempt->variant->times, 0);
  if (!is_running (attempt))
    kiln_tuner_record (self, attempt->variant);
  return g_steal_pointer (&attempt);
}

/* Returns NULL until a variant that is still running has had enough turns. */
static KilnAttempt *
find_leader (GPtrArray *attempts)
{
  KilnAttempt *leader = NULL;

  for (guint i = 0; i < attempts->len; i++)
    {
      KilnAttempt *attempt = attempts->pdata[i];
      const KilnVariant *variant = attempt->variant;

      if (variant->point != KILN_UNTUNED && variant->times->len >= MIN_TURNS &&
          (leader == NULL || variant->seconds < leader->variant->seconds))
        leader = attempt;
    }
  return leader;
}

/* Returns those of the @attempts that the leader has not beaten yet, and borrows them. */
static GPtrArray *
list_unbeaten (GPtrArray *attempts)
{
  const KilnAttempt *leader = find_leader (attempts);
  GPtrArray *unbeaten = g_ptr_array_new ();

  for (guint i = 0; i < attempts->len; i++)
    {
      KilnAttempt *attempt = attempts->pdata[i];

      if (is_running (attempt) &&
          (leader == NULL ||
           !kiln_times_are_longer (attempt->variant->times, leader->variant->times)))
        g_ptr_array_add (unbeaten, attempt);
    }
  return unbeaten;
}

/* Each turn starts with another variant. A failure is recorded at once, so that no stop loses it.
 */
static gboolean
take_turn (KilnTuner *self, GPtrArray *attempts, guint turn, KilnTrialPlan plan)
{
  for (guint i = 0; i < attempts->len; i++)
    {
      KilnAttempt *attempt = attempts->pdata[(turn + i) % attempts->len];

      if (!kiln_tuner_try (self, attempt, plan, self->stopping))
        return FALSE;
      if (!is_running (attempt))
        kiln_tuner_record (self, attempt->variant);
    }
  return TRUE;
}

static gboolean
take_turns (KilnTuner *self, GPtrArray *attempts, double seconds)
{
  KilnTrialPlan plan =
      seconds < STEADY_SECONDS ? kiln_tuner_plan_in_full (self, seconds) : (KilnTrialPlan){ TRUE };
  double deadline = G_MAXDOUBLE;

  /* Each finalist has been searched for stray accesses by now. */
  plan.repeat = KILN_REPEAT_PLAIN;
  for (guint turn = 0; turn < MAX_TURNS && kiln_seconds_since (self->start) < deadline; turn++)
    {
      g_autoptr (GPtrArray) unbeaten = list_unbeaten (attempts);

      if (turn >= MIN_TURNS && unbeaten->len < 2)
        break;
      if (!take_turn (self, unbeaten, turn, plan))
        return FALSE;
      if (turn + 1 == MIN_TURNS)
        deadline = MIN (kiln_seconds_since (self->start) * (1 + EXTRA_SHARE),
                        self->budget > 0 ? self->budget : G_MAXDOUBLE);
    }
  return TRUE;
}

/* The worker compares these launches by itself, so each costs far less than a run. */
static KilnTrialPlan
plan_confirmation (KilnTuner *self, const KilnVariant *variant, double seconds)
{
  guint asked = kiln_sweep_sources_get_setup (self->sources)->repeat;
  guint fitting = (guint) MIN (seconds / variant->seconds, MAX_CONFIRMING_LAUNCHES);

  return (KilnTrialPlan){ .n_launches = MAX (asked, fitting), .repeat = KILN_REPEAT_WHILE_ALIKE };
}

/* A race may pass a few turns by luck. If the leader fails here, the next one takes its place. */
static gboolean
confirm_leader (KilnTuner *self, GPtrArray *attempts)
{
  double seconds = MAX (kiln_seconds_since (self->start) * CONFIRMING_SHARE, CONFIRMING_SECONDS);
  KilnAttempt *leader;

  while ((leader = find_leader (attempts)) != NULL)
    {
      const KilnTrialPlan plan = plan_confirmation (self, leader->variant, seconds);
      gint64 start = g_get_monotonic_time ();

      for (guint i = 0;
           i < MAX_CONFIRMATIONS && is_running (leader) && kiln_seconds_since (start) < seconds;
           i++)
        if (!kiln_tuner_try (self, leader, plan, self->stopping))
          return FALSE;
      if (is_running (leader))
        break;
      kiln_tuner_record (self, leader->variant);
    }
  return TRUE;
}

static gboolean
hold_final (KilnTuner *self, const KilnRanking *ranking)
{
  g_autoptr (GPtrArray) finalists = kiln_ranking_choose_finalists (ranking);
  g_autoptr (GPtrArray) attempts =
      g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_attempt_free);
  g_autoptr (GPtrArray) results = g_ptr_array_new ();

  for (guint i = 0; i < finalists->len; i++)
    {
      KilnAttempt *attempt = enter (self, finalists->pdata[i], i);

      if (attempt == NULL)
        return FALSE;
      g_ptr_array_add (attempts, attempt);
    }
  if (!take_turns (self, attempts, kiln_ranking_get_best (ranking)->seconds) ||
      !confirm_leader (self, attempts))
    return FALSE;

  for (guint i = 0; i < attempts->len; i++)
    if (is_running (attempts->pdata[i]))
      g_ptr_array_add (results, ((KilnAttempt *) attempts->pdata[i])->variant);
  kiln_sweep_journal_add (self->journal, results);
  return TRUE;
}

static gboolean
needs_final (KilnTuner *self, const KilnRanking *ranking, guint n_held)
{
  if (ranking->n_winners == 0 || kiln_tuner_has_ended (self))
    return FALSE;
  return !ranking->is_final ||
         (ranking->is_contested && n_held < MAX_CONTESTED_FINALS &&
          (self->budget == 0 || kiln_seconds_since (self->start) < self->budget));
}

void
kiln_tuner_hold_finals (KilnTuner *self)
{
  for (guint n_held = 0;; n_held++)
    {
      g_autoptr (KilnRanking) ranking = kiln_sweep_journal_dup_ranking (self->journal);

      if (!needs_final (self, ranking, n_held) || !hold_final (self, ranking))
        return;
    }
}
