#include "config.h"

#include "cli/commands/kiln-simulation.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-run-devices.h"
#include "cli/commands/kiln-trace-choice.h"
#include "cli/output/kiln-diagnostic-printer.h"
#include "cli/output/kiln-run-outcome.h"

gboolean
kiln_simulation_init (KilnSimulation *self, KilnBatch *batch)
{
  g_autoptr (KilnRunDevices) devices = NULL;
  const KilnDeviceChoice *choice;

  *self = (KilnSimulation){ batch, .diagnostics = kiln_diagnostic_array_new () };
  kiln_engine_expect_runs (batch->engine);
  kiln_trace_request_read (&self->request, &batch->arguments->trace, NULL);
  if ((self->launch = kiln_one_launch_load (batch)) == NULL)
    return FALSE;

  devices = kiln_run_devices_new (batch, self->launch->inputs);
  choice = kiln_run_devices_choose_checker (devices);
  if (choice->devices->len == 0)
    return FALSE;

  self->target = kiln_run_sources_get_target (self->launch->sources, NULL,
                                              choice->devices->pdata[0], batch->timeout);
  return TRUE;
}

void
kiln_simulation_clear (KilnSimulation *self)
{
  g_clear_pointer (&self->launch, kiln_one_launch_free);
  g_clear_pointer (&self->diagnostics, g_ptr_array_unref);
}

static void
show_progress (double fraction, gpointer data)
{
  kiln_console_show_progress (_ ("Running on %s: %.0f%%"), "Oclgrind", fraction * 100);
}

static KilnRun *
await_run (KilnSimulation *self, GAsyncResult **slot)
{
  show_progress (0, NULL);
  kiln_await (slot);
  kiln_console_clear_progress ();
  return kiln_engine_run_finish (self->batch->engine, *slot);
}

KilnRun *
kiln_simulation_run (KilnSimulation *self, KilnRunFlags flags)
{
  g_autoptr (GAsyncResult) result = NULL;

  kiln_engine_run_async (self->batch->engine, &self->target, self->launch->setup, flags,
                         show_progress, NULL, kiln_await_store, &result);
  return await_run (self, &result);
}

KilnRun *
kiln_simulation_trace (KilnSimulation *self)
{
  g_autoptr (GAsyncResult) result = NULL;

  kiln_engine_trace_async (self->batch->engine, &self->target, self->launch->setup, &self->request,
                           show_progress, NULL, kiln_await_store, &result);
  return await_run (self, &result);
}

static void
add_diagnostics (KilnSimulation *self, GPtrArray *diagnostics)
{
  g_ptr_array_extend (self->diagnostics, diagnostics, (GCopyFunc) (void *) kiln_diagnostic_ref,
                      NULL);
}

void
kiln_simulation_take_verdict (KilnSimulation *self, const KilnRun *run)
{
  kiln_batch_worsen (self->batch, kiln_run_status_get_exit_status (run->status));
  if (run->build != NULL && run->tracing == NULL && run->costs == NULL)
    add_diagnostics (self, run->build->diagnostics);
  add_diagnostics (self, run->diagnostics);
}

void
kiln_simulation_print_diagnostics (const KilnSimulation *self)
{
  if (self->launch != NULL)
    kiln_print_diagnostics (self->batch->status > KILN_EXIT_SOURCE ? stderr : stdout,
                            self->launch->input->name, self->diagnostics);
}
