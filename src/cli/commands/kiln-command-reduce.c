#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/base/kiln-vigil.h"
#include "cli/commands/kiln-batch.h"
#include "cli/commands/kiln-one-launch.h"
#include "cli/commands/kiln-outside-files.h"
#include "cli/output/kiln-diagnostic-printer.h"
#include "cli/output/kiln-json.h"
#include "cli/output/kiln-output-file.h"
#include "core/kiln-shell.h"
#include "engine/reduce/kiln-reduced-project.h"
#include "engine/reduce/kiln-reducer.h"

static const struct
{
  const char *name;
  KilnExit status;
} refusals[] = {
  [KILN_REDUCER_ERROR_NO_FAILURE] = { "no-failure", KILN_EXIT_USAGE },
  [KILN_REDUCER_ERROR_UNSTABLE] = { "unstable", KILN_EXIT_DRIVER },
  [KILN_REDUCER_ERROR_OPTIONS] = { "bad-options", KILN_EXIT_USAGE },
  [KILN_REDUCER_ERROR_WITNESS] = { "second-device-fails", KILN_EXIT_SOURCE },
  [KILN_REDUCER_ERROR_UNAVAILABLE] = { "unavailable", KILN_EXIT_DRIVER },
  [KILN_REDUCER_ERROR_LAUNCH] = { "bad-launch", KILN_EXIT_USAGE },
  [KILN_REDUCER_ERROR_NOT_RUN] = { "not-run", KILN_EXIT_SOURCE },
  [KILN_REDUCER_ERROR_ROUNDING] = { "rounding", KILN_EXIT_USAGE },
  [KILN_REDUCER_ERROR_FAULTY] = { "faulty", KILN_EXIT_SOURCE },
  [KILN_REDUCER_ERROR_UNCHECKED] = { "unchecked", KILN_EXIT_DRIVER },
};

/* Choosing */

/* A stream has no folder for a project. */
static gboolean
writes_project (const KilnCliArguments *arguments)
{
  const char *output = arguments->output;

  return arguments->rival != NULL && !kiln_output_file_is_standard (output) &&
         (g_file_test (output, G_FILE_TEST_IS_REGULAR) ||
          !g_file_test (output, G_FILE_TEST_EXISTS));
}

/* Returns the part of @whole that may be shared, if the result can be written. */
static KilnCooked *
screen (KilnBatch *batch, const KilnInput *input, KilnCooked *whole)
{
  const char *output = batch->arguments->output;
  g_autoptr (GError) error = NULL;
  KilnCooked *cooked;

  if (!kiln_output_file_check (output, input, KILN_FILE_ROLE_NONE, &error) ||
      (writes_project (batch->arguments) && !kiln_reduced_project_check (output, &error)))
    {
      kiln_batch_complain (batch, KILN_EXIT_USAGE, error->message);
      return NULL;
    }

  cooked = kiln_outside_files_choose (whole, batch->arguments);
  kiln_outside_files_print (stderr, cooked);
  if (kiln_cooked_get_faults (cooked)->len == 0)
    return cooked;

  kiln_print_diagnostics (stderr, input->name, kiln_cooked_get_faults (cooked));
  kiln_batch_complain (batch, KILN_EXIT_SOURCE,
                       _ ("The program cannot be cooked, so no driver has failed on it yet."));
  return NULL;
}

static KilnDevice *
choose_device (KilnBatch *batch, const KilnInput *input)
{
  g_autoptr (KilnDeviceChoice) choice = kiln_batch_choose_devices (batch, input);

  if (choice->missing->len > 0)
    return NULL;
  if (choice->devices->len == 1)
    return choice->devices->pdata[0];

  kiln_batch_complain (batch, KILN_EXIT_USAGE,
                       _ ("A failure is reduced on a single device. Choose one with -d."));
  return NULL;
}

