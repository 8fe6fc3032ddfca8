#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-one-launch.h"
#include "cli/commands/kiln-run-devices.h"
#include "cli/commands/kiln-trace-choice.h"
#include "cli/output/kiln-cost-printer.h"
#include "cli/output/kiln-diagnostic-printer.h"
#include "cli/output/kiln-json.h"
#include "cli/output/kiln-run-outcome.h"

static void
on_progress (double fraction, gpointer data)
{
  kiln_console_show_progress (_ ("Running on %s: %.0f%%"), "Oclgrind", fraction * 100);
}

static KilnRun *
model (KilnBatch *batch, const KilnOneLaunch *launch)
{
  g_autoptr (KilnRunDevices) devices = kiln_run_devices_new (batch, launch->inputs);
  const KilnDeviceChoice *choice = kiln_run_devices_choose_checker (devices);
  g_autoptr (GAsyncResult) result = NULL;
  KilnTraceRequest request;
  KilnRunTarget target;

  if (choice->devices->len == 0)
    return NULL;

  kiln_trace_request_read (&request, &batch->arguments->trace, NULL);
  target = kiln_run_sources_get_target (launch->sources, NULL, choice->devices->pdata[0],
                                        batch->timeout);
  target.trace = &request;
  on_progress (0, NULL);
  kiln_engine_run_async (batch->engine, &target, launch->setup, KILN_RUN_FLAGS_COSTS, on_progress,
                         NULL, kiln_await_store, &result);
  kiln_await (&result);
  kiln_console_clear_progress ();
  return kiln_engine_run_finish (batch->engine, result);
}

static void
print_json (const GPtrArray *costs, GPtrArray *diagnostics, const GPtrArray *notes)
{
  g_autoptr (JsonBuilder) json = kiln_json_begin ();

  kiln_costs_add_to_json (costs, json);
  kiln_json_add_diagnostics (json, diagnostics);
  kiln_json_begin_array (json, "notes");
  for (guint i = 0; notes != NULL && i < notes->len; i++)
    json_builder_add_string_value (json, notes->pdata[i]);
  kiln_json_print (json_builder_end_array (json));
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnBatch) batch = kiln_batch_new (arguments);
  g_autoptr (GPtrArray) diagnostics = kiln_diagnostic_array_new ();
  g_autoptr (KilnOneLaunch) launch = NULL;
  g_autoptr (KilnRun) ran = NULL;
  const GPtrArray *costs = NULL;

  kiln_engine_expect_runs (batch->engine);
  if ((launch = kiln_one_launch_load (batch)) != NULL && (ran = model (batch, launch)) != NULL)
    {
      kiln_batch_worsen (batch, kiln_run_status_get_exit_status (ran->status));
      if ((costs = ran->costs) == NULL && ran->build != NULL)
        g_ptr_array_extend (diagnostics, ran->build->diagnostics,
                            (GCopyFunc) (void *) kiln_diagnostic_ref, NULL);
      g_ptr_array_extend (diagnostics, ran->diagnostics, (GCopyFunc) (void *) kiln_diagnostic_ref,
                          NULL);
    }

  if (arguments->format == KILN_FORMAT_JSON)
    print_json (costs, diagnostics, ran != NULL ? ran->notices : NULL);
  else if (ran != NULL)
    {
      kiln_print_diagnostics (batch->status > KILN_EXIT_SOURCE ? stderr : stdout,
                              launch->input->name, diagnostics);
      if (costs != NULL)
        kiln_costs_print (costs, arguments->verbose);
      for (guint i = 0; i < ran->notices->len; i++)
        kiln_print (stdout, _ ("Note: %s\n"), (const char *) ran->notices->pdata[i]);
    }
  return batch->status;
}

const KilnCommand kiln_command_cost = {
  .name = "cost",
  .operands = N_ ("[OPTION…] FILE"),
  .summary = N_ ("Show what each line would cost on a GPU, by a model."),
  .details =
      N_ ("It takes a launch as “run” does, and records a few work-groups of it on Oclgrind.\n"
          "For each line it shows how often that runs, the sectors of global memory that it\n"
          "touches, its bank conflicts and its divergence, and it says what to change.\n"
          "Example: clkiln cost transpose.cl --global 256,256 --local 32,8"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_DEVICE | KILN_FLAGS_TIMEOUT | KILN_FLAGS_FORMAT |
           KILN_FLAGS_HOST | KILN_FLAGS_SETUP | KILN_FLAGS_LAUNCH | KILN_FLAGS_GROUP |
           KILN_FLAGS_VERBOSE,
  .min_operands = 1,
  .max_operands = 1,
  .describe_misuse = kiln_trace_describe_misuse,
  .run = run,
};
