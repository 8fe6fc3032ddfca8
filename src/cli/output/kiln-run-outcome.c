#include "cli/output/kiln-run-outcome.h"

#include "cli/base/kiln-await.h"

static void
add_all (GPtrArray *diagnostics, GPtrArray *more)
{
  for (guint i = 0; i < more->len; i++)
    g_ptr_array_add (diagnostics, kiln_diagnostic_ref (more->pdata[i]));
}

const char *
kiln_run_case_name_obstacle (const KilnRunCase *self)
{
  return self->replayed != NULL && self->replayed->outcome == KILN_REPLAY_NOT_COMPARED
             ? kiln_replay_outcome_to_string (KILN_REPLAY_NOT_COMPARED)
             : kiln_run_status_to_string (KILN_RUN_REFUSED);
}

KilnRunOutcome *
kiln_run_outcome_new (KilnEngine *engine, const KilnStanding *standing, double seconds)
{
  const KilnRun *run = standing->run;
  KilnRunOutcome *self = g_new (KilnRunOutcome, 1);

  *self = (KilnRunOutcome){ run, standing, kiln_diagnostic_array_new (), .seconds = seconds };
  if (run->build != NULL)
    {
      add_all (self->diagnostics, run->build->diagnostics);
      self->hints = kiln_await_hints (engine, run->build);
    }
  for (guint i = 0; self->hints != NULL && i < run->hints->len; i++)
    kiln_hint_array_add (self->hints, ((const KilnHint *) run->hints->pdata[i])->id,
                         ((const KilnHint *) run->hints->pdata[i])->text);
  add_all (self->diagnostics, run->diagnostics);
  add_all (self->diagnostics, standing->differences);
  return self;
}

void
kiln_run_outcome_free (KilnRunOutcome *self)
{
  g_ptr_array_unref (self->diagnostics);
  g_clear_pointer (&self->hints, g_ptr_array_unref);
  g_free (self->replay_message);
  g_free (self);
}

void
kiln_run_outcome_set_replayed (KilnRunOutcome *self,
                               KilnReplayOutcome replayed,
                               const char *message)
{
  self->is_replayed = TRUE;
  self->replayed = replayed;
  self->replay_message = g_strdup (message);
}

/* Returns whether the run's own status would mislead, since the recording can neither bear it out
 * nor refute it. */
static gboolean
is_unjudged (const KilnRunOutcome *self)
{
  return self->is_replayed &&
         (self->replayed == KILN_REPLAY_VARIES || self->replayed == KILN_REPLAY_NOT_COMPARED);
}

const char *
kiln_run_outcome_to_string (const KilnRunOutcome *self)
{
  return is_unjudged (self) ? kiln_replay_outcome_to_string (self->replayed)
                            : kiln_run_status_to_string (self->standing->status);
}

const char *
kiln_run_outcome_describe (const KilnRunOutcome *self)
{
  return is_unjudged (self) ? kiln_replay_outcome_describe (self->replayed)
                            : kiln_standing_describe (self->standing);
}

KilnExit
kiln_run_status_get_exit_status (KilnRunStatus status)
{
  switch (status)
    {
    case KILN_RUN_OK:
      return KILN_EXIT_OK;
    case KILN_RUN_WRONG:
    case KILN_RUN_SLOW:
    case KILN_RUN_FAULTY:
    case KILN_RUN_NOT_BUILT:
      return KILN_EXIT_SOURCE;
    case KILN_RUN_REFUSED:
      return KILN_EXIT_USAGE;
    default:
      return KILN_EXIT_DRIVER;
    }
}

KilnExit
kiln_replay_outcome_get_exit_status (KilnReplayOutcome outcome, KilnRunStatus status)
{
  return outcome == KILN_REPLAY_NOT_COMPARED ? KILN_EXIT_USAGE
                                             : kiln_run_status_get_exit_status (status);
}

KilnExit
kiln_run_outcome_get_exit_status (const KilnRunOutcome *self)
{
  return self->is_replayed
             ? kiln_replay_outcome_get_exit_status (self->replayed, self->standing->status)
             : kiln_run_status_get_exit_status (self->standing->status);
}

const char *
kiln_run_outcome_get_error (const KilnRunOutcome *self)
{
  if (is_unjudged (self))
    return self->replay_message;

  for (guint i = 0; i < self->diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = self->diagnostics->pdata[i];

      if (diagnostic->severity == KILN_SEVERITY_ERROR)
        return diagnostic->message;
    }
  return NULL;
}