/* It complains of @misuse unless @pattern means one device, other than @taken. */
static KilnDevice *
choose_second (KilnBatch *batch, const char *pattern, KilnDevice *taken, const char *misuse)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) matches =
      kiln_device_list_match (kiln_engine_get_devices (batch->engine), pattern, &error);

  if (matches == NULL)
    kiln_batch_complain (batch, KILN_EXIT_DRIVER, error->message);
  else if (matches->len > 1 || matches->pdata[0] == taken)
    kiln_batch_complain (batch, KILN_EXIT_USAGE, misuse);
  else
    return matches->pdata[0];
  return NULL;
}

/* The devices belong to the engine. */
static gboolean
choose_devices (KilnBatch *batch, GPtrArray *inputs, KilnReducerSetup *setup)
{
  const KilnCliArguments *arguments = batch->arguments;
  g_autoptr (GError) error = NULL;

  kiln_batch_discover (batch, inputs);
  if ((setup->device = choose_device (batch, inputs->pdata[0])) == NULL)
    return FALSE;
  if (arguments->witness != NULL)
    return (setup->witness = choose_second (
                batch, arguments->witness, setup->device,
                _ ("--builds-on needs a single device, other than the one that fails."))) != NULL;
  if (arguments->rival == NULL)
    return TRUE;

  setup->rival =
      choose_second (batch, arguments->rival, NULL, _ ("--differs-from needs a single device."));
  if (setup->rival != NULL &&
      (setup->checker = kiln_engine_find_checker (batch->engine, &error)) == NULL)
    kiln_batch_complain (batch, KILN_EXIT_DRIVER, error->message);
  return setup->checker != NULL;
}

/* Running */

static KilnReduction *
await_reduction (KilnReducer *reducer, GError **error)
{
  g_autoptr (KilnVigil) vigil =
      kiln_vigil_new (reducer, (KilnVigilDescribeFunc) kiln_reducer_dup_progress,
                      (KilnVigilStopFunc) kiln_reducer_stop);
  g_autoptr (GAsyncResult) result = NULL;

  kiln_reducer_run_async (reducer, kiln_await_store, &result);
  return kiln_reducer_run_finish (reducer, kiln_await (&result), error);
}

/* Telling */

static JsonBuilder *
begin_json (const KilnInput *input, KilnDevice *device, const char *status)
{
  JsonBuilder *json = kiln_json_begin ();

  kiln_json_add_string (json, "file", input->name);
  kiln_json_add_device (json, device);
  kiln_json_add_string (json, "status", status);
  return json;
}

static void
add_failure (JsonBuilder *json, const KilnFailure *failure)
{
  json_builder_set_member_name (json, "failure");
  if (failure == NULL)
    {
      json_builder_add_null_value (json);
      return;
    }

  json_builder_begin_object (json);
  kiln_json_add_string (json, "status", kiln_build_status_to_string (failure->status));
  kiln_json_add_string (json, "stage", failure->at_kernels ? "kernels" : "build");
  kiln_json_add_string (json, "error", failure->error);
  kiln_json_add_string (json, "message", failure->message);
  json_builder_end_object (json);
}

