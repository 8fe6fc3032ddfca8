#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-one-launch.h"
#include "cli/commands/kiln-run-devices.h"
#include "cli/commands/kiln-trace-choice.h"
#include "cli/output/kiln-diagnostic-printer.h"
#include "cli/output/kiln-json.h"
#include "cli/output/kiln-run-outcome.h"

typedef struct
{
  KilnBatch *batch;
  KilnOneLaunch *launch;
  KilnRunTarget target;
  KilnTraceRequest request;

  GPtrArray *diagnostics;
  GPtrArray *notes;
} Command;

static void
on_progress (double fraction, gpointer data)
{
  kiln_console_show_progress (_ ("Running on %s: %.0f%%"), "Oclgrind", fraction * 100);
}

static KilnRun *
await_run (Command *self, gboolean is_check)
{
  KilnEngine *engine = self->batch->engine;
  g_autoptr (GAsyncResult) result = NULL;

  if (is_check)
    kiln_engine_run_async (engine, &self->target, self->launch->setup, KILN_RUN_FLAGS_CHECK,
                           on_progress, NULL, kiln_await_store, &result);
  else
    kiln_engine_trace_async (engine, &self->target, self->launch->setup, &self->request,
                             on_progress, NULL, kiln_await_store, &result);
  kiln_await (&result);
  kiln_console_clear_progress ();
  return kiln_engine_run_finish (engine, result);
}

static void
add_diagnostics (Command *self, GPtrArray *diagnostics)
{
  g_ptr_array_extend (self->diagnostics, diagnostics, (GCopyFunc) (void *) kiln_diagnostic_ref,
                      NULL);
}

static void
take_verdict (Command *self, const KilnRun *run)
{
  kiln_batch_worsen (self->batch, kiln_run_status_get_exit_status (run->status));
  if (run->build != NULL && run->tracing == NULL)
    add_diagnostics (self, run->build->diagnostics);
  add_diagnostics (self, run->diagnostics);
}

/* Findings count in the order in which "run --check" tells them. */
static gboolean
choose_finding (Command *self, guint number)
{
  g_autoptr (KilnRun) check = await_run (self, TRUE);
  g_autofree char *message = NULL;
  guint count = 0;

  for (guint i = 0; i < check->diagnostics->len; i++)
    {
      KilnDiagnostic *finding = check->diagnostics->pdata[i];
      const KilnSighting *sighting = kiln_run_find_sighting (check, finding);

      if (sighting != NULL && finding->severity != KILN_SEVERITY_NOTE && ++count == number)
        {
          self->request.has_sighting = TRUE;
          self->request.sighting = *sighting;
          g_ptr_array_add (self->diagnostics, kiln_diagnostic_ref (finding));
          kiln_batch_worsen (self->batch, kiln_run_status_get_exit_status (check->status));
          return TRUE;
        }
    }

  if (check->status > KILN_RUN_FAULTY)
    take_verdict (self, check);
  else
    kiln_batch_complain (
        self->batch, KILN_EXIT_USAGE,
        message = g_strdup_printf (
            ngettext ("The check has %u finding, so there is no finding %u.",
                      "The check has %u findings, so there is no finding %u.", count),
            count, number));
  return FALSE;
}

static void
take_tracing (Command *self, const KilnRun *run, KilnTraceReport *report)
{
  const KilnTracing *tracing = run->tracing;
  g_autoptr (GError) error = NULL;
  char *cut;

  g_ptr_array_extend (self->notes, run->notices, (GCopyFunc) (void *) g_strdup, NULL);
  g_ptr_array_extend (self->notes, tracing->caveats, (GCopyFunc) (void *) g_strdup, NULL);
  if (tracing->writer != NULL)
    g_ptr_array_add (self->diagnostics, kiln_diagnostic_ref (tracing->writer));
  if (tracing->trace == NULL)
    return;

  report->tracing = tracing;
  if ((cut = kiln_trace_describe_cut (tracing->trace, tracing->item)) != NULL)
    g_ptr_array_add (self->notes, cut);
  if (!kiln_trace_report_choose (report, self->batch->arguments, self->notes, &error))
    {
      report->tracing = NULL;
      kiln_batch_complain (self->batch, KILN_EXIT_USAGE, error->message);
    }
}

