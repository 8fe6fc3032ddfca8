#include "config.h"

#include <glib/gi18n.h>

#include "kiln-await.h"
#include "kiln-batch.h"
#include "kiln-console.h"
#include "kiln-run-json.h"
#include "kiln-run-request.h"
#include "kiln-run-save.h"
#include "kiln-runner.h"

#define CHECKER "oclgrind"

typedef struct
{
  KilnBatch *batch;
  const KilnInput *input;
  KilnCooked *cooked;
  KilnSetup *setup;
  JsonBuilder *json;
} Command;

static void
tell_absence (Command *self, const char *pattern, const char *reason)
{
  kiln_batch_complain (self->batch, KILN_EXIT_DRIVER, reason);
  if (self->json != NULL)
    kiln_run_json_add_absent (self->json, pattern, reason, self->setup);
}

static KilnDevice *
find_chosen_checker (Command *self, GPtrArray *inputs)
{
  g_autoptr (KilnDeviceChoice) choice = NULL;

  kiln_batch_discover (self->batch, inputs);
  choice =
      kiln_device_list_choose (kiln_engine_get_devices (self->batch->engine),
                               (const char *const *) self->batch->arguments->devices->pdata, NULL);
  for (guint i = 0; i < choice->devices->len; i++)
    if (kiln_device_is_oclgrind (choice->devices->pdata[i]))
      return choice->devices->pdata[i];
  return NULL;
}

/* This machine's Oclgrind, unless -d picks a host's. */
static KilnDevice *
find_checker (Command *self, GPtrArray *inputs)
{
  const KilnCliArguments *arguments = self->batch->arguments;
  KilnEngine *engine = self->batch->engine;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  KilnDevice *device;

  if (arguments->hosts->len > 0 && arguments->devices->len > 0 &&
      (device = find_chosen_checker (self, inputs)) != NULL)
    return device;

  if (arguments->hosts->len > 0)
    kiln_engine_discover_machine_async (engine, NULL, NULL, kiln_await_store, &result);
  else
    kiln_engine_discover_async (engine, (const char *[]){ CHECKER }, 1, NULL, kiln_await_store,
                                &result);
  kiln_engine_discover_finish (engine, kiln_await (&result), NULL);
  device = kiln_engine_find_checker (engine, &error);
  if (device == NULL)
    tell_absence (self, CHECKER, error->message);
  return device;
}

static void
show_progress (double fraction, gpointer unused)
{
  kiln_console_show_progress (_ ("Running on Oclgrind: %.0f%%"), fraction * 100);
}

/* One after the other, since devices that share a processor would spoil each other's times. */
static GPtrArray *
run_on_each (Command *self, GPtrArray *devices)
{
  GPtrArray *outcomes = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_run_outcome_free);
  KilnBatch *batch = self->batch;
  const KilnRun *reference = NULL;

  for (guint i = 0; i < devices->len; i++)
    {
      const KilnRunTarget target = { devices->pdata[i], self->cooked, self->input->options,
                                     batch->timeout };
      g_autoptr (GAsyncResult) result = NULL;
      KilnRun *run;

      kiln_engine_run_async (batch->engine, &target, self->setup,
                             batch->arguments->check ? KILN_RUN_FLAGS_CHECK : KILN_RUN_FLAGS_NONE,
                             show_progress, NULL, kiln_await_store, &result);
      run = kiln_engine_run_finish (batch->engine, kiln_await (&result));
      kiln_console_clear_progress ();
      g_ptr_array_add (outcomes, kiln_run_outcome_new (batch->engine, run, reference));
      if (reference == NULL && run->buffers->len > 0)
        reference = run;
    }
  return outcomes;
}