static void
add_difference (JsonBuilder *json, const KilnDisagreement *disagreement)
{
  kiln_json_begin_object (json, "difference");
  kiln_json_add_string (json, "buffer", disagreement->buffer);
  kiln_json_add_string (json, "message", disagreement->message);
  kiln_json_add_string (json, "global", disagreement->launch->global);
  kiln_json_add_string (json, "offset", disagreement->launch->offset);
  kiln_json_add_boolean (json, "launch_cut", disagreement->launch_was_cut);

  kiln_json_begin_array (json, "sides");
  for (guint i = 0; i < 2; i++)
    {
      const KilnRun *run = disagreement->runs[i];

      json_builder_begin_object (json);
      kiln_json_add_device (json, run->device);
      kiln_json_add_boolean (json, "optimized",
                             strstr (run->build->options, KILN_UNOPTIMIZED) == NULL);
      kiln_json_add_string (json, "status", kiln_run_status_to_string (run->status));
      kiln_json_add_boolean (json, "confirmed", disagreement->is_confirmed[i]);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
  json_builder_end_object (json);
}

static void
print_json (const KilnInput *input,
            const char *output,
            const char *project,
            const KilnReduction *reduction)
{
  g_autoptr (JsonBuilder) json =
      begin_json (input, reduction->device, kiln_reduction_end_to_string (reduction->end));
  g_autofree char *options = kiln_options_to_string (reduction->options, NULL);

  add_failure (json, reduction->failure);
  if (reduction->disagreement != NULL)
    add_difference (json, reduction->disagreement);
  kiln_json_add_strings (json, "valid_for", reduction->referees);
  kiln_json_add_strings (json, "notices", reduction->notices);
  kiln_json_add_string (json, "output", output);
  kiln_json_add_string (json, "project", project);
  kiln_json_add_string (json, "options", options);
  kiln_json_add_int (json, "original_lines", reduction->n_original_lines);
  kiln_json_add_int (json, "lines", reduction->n_lines);
  kiln_json_add_int (json, "builds", reduction->n_trials);
  kiln_json_add_double (json, "seconds", reduction->seconds);
  kiln_json_print (json);
}

static void
refuse (KilnBatch *batch, const KilnInput *input, KilnDevice *device, const GError *error)
{
  g_autoptr (JsonBuilder) json = NULL;

  kiln_batch_complain (batch, refusals[error->code].status, error->message);
  if (error->code == KILN_REDUCER_ERROR_NO_FAILURE && batch->arguments->devices->len == 0)
    kiln_print (stderr, "%s\n", _ ("If it fails on another device, choose that one with -d."));
  if (batch->arguments->format == KILN_FORMAT_JSON)
    {
      json = begin_json (input, device, refusals[error->code].name);
      kiln_json_add_string (json, "message", error->message);
      kiln_json_print (json);
    }
}

/* Returns the project's path, or else prints the project. */
static char *
deliver_project (KilnBatch *batch, const char *output, const KilnReduction *reduction)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;

  if (output != NULL && writes_project (batch->arguments))
    {
      if (kiln_reduced_project_write (reduction, output, &error))
        return kiln_reduced_project_dup_path (output);
      kiln_batch_complain (batch, KILN_EXIT_USAGE, error->message);
    }

  if ((text = kiln_reduced_project_dup_text (reduction, "reduced.cl", NULL)) != NULL)
    kiln_print_block (stderr, _ ("This project runs the result:"), text);
  return NULL;
}

static void
print_next_steps (const char *project, const KilnReduction *reduction)
{
  g_autofree char *untrusted = kiln_options_dup_untrusted (reduction->options);
  g_autoptr (KilnSetup) setup = kiln_disagreement_dup_setup (reduction->disagreement);
  g_autofree char *file = kiln_shell_quote (project);
  g_autofree char *name = kiln_shell_quote (setup->name);
  const char *trust = untrusted != NULL ? " --trust" : "";

  kiln_print (stdout, _ ("Wrote its launch to %s. To see the difference, or to report it:\n"),
              project);
  kiln_print (stdout, "  clkiln run %s%s\n  clkiln report %s%s --setup %s -o FOLDER\n", file, trust,
              file, trust, name);
}

static void
deliver (KilnBatch *batch, const KilnInput *input, KilnReduction *reduction)
{
  const char *output = batch->arguments->output;
  g_autoptr (GBytes) bytes = g_bytes_new_static (reduction->text, strlen (reduction->text));
  g_autofree char *description = kiln_reduction_describe (reduction);
  g_autoptr (GError) error = NULL;
  g_autofree char *project = NULL;

  if (!kiln_output_file_write (output, bytes, input, KILN_FILE_ROLE_NONE, &error))
    {
      kiln_batch_complain (batch, KILN_EXIT_USAGE, error->message);
      kiln_print_block (stderr, _ ("The result is:"), reduction->text);
      output = NULL;
    }
  if (reduction->disagreement != NULL)
    project = deliver_project (batch, output, reduction);
  if (reduction->end == KILN_REDUCTION_UNSTEADY || reduction->end == KILN_REDUCTION_DEVICE_LOST)
    kiln_batch_worsen (batch, KILN_EXIT_DRIVER);

  if (batch->arguments->format == KILN_FORMAT_JSON)
    print_json (input, output, project, reduction);
  else if (output == NULL || kiln_output_file_is_standard (output))
    kiln_print (stderr, "%s\n", description);
  else
    /* Translators: some lines on the result, and the name of its file */
    kiln_print (stdout, _ ("%s\nWrote %s.\n"), description, output);
  if (batch->arguments->format != KILN_FORMAT_JSON && project != NULL)
    print_next_steps (project, reduction);
}

