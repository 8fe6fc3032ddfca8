#include "cli/output/kiln-run-outcome.h"

#include "cli/base/kiln-await.h"

static void
add_all (GPtrArray *diagnostics, GPtrArray *more)
{
  for (guint i = 0; i < more->len; i++)
    g_ptr_array_add (diagnostics, kiln_diagnostic_ref (more->pdata[i]));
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
  add_all (self->diagnostics, run->diagnostics);
  add_all (self->diagnostics, standing->differences);
  return self;
}

void
kiln_run_outcome_free (KilnRunOutcome *self)
{
  g_ptr_array_unref (self->diagnostics);
  g_clear_pointer (&self->hints, g_ptr_array_unref);
  g_free (self);
}

KilnExit
kiln_run_outcome_get_exit_status (const KilnRunOutcome *self)
{
  switch (self->standing->status)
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

const char *
kiln_run_outcome_get_error (const KilnRunOutcome *self)
{
  for (guint i = 0; i < self->diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = self->diagnostics->pdata[i];

      if (diagnostic->severity == KILN_SEVERITY_ERROR)
        return diagnostic->message;
    }
  return NULL;
}