static KilnRun *
trace (Command *self, KilnTraceReport *report)
{
  g_autoptr (KilnRunDevices) devices = kiln_run_devices_new (self->batch, self->launch->inputs);
  const KilnDeviceChoice *choice = kiln_run_devices_choose_checker (devices);
  guint finding = self->batch->arguments->trace.finding;
  KilnRun *run;

  if (choice->devices->len == 0)
    return NULL;
  self->target = kiln_run_sources_get_target (self->launch->sources, NULL,
                                              choice->devices->pdata[0], self->batch->timeout);
  if (finding > 0 && !choose_finding (self, finding))
    return NULL;

  run = await_run (self, FALSE);
  if (finding == 0 || run->tracing == NULL)
    take_verdict (self, run);
  if (run->tracing != NULL)
    take_tracing (self, run, report);
  return run;
}

static void
print_json (const Command *self, const KilnTraceReport *report, const char *output)
{
  g_autoptr (JsonBuilder) json = kiln_json_begin ();

  if (report->tracing != NULL)
    kiln_trace_report_add_to_json (report, json);
  else
    json_builder_end_array (
        json_builder_begin_array (json_builder_set_member_name (json, "steps")));
  kiln_json_add_string (json, "output", output);
  kiln_json_add_diagnostics (json, self->diagnostics);
  kiln_json_begin_array (json, "notes");
  for (guint i = 0; i < self->notes->len; i++)
    json_builder_add_string_value (json, self->notes->pdata[i]);
  kiln_json_print (json_builder_end_array (json));
}

static void
print_text (const Command *self, const KilnTraceReport *report, const char *output)
{
  if (self->launch != NULL)
    kiln_print_diagnostics (self->batch->status > KILN_EXIT_SOURCE ? stderr : stdout,
                            self->launch->input->name, self->diagnostics);
  if (report->tracing != NULL)
    kiln_trace_report_print (report);
  kiln_print_block (stdout, _ ("Printed by the kernel:"), output);
  for (guint i = 0; i < self->notes->len; i++)
    kiln_print (stdout, _ ("Note: %s\n"), (const char *) self->notes->pdata[i]);
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnBatch) batch = kiln_batch_new (arguments);
  g_autoptr (GPtrArray) diagnostics = kiln_diagnostic_array_new ();
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) steps = g_ptr_array_new ();
  g_autoptr (KilnOneLaunch) launch = NULL;
  g_autoptr (KilnRun) ran = NULL;
  Command self = { batch, .diagnostics = diagnostics, notes };
  KilnTraceReport report = { .steps = steps };

  kiln_engine_expect_runs (batch->engine);
  kiln_trace_request_read (&self.request, &arguments->trace, NULL);
  self.launch = launch = kiln_one_launch_load (batch);
  if (launch != NULL)
    ran = trace (&self, &report);

  (arguments->format == KILN_FORMAT_JSON ? print_json : print_text) (
      &self, &report, ran != NULL ? ran->output : "");
  return batch->status;
}

const KilnCommand kiln_command_trace = {
  .name = "trace",
  .operands = N_ ("[OPTION…] FILE"),
  .summary = N_ ("Follow a work-item line by line, with its variables."),
  .details =
      N_ ("It takes a launch as “run” does, and records one work-group of it on Oclgrind.\n"
          "It shows each line that the work-item runs, and what the line writes. With --break,\n"
          "--writer or --finding, it shows only those moments, with all variables.\n"
          "Example: clkiln trace sum.cl --global 64 --item 5 --break \"12 if i == 3\""),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_DEVICE | KILN_FLAGS_TIMEOUT | KILN_FLAGS_FORMAT |
           KILN_FLAGS_HOST | KILN_FLAGS_SETUP | KILN_FLAGS_LAUNCH | KILN_FLAGS_TRACE,
  .min_operands = 1,
  .max_operands = 1,
  .describe_misuse = kiln_trace_describe_misuse,
  .run = run,
};
