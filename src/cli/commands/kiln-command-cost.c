#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-simulation.h"
#include "cli/commands/kiln-trace-choice.h"
#include "cli/output/kiln-cost-printer.h"
#include "cli/output/kiln-json.h"

static void
print_json (const GPtrArray *costs, GPtrArray *diagnostics, const GPtrArray *notes)
{
  g_autoptr (JsonBuilder) json = kiln_json_begin ();

  kiln_costs_add_to_json (costs, json);
  kiln_json_add_diagnostics (json, diagnostics);
  kiln_json_add_strings (json, "notes", notes);
  kiln_json_print (json);
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnBatch) batch = kiln_batch_new (arguments);
  g_auto (KilnSimulation) simulation = { NULL };
  g_autoptr (KilnRun) ran = NULL;

  if (kiln_simulation_init (&simulation, batch))
    {
      simulation.target.trace = &simulation.request;
      ran = kiln_simulation_run (&simulation, KILN_RUN_FLAGS_COSTS);
      kiln_simulation_take_verdict (&simulation, ran);
    }

  if (arguments->format == KILN_FORMAT_JSON)
    print_json (ran != NULL ? ran->costs : NULL, simulation.diagnostics,
                ran != NULL ? ran->notices : NULL);
  else if (ran != NULL)
    {
      kiln_simulation_print_diagnostics (&simulation);
      if (ran->costs != NULL)
        kiln_costs_print (ran->costs, arguments->verbose);
      kiln_print_notes (stdout, "", ran->notices);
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
          "Example: clkiln cost transpose.cl --local 32,8"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_DEVICE | KILN_FLAGS_TIMEOUT | KILN_FLAGS_FORMAT |
           KILN_FLAGS_HOST | KILN_FLAGS_SETUP | KILN_FLAGS_LAUNCH | KILN_FLAGS_GROUP |
           KILN_FLAGS_VERBOSE,
  .min_operands = 1,
  .max_operands = 1,
  .describe_misuse = kiln_trace_describe_misuse,
  .run = run,
};
