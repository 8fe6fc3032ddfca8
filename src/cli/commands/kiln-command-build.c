#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-round.h"
#include "cli/output/kiln-outcome.h"
#include "cli/output/kiln-output-file.h"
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
                  KilnCooked *cooked,
                  const KilnDeviceChoice *choice)
{
  GPtrArray *outcomes = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_outcome_free);
  g_autoptr (GPtrArray) results =
      kiln_round_await (self, input, cooked, choice->devices, KILN_ROUND_WITH_KERNELS);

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

static void
build_input (KilnBatch *self, const KilnInput *input, Output *output)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnCooked) cooked = kiln_input_cook (input, &error);
  g_autoptr (KilnDeviceChoice) choice = NULL;
  GPtrArray *outcomes;

  if (cooked == NULL)
    {
      kiln_batch_complain (self, KILN_EXIT_USAGE, error->message);
      return;
    }

  /* Text is read as it comes, so it does not wait for a slow host. */
  while (self->arguments->format == KILN_FORMAT_TEXT && self->arguments->binary == NULL &&
         (choice = kiln_batch_choose_early_devices (self)) != NULL)
    {
      outcomes = collect_outcomes (self, input, cooked, choice);
      report (self, outcomes, output);
      g_ptr_array_extend_and_steal (output->table, outcomes);
      g_clear_pointer (&choice, kiln_device_choice_free);
    }

  choice = kiln_batch_choose_devices (self, input);
  if (self->arguments->binary != NULL && choice->devices->len > 1)
    {
      kiln_batch_complain (self, KILN_EXIT_USAGE,
                           _ ("--save-binary needs a single device. Choose one with -d."));
      return;
    }

  outcomes = collect_outcomes (self, input, cooked, choice);
  report (self, outcomes, output);
  if (self->arguments->binary != NULL)
    save_binary (self, outcomes->pdata[0]);
  g_ptr_array_extend_and_steal (output->table, outcomes);
}

static void
build_all (KilnBatch *self, GPtrArray *inputs, Output *output)
{
  if (inputs->len > 0)
    kiln_batch_start_discovery (self, inputs);

  for (guint i = 0; i < inputs->len; i++)
    {
      const KilnInput *input = inputs->pdata[i];

      self->input_number = i + 1;
      build_input (self, input, output);

      /* The profiles of one FILE follow each other, and borrow the same name. */
      if (i + 1 < inputs->len && ((const KilnInput *) inputs->pdata[i + 1])->name == input->name)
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
                                    g_str_equal (arguments->binary, "-")))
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

  /* "--profile all" may mean several. */
  if (arguments->binary != NULL && inputs->len > 1)
    {
      kiln_complain ("%s", _ (binary_misuse));
      return KILN_EXIT_USAGE;
    }

  if (json != NULL)
    kiln_json_begin_array (json, "builds");
  build_all (self, inputs, &(Output){ json, sarif, table });
  if (json != NULL)
    kiln_json_print (json_builder_end_array (json));
  if (sarif != NULL)
    kiln_sarif_print (sarif, self->status, self->complaints);

  return self->status;
}

const KilnCommand kiln_command_build = {
  .name = "build",
  .operands = N_ ("[OPTION…] FILE…"),
  .summary = N_ ("Build programs, and show their errors at the right lines."),
  .details = N_ ("Each FILE is a program: a source, a .kiln project, or - for standard input.\n"
                 "--profile all builds every profile of a project, and ends with a table.\n"
                 "Example: clkiln build blur.cl -D RADIUS=4 -I include -d all"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_BUILD | KILN_FLAGS_TIMEOUT | KILN_FLAGS_BINARY |
           KILN_FLAGS_SARIF | KILN_FLAGS_REPEAT | KILN_FLAGS_ALL_PROFILES | KILN_FLAGS_VERBOSE |
           KILN_FLAGS_HOST,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .describe_misuse = describe_misuse,
  .run = run,
};