static void
report (Command *self, GPtrArray *outcomes)
{
  for (guint i = 0; i < outcomes->len; i++)
    {
      const KilnRunOutcome *outcome = outcomes->pdata[i];

      kiln_batch_worsen (self->batch, kiln_run_outcome_get_exit_status (outcome));
      if (outcome->status == KILN_RUN_REFUSED)
        kiln_batch_complain (
            self->batch, KILN_EXIT_USAGE,
            ((const KilnDiagnostic *) outcome->run->diagnostics->pdata[0])->message);
      if (self->json != NULL)
        kiln_run_json_add (self->json, outcome, self->setup);
    }

  if (self->json == NULL)
    kiln_run_outcome_print_all (outcomes, self->input->name, self->setup);
}

static void
run_program (Command *self, GPtrArray *inputs)
{
  g_autoptr (GPtrArray) devices = g_ptr_array_new ();
  g_autoptr (KilnDeviceChoice) choice = NULL;
  g_autoptr (GPtrArray) outcomes = NULL;
  KilnDevice *checker;

  if (!self->batch->arguments->check)
    {
      kiln_batch_discover (self->batch, inputs);
      choice = kiln_batch_choose_devices (self->batch, self->input);
      g_ptr_array_extend (devices, choice->devices, NULL, NULL);
    }
  else if ((checker = find_checker (self, inputs)) != NULL)
    g_ptr_array_add (devices, checker);

  outcomes = run_on_each (self, devices);
  report (self, outcomes);
  for (guint i = 0; choice != NULL && i < choice->missing->len; i++)
    {
      const KilnAbsence *absence = choice->missing->pdata[i];

      tell_absence (self, absence->pattern, absence->reason);
    }
  kiln_run_save_all (self->batch, outcomes, self->input);
}

static char *
describe_misuse (const KilnCliArguments *arguments)
{
  for (char **flag = (char **) arguments->saves->pdata; *flag != NULL; flag++)
    if (!kiln_run_save_is_valid (*flag))
      return g_strdup_printf (_ ("--save needs a parameter’s name, “=” and a file, not “%s”."),
                              *flag);
  return NULL;
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnBatch) batch = kiln_batch_new (arguments);
  g_autoptr (JsonBuilder) json = arguments->format == KILN_FORMAT_JSON ? kiln_json_begin () : NULL;
  g_autoptr (GPtrArray) inputs = kiln_batch_load_inputs (batch);
  const KilnInput *input = inputs->len > 0 ? inputs->pdata[0] : NULL;
  g_autoptr (KilnCooked) cooked = NULL;
  g_autoptr (KilnSetup) setup = NULL;
  g_autoptr (GError) error = NULL;

  if (inputs->len > 1)
    kiln_complain (_ ("A kernel is run under one profile at a time, so only the first is used."));
  if (json != NULL)
    kiln_json_begin_array (json, "runs");

  if (input != NULL && (setup = kiln_run_request_make_setup (arguments, input, &error)) != NULL &&
      (cooked = kiln_input_cook (input, batch->cooker, &error)) != NULL)
    run_program (&(Command){ batch, input, cooked, setup, json }, inputs);
  else if (error != NULL)
    kiln_batch_complain (batch, KILN_EXIT_USAGE, error->message);

  if (json != NULL)
    kiln_json_print (json_builder_end_array (json));
  return batch->status;
}

const KilnCommand kiln_command_run = {
  .name = "run",
  .operands = N_ ("[OPTION…] FILE"),
  .summary = N_ ("Run a kernel without a host program, or check it for bugs."),
  .details =
      N_ ("A VALUE is a number, a vector such as 1,2,3, zeros:N, fill:N:V, iota:N,\n"
          "random:N[:SEED], local:N, or @FILE (.npy, .csv, .png or raw). Sizes may use -D macros.\n"
          "With neither --global nor --arg, it runs on defaults and shows them.\n"
          "Example: clkiln run scale.cl --global 64 --arg in=iota:64 --arg out=zeros:64"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_BUILD | KILN_FLAGS_TIMEOUT | KILN_FLAGS_FORMAT |
           KILN_FLAGS_HOST | KILN_FLAGS_RUN,
  .min_operands = 1,
  .max_operands = 1,
  .describe_misuse = describe_misuse,
  .run = run,
};
