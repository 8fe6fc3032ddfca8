#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-lanes.h"
#include "cli/commands/kiln-round.h"
#include "cli/output/kiln-outcome.h"
#include "cli/output/kiln-output-file.h"
#include "cli/output/kiln-program-summary.h"
#include "cli/output/kiln-sarif.h"
#include "cli/output/kiln-summary-printer.h"

static const char binary_misuse[] =
    N_ ("--save-binary needs a single program and profile, and a file to write.");

/* Where the outcomes go. With neither JSON nor SARIF, they are text. */
typedef struct
{
  JsonBuilder *json;
  KilnSarif *sarif;
  GPtrArray *table; /* the outcomes so far of the FILE at hand */
  KilnProgramSummary *summary;
} Output;

/* Also tells of any damage that the fetch found in the cache. */
static GAsyncResult *
await_fetch (KilnBatch *self, GAsyncResult **slot)
{
  const char *damage = kiln_engine_get_fetch_damage (self->engine, kiln_await (slot));

  if (damage != NULL)
    kiln_batch_complain (self, KILN_EXIT_OK, damage);
  return *slot;
}

static GPtrArray *
collect_outcomes (KilnBatch *self,
                  const KilnInput *input,
                  GPtrArray *results,
                  const KilnDeviceChoice *choice)
{
  GPtrArray *outcomes = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_outcome_free);

  for (guint i = 0; i < results->len; i++)
    {
      KilnOutcome *outcome = kiln_outcome_new (input, results->pdata[i], results);

      outcome->hints = kiln_await_hints (self->engine, outcome->build);
      g_ptr_array_add (outcomes, outcome);
    }

  for (guint i = 0; i < choice->missing->len; i++)
    g_ptr_array_add (outcomes, kiln_outcome_new_absent (input, choice->missing->pdata[i]));
  return outcomes;
}

static void
save_binary (KilnBatch *self, const KilnOutcome *outcome)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GBytes) binary = NULL;
  g_autoptr (GError) error = NULL;

  if (outcome->build == NULL || outcome->build->status != KILN_BUILD_OK)
    return;

  kiln_engine_fetch_binary_async (self->engine, outcome->build, NULL, kiln_await_store, &result);
  binary = kiln_engine_fetch_binary_finish (self->engine, await_fetch (self, &result), &error);
  if (binary == NULL)
    {
      g_prefix_error (&error, "%s ", _ ("The binary cannot be fetched."));
      kiln_batch_complain (self, KILN_EXIT_DRIVER, error->message);
    }
  else if (!kiln_output_file_write (self->arguments->binary, binary, outcome->input,
                                    KILN_FILE_ROLE_NONE, &error))
    kiln_batch_complain (self, KILN_EXIT_USAGE, error->message);
}

static void
report (KilnBatch *self, GPtrArray *outcomes, Output *output)
{
  for (guint i = 0; i < outcomes->len; i++)
    {
      kiln_batch_worsen (self, kiln_outcome_get_exit_status (outcomes->pdata[i]));
      kiln_program_summary_add (output->summary, outcomes->pdata[i]);
      if (output->json != NULL)
        kiln_outcome_add_to_json (outcomes->pdata[i], output->json);
      if (output->sarif != NULL)
        kiln_sarif_add (output->sarif, outcomes->pdata[i]);
    }

  if (self->arguments->format == KILN_FORMAT_TEXT && outcomes->len > 0)
    {
      kiln_outcome_print_all (outcomes, self->arguments->verbose);
      kiln_console_flush ();
    }
}

/* Text is read as it comes, so it does not wait for a slow host. */
static void
build_early (KilnBatch *self, const KilnInput *input, Output *output)
{
  g_autoptr (KilnCooked) cooked = kiln_input_cook (input, NULL);
  KilnDeviceChoice *choice;

  while (cooked != NULL && (choice = kiln_batch_choose_early_devices (self)) != NULL)
    {
      g_autoptr (GPtrArray) results =
          kiln_round_await (self, input, cooked, choice->devices, KILN_ROUND_WITH_KERNELS);
      GPtrArray *outcomes = collect_outcomes (self, input, results, choice);

      report (self, outcomes, output);
      g_ptr_array_extend_and_steal (output->table, outcomes);
      kiln_device_choice_free (choice);
    }
}

