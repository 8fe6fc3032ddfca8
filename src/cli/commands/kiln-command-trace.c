#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-simulation.h"
#include "cli/commands/kiln-trace-choice.h"
#include "cli/output/kiln-json.h"
#include "cli/output/kiln-run-outcome.h"

/* Findings count in the order in which "run --check" tells them. */
static gboolean
choose_finding (KilnSimulation *self, guint number)
{
  g_autoptr (KilnRun) check = kiln_simulation_run (self, KILN_RUN_FLAGS_CHECK);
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
    kiln_simulation_take_verdict (self, check);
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
take_tracing (KilnSimulation *self, const KilnRun *run, KilnTraceReport *report, GPtrArray *notes)
{
  const KilnTracing *tracing = run->tracing;
  g_autoptr (GError) error = NULL;
  char *cut;

  g_ptr_array_extend (notes, run->notices, (GCopyFunc) (void *) g_strdup, NULL);
  g_ptr_array_extend (notes, tracing->caveats, (GCopyFunc) (void *) g_strdup, NULL);
  if (tracing->writer != NULL)
    g_ptr_array_add (self->diagnostics, kiln_diagnostic_ref (tracing->writer));
  if (tracing->trace == NULL)
    return;

  report->tracing = tracing;
  if ((cut = kiln_trace_describe_cut (tracing->trace, tracing->item)) != NULL)
    g_ptr_array_add (notes, cut);
  if (!kiln_trace_report_choose (report, self->batch->arguments, notes, &error))
    {
      report->tracing = NULL;
      kiln_batch_complain (self->batch, KILN_EXIT_USAGE, error->message);
    }
}

static KilnRun *
trace (KilnSimulation *self, KilnTraceReport *report, GPtrArray *notes)
{
  guint finding = self->batch->arguments->trace.finding;
  KilnRun *run;

  if (finding > 0 && !choose_finding (self, finding))
    return NULL;

  run = kiln_simulation_trace (self);
  if (finding == 0 || run->tracing == NULL)
    kiln_simulation_take_verdict (self, run);
  if (run->tracing != NULL)
    take_tracing (self, run, report, notes);
  return run;
}

static void
print_json (const KilnSimulation *self,
            const KilnTraceReport *report,
            const char *output,
            const GPtrArray *notes)
{
  g_autoptr (JsonBuilder) json = kiln_json_begin ();

  if (report->tracing != NULL)
    kiln_trace_report_add_to_json (report, json);
  else
    kiln_json_add_strings (json, "steps", NULL);
  kiln_json_add_string (json, "output", output);
  kiln_json_add_diagnostics (json, self->diagnostics);
  kiln_json_add_strings (json, "notes", notes);
  kiln_json_print (json);
}

static void
print_text (const KilnSimulation *self,
            const KilnTraceReport *report,
            const char *output,
            const GPtrArray *notes)
{
  kiln_simulation_print_diagnostics (self);
  if (report->tracing != NULL)
    kiln_trace_report_print (report);
  kiln_print_block (stdout, _ ("Printed by the kernel:"), output);
  kiln_print_notes (stdout, "", notes);
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnBatch) batch = kiln_batch_new (arguments);
  g_auto (KilnSimulation) simulation = { NULL };
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) steps = g_ptr_array_new ();
  g_autoptr (KilnRun) ran = NULL;
  KilnTraceReport report = { .steps = steps };

  if (kiln_simulation_init (&simulation, batch))
    ran = trace (&simulation, &report, notes);

  (arguments->format == KILN_FORMAT_JSON ? print_json : print_text) (
      &simulation, &report, ran != NULL ? ran->output : "", notes);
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
          "Example: clkiln trace sum.cl --item 5 --break \"12 if i == 3\""),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_DEVICE | KILN_FLAGS_TIMEOUT | KILN_FLAGS_FORMAT |
           KILN_FLAGS_HOST | KILN_FLAGS_SETUP | KILN_FLAGS_LAUNCH | KILN_FLAGS_TRACE,
  .min_operands = 1,
  .max_operands = 1,
  .describe_misuse = kiln_trace_describe_misuse,
  .run = run,
};
