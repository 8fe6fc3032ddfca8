#include "config.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <string.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-batch.h"
#include "cli/commands/kiln-outside-files.h"
#include "cli/output/kiln-diagnostic-printer.h"
#include "cli/output/kiln-json.h"
#include "cli/output/kiln-output-file.h"
#include "engine/reduce/kiln-reducer.h"

#define PROGRESS_INTERVAL_MS 200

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
};

/* Choosing */

static KilnCooked *
cook (KilnBatch *batch, const KilnInput *input)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnCooked) whole = kiln_input_cook (input, &error);
  KilnCooked *cooked;

  if (whole == NULL ||
      !kiln_output_file_check (batch->arguments->output, input, KILN_FILE_ROLE_NONE, &error))
    {
      kiln_batch_complain (batch, KILN_EXIT_USAGE, error->message);
      return NULL;
    }

  cooked = kiln_outside_files_choose (whole, batch->arguments);
  kiln_outside_files_print (stderr, cooked);
  if (kiln_cooked_get_faults (cooked)->len == 0)
    return g_object_ref (cooked);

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
    return g_object_ref (choice->devices->pdata[0]);

  kiln_batch_complain (batch, KILN_EXIT_USAGE,
                       _ ("A failure is reduced on a single device. Choose one with -d."));
  return NULL;
}

static KilnDevice *
choose_witness (KilnBatch *batch, KilnDevice *device)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) matches = kiln_device_list_match (kiln_engine_get_devices (batch->engine),
                                                          batch->arguments->witness, &error);

  if (matches == NULL)
    kiln_batch_complain (batch, KILN_EXIT_DRIVER, error->message);
  else if (matches->len > 1 ||
           g_str_equal (kiln_device_get_id (matches->pdata[0]), kiln_device_get_id (device)))
    kiln_batch_complain (batch, KILN_EXIT_USAGE,
                         _ ("--builds-on needs a single device, other than the one that fails."));
  else
    return g_object_ref (matches->pdata[0]);
  return NULL;
}

/* Running */

static gboolean
show_progress (gpointer reducer)
{
  g_autofree char *progress = kiln_reducer_dup_progress (reducer);

  kiln_console_show_progress ("%s", progress);
  return G_SOURCE_CONTINUE;
}

static gboolean
stop (gpointer reducer)
{
  kiln_reducer_stop (reducer);
  return G_SOURCE_CONTINUE;
}

static KilnReduction *
await_reduction (KilnReducer *reducer, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;
  guint sources[] = {
    g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, reducer),
    g_unix_signal_add (SIGINT, stop, reducer),
    g_unix_signal_add (SIGTERM, stop, reducer),
  };

  kiln_reducer_run_async (reducer, kiln_await_store, &result);
  kiln_await (&result);
  for (gsize i = 0; i < G_N_ELEMENTS (sources); i++)
    g_source_remove (sources[i]);
  kiln_console_clear_progress ();
  return kiln_reducer_run_finish (reducer, result, error);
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
print_json (const KilnInput *input, const char *output, const KilnReduction *reduction)
{
  g_autoptr (JsonBuilder) json =
      begin_json (input, reduction->device, kiln_reduction_end_to_string (reduction->end));
  g_autofree char *options = kiln_options_to_string (reduction->options, NULL);

  add_failure (json, reduction->failure);
  kiln_json_add_string (json, "output", output);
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

static void
deliver (KilnBatch *batch, const KilnInput *input, KilnReduction *reduction)
{
  const char *output = batch->arguments->output;
  g_autoptr (GBytes) bytes = g_bytes_new_static (reduction->text, strlen (reduction->text));
  g_autofree char *description = kiln_reduction_describe (reduction);
  g_autoptr (GError) error = NULL;

  if (!kiln_output_file_write (output, bytes, input, KILN_FILE_ROLE_NONE, &error))
    {
      kiln_batch_complain (batch, KILN_EXIT_USAGE, error->message);
      kiln_print_block (stderr, _ ("The result is:"), reduction->text);
      output = NULL;
    }
  if (reduction->end == KILN_REDUCTION_UNSTEADY || reduction->end == KILN_REDUCTION_DEVICE_LOST)
    kiln_batch_worsen (batch, KILN_EXIT_DRIVER);

  if (batch->arguments->format == KILN_FORMAT_JSON)
    print_json (input, output, reduction);
  else if (output == NULL || kiln_output_file_is_standard (output))
    kiln_print (stderr, "%s\n", description);
  else
    /* Translators: some lines on the result, and the name of its file */
    kiln_print (stdout, _ ("%s\nWrote %s.\n"), description, output);
}

static void
reduce (KilnBatch *batch, GPtrArray *inputs)
{
  const KilnCliArguments *arguments = batch->arguments;
  const KilnInput *input = inputs->pdata[0];
  g_autoptr (KilnCooked) cooked = cook (batch, input);
  g_autoptr (KilnDevice) device = NULL;
  g_autoptr (KilnDevice) witness = NULL;
  g_autoptr (KilnReducer) reducer = NULL;
  g_autoptr (KilnReduction) reduction = NULL;
  g_autoptr (GError) error = NULL;

  if (cooked == NULL)
    return;

  kiln_batch_discover (batch, inputs);
  if ((device = choose_device (batch, input)) == NULL ||
      (arguments->witness != NULL && (witness = choose_witness (batch, device)) == NULL))
    return;

  reducer = kiln_reducer_new (batch->engine, &(KilnReducerSetup){
                                                 .cooked = cooked,
                                                 .options = input->options,
                                                 .device = device,
                                                 .witness = witness,
                                                 .match = arguments->match,
                                                 .timeout = batch->timeout,
                                                 .max_time = arguments->max_time,
                                             });
  reduction = await_reduction (reducer, &error);
  if (reduction != NULL)
    deliver (batch, input, reduction);
  else
    refuse (batch, input, device, error);
}

static char *
describe_misuse (const KilnCliArguments *arguments)
{
  if (arguments->output == NULL)
    return g_strdup (_ ("Name a file for the result with -o."));
  if (arguments->format == KILN_FORMAT_JSON && kiln_output_file_is_standard (arguments->output))
    return g_strdup (_ ("The JSON goes to standard output, so -o must name a file."));
  return NULL;
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnBatch) batch = kiln_batch_new (arguments);
  g_autoptr (GPtrArray) inputs = kiln_batch_load_inputs (batch);

  if (inputs->len > 0)
    reduce (batch, inputs);
  return batch->status;
}

const KilnCommand kiln_command_reduce = {
  .name = "reduce",
  .operands = N_ ("[OPTION…] FILE -o OUT"),
  .summary = N_ ("Shrink a program and its options while the same failure remains."),
  .details = N_ ("FILE is a source, a .kiln project, or - for standard input. The failure may be\n"
                 "a crash, an error or a time-out. Ctrl+C keeps the best so far.\n"
                 "Example: clkiln reduce blur.cl -d clover -o small.cl"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_PROGRAM_NAMES | KILN_FLAGS_KERNEL | KILN_FLAGS_BUILD |
           KILN_FLAGS_TIMEOUT | KILN_FLAGS_FORMAT | KILN_FLAGS_HOST | KILN_FLAGS_OUTPUT |
           KILN_FLAGS_REDUCE,
  .min_operands = 1,
  .max_operands = 1,
  .describe_misuse = describe_misuse,
  .run = run,
};