/* @setup has the whole program, its options and any launch. */
static void
reduce (KilnBatch *batch, GPtrArray *inputs, KilnReducerSetup setup)
{
  const KilnInput *input = inputs->pdata[0];
  g_autoptr (KilnReducer) reducer = NULL;
  g_autoptr (KilnReduction) reduction = NULL;
  g_autoptr (GError) error = NULL;

  if ((setup.cooked = screen (batch, input, setup.cooked)) == NULL ||
      !choose_devices (batch, inputs, &setup))
    return;

  setup.match = batch->arguments->match;
  setup.timeout = batch->timeout;
  setup.max_time = batch->arguments->max_time;
  reducer = kiln_reducer_new (batch->engine, &setup);
  reduction = await_reduction (reducer, &error);
  if (reduction != NULL)
    deliver (batch, input, reduction);
  else
    refuse (batch, input, setup.device, error);
}

static void
reduce_failure (KilnBatch *batch)
{
  g_autoptr (GPtrArray) inputs = kiln_batch_load_inputs (batch);
  const KilnInput *input = inputs->len > 0 ? inputs->pdata[0] : NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnCooked) cooked = input != NULL ? kiln_input_cook (input, &error) : NULL;

  if (cooked != NULL)
    reduce (batch, inputs, (KilnReducerSetup){ cooked, input->options });
  else if (error != NULL)
    kiln_batch_complain (batch, KILN_EXIT_USAGE, error->message);
}

static void
reduce_difference (KilnBatch *batch)
{
  g_autoptr (KilnOneLaunch) launch = kiln_one_launch_load (batch);

  if (launch != NULL)
    reduce (batch, launch->inputs,
            (KilnReducerSetup){ launch->sources->cooked, launch->sources->options,
                                .launch = launch->setup,
                                .has_other_programs = launch->sources->others->len > 0 });
}

static char *
describe_misuse (const KilnCliArguments *arguments)
{
  if (arguments->output == NULL)
    return g_strdup (_ ("Name a file for the result with -o."));
  if (arguments->format == KILN_FORMAT_JSON && kiln_output_file_is_standard (arguments->output))
    return g_strdup (_ ("The JSON goes to standard output, so -o must name a file."));
  if (arguments->rival == NULL && arguments->has_launch)
    return g_strdup (_ ("A launch is reduced while two devices disagree. Name the second with "
                        "--differs-from."));
  if (arguments->rival != NULL && (arguments->match != NULL || arguments->witness != NULL))
    return g_strdup (_ ("--match and --builds-on are for a build that fails, and do not go with "
                        "--differs-from."));
  return NULL;
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnBatch) batch = kiln_batch_new (arguments);

  if (arguments->rival != NULL)
    reduce_difference (batch);
  else
    reduce_failure (batch);
  return batch->status;
}

const KilnCommand kiln_command_reduce = {
  .name = "reduce",
  .operands = N_ ("[OPTION…] FILE -o OUT"),
  .summary = N_ ("Shrink a program and its options while the same failure remains."),
  .details =
      N_ ("FILE is a source, a .kiln project, or - for standard input. The failure may be\n"
          "a crash, an error or a time-out. With --differs-from it is a launch whose result\n"
          "differs on that device, or, if it is the same device, without optimization.\n"
          "Ctrl+C keeps the best so far.\n"
          "Example: clkiln reduce blur.cl -d clover -o small.cl"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_SETUP | KILN_FLAGS_LAUNCH | KILN_FLAGS_BUILD |
           KILN_FLAGS_TIMEOUT | KILN_FLAGS_FORMAT | KILN_FLAGS_HOST | KILN_FLAGS_OUTPUT |
           KILN_FLAGS_REDUCE,
  .min_operands = 1,
  .max_operands = 1,
  .describe_misuse = describe_misuse,
  .run = run,
};