static void
report_column (KilnBatch *self, const KilnColumn *column, Output *output)
{
  GPtrArray *outcomes;

  if (column->error != NULL)
    {
      kiln_batch_complain (self, KILN_EXIT_USAGE, column->error->message);
      kiln_program_summary_add_unread (output->summary, column->input);
      return;
    }

  outcomes = collect_outcomes (self, column->input, column->results, column->choice);
  report (self, outcomes, output);
  if (self->arguments->binary != NULL)
    save_binary (self, outcomes->pdata[0]);
  g_ptr_array_extend_and_steal (output->table, outcomes);
}

/* The profiles of one program follow each other, unless its file has other programs too. */
static gboolean
goes_on_table (const KilnInput *input, const KilnInput *next)
{
  return next->name == input->name && !kiln_input_is_one_of_many (input);
}

static void
build_all (KilnBatch *self, GPtrArray *inputs, Output *output)
{
  g_autoptr (KilnLanes) lanes = kiln_lanes_new (self, inputs);

  if (inputs->len > 0)
    kiln_batch_start_discovery (self, inputs);
  if (inputs->len > 0 && self->arguments->format == KILN_FORMAT_TEXT &&
      self->arguments->binary == NULL)
    build_early (self, inputs->pdata[0], output);

  for (guint i = 0; i < inputs->len; i++)
    {
      g_autoptr (KilnColumn) column = NULL;

      self->input_number = i + 1;
      column = kiln_lanes_await_next (lanes);
      report_column (self, column, output);

      if (i + 1 < inputs->len && goes_on_table (column->input, inputs->pdata[i + 1]))
        continue;
      if (self->arguments->format == KILN_FORMAT_TEXT)
        kiln_summary_print (output->table);
      g_ptr_array_set_size (output->table, 0);
    }
  kiln_console_clear_progress ();
}

static char *
describe_misuse (const KilnCliArguments *arguments)
{
  if (arguments->binary != NULL && (arguments->operands->len > 1 || arguments->profiles->len > 1 ||
                                    kiln_output_file_is_standard (arguments->binary)))
    return g_strdup (_ (binary_misuse));
  return NULL;
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnBatch) self = kiln_batch_new (arguments);
  g_autoptr (GPtrArray) inputs = kiln_batch_load_inputs (self);
  g_autoptr (JsonBuilder) json = arguments->format == KILN_FORMAT_JSON ? kiln_json_begin () : NULL;
  g_autoptr (KilnSarif) sarif = arguments->format == KILN_FORMAT_SARIF ? kiln_sarif_new () : NULL;
  g_autoptr (GPtrArray) table = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_outcome_free);
  g_autoptr (KilnProgramSummary) summary = kiln_program_summary_new ();

  /* "--profile all" may mean several, and so may a project. */
  if (arguments->binary != NULL && inputs->len > 1)
    {
      kiln_complain ("%s", _ (binary_misuse));
      return KILN_EXIT_USAGE;
    }

  if (json != NULL)
    kiln_json_begin_array (json, "builds");
  build_all (self, inputs, &(Output){ json, sarif, table, summary });
  if (json != NULL)
    {
      kiln_program_summary_add_to_json (summary, json_builder_end_array (json));
      kiln_json_print (json);
    }
  else if (sarif != NULL)
    kiln_sarif_print (sarif, summary, self->status, self->complaints);
  else
    kiln_program_summary_print (summary);

  return self->status;
}

const KilnCommand kiln_command_build = {
  .name = "build",
  .operands = N_ ("[OPTION…] FILE or FOLDER…"),
  .summary = N_ ("Build programs, and show their errors at the right lines."),
  .details =
      N_ ("Each FILE is a source, a .kiln project, or - for standard input. The programs of\n"
          "a FOLDER or a project are built side by side, and a summary names those that failed.\n"
          "--profile all builds every profile of a project, and ends with a table.\n"
          "Example: clkiln build blur.cl -D RADIUS=4 -I include -d all"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_BUILD | KILN_FLAGS_TIMEOUT | KILN_FLAGS_SARIF |
           KILN_FLAGS_BUILD_ONLY | KILN_FLAGS_ALL_PROFILES | KILN_FLAGS_VERBOSE | KILN_FLAGS_HOST |
           KILN_FLAGS_PROGRAM_NAMES | KILN_FLAGS_JOBS,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .describe_misuse = describe_misuse,
  .run = run,
};
