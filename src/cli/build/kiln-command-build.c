#include "config.h"

#include <glib/gi18n.h>

#include "kiln-await.h"
#include "kiln-batch.h"
#include "kiln-console.h"
#include "kiln-outcome.h"
#include "kiln-output-file.h"

static GPtrArray *
build_side_by_side (KilnBatch *self, const KilnInput *input, KilnCooked *cooked, GPtrArray *devices)
{

  GPtrArray *outcomes = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_outcome_free);
  g_autofree GAsyncResult **results = g_new0 (GAsyncResult *, devices->len);

  for (guint i = 0; i < devices->len; i++)
    kiln_engine_build_async (self->engine, devices->pdata[i], cooked, input->options, self->flags,
                             self->timeout, NULL, kiln_await_store, &results[i]);

  for (guint i = 0; i < devices->len; i++)
    {
      g_autoptr (GAsyncResult) result = kiln_await (&results[i]);
      KilnBuild *build = kiln_engine_build_finish (self->engine, result);

      if (build->cache_use == KILN_CACHE_DAMAGED)
        kiln_batch_complain (self, KILN_EXIT_OK, build->cache_note);
      g_ptr_array_add (outcomes, kiln_outcome_new (input, build));
    }
  return outcomes;
}

static GAsyncResult *
await_fetch (KilnBatch *self, GAsyncResult **slot)
{
  const char *damage = kiln_engine_get_fetch_damage (self->engine, kiln_await (slot));

  if (damage != NULL)
    kiln_batch_complain (self, KILN_EXIT_OK, damage);
  return *slot;
}

static void
fetch_kernels (KilnBatch *self, GPtrArray *outcomes)
{
  g_autofree GAsyncResult **results = g_new0 (GAsyncResult *, outcomes->len);

  for (guint i = 0; i < outcomes->len; i++)
    {
      KilnBuild *build = ((KilnOutcome *) outcomes->pdata[i])->build;

      if (build->status == KILN_BUILD_OK && self->arguments->verbose)
        kiln_engine_fetch_kernel_details_async (self->engine, build, NULL, kiln_await_store,
                                                &results[i]);
      else if (build->status == KILN_BUILD_OK)
        kiln_engine_fetch_kernels_async (self->engine, build, NULL, kiln_await_store, &results[i]);
    }

  for (guint i = 0; i < outcomes->len; i++)
    {
      KilnOutcome *outcome = outcomes->pdata[i];
      g_autoptr (GAsyncResult) result = NULL;
      g_autoptr (GError) error = NULL;

      if (outcome->build->status != KILN_BUILD_OK)
        continue;

      result = await_fetch (self, &results[i]);
      outcome->kernels = kiln_engine_fetch_kernels_finish (self->engine, result, &error);
      g_ptr_array_extend_and_steal (
          outcome->diagnostics, kiln_kernel_check_list (outcome->kernels, error, outcome->build));
    }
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
                                    outcome->build->cooked, &error))
    kiln_batch_complain (self, KILN_EXIT_USAGE, error->message);
}

static void
report (KilnBatch *self, GPtrArray *outcomes, JsonBuilder *json)
{
  for (guint i = 0; i < outcomes->len; i++)
    {
      kiln_batch_worsen (self, kiln_outcome_get_exit_status (outcomes->pdata[i]));
      if (json != NULL)
        kiln_outcome_add_to_json (outcomes->pdata[i], json);
    }

  if (json == NULL)
    {
      kiln_outcome_print_all (outcomes, self->arguments->verbose);
      kiln_console_flush ();
    }
}

static void
build_input (KilnBatch *self, const KilnInput *input, JsonBuilder *json)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnCooked) cooked = kiln_input_cook (input, self->cooker, &error);
  g_autoptr (KilnDeviceChoice) choice = NULL;
  g_autoptr (GPtrArray) outcomes = NULL;

  if (cooked == NULL)
    {
      kiln_batch_complain (self, KILN_EXIT_USAGE, error->message);
      return;
    }

  choice = kiln_batch_choose_devices (self, input);
  if (self->arguments->binary != NULL && choice->devices->len > 1)
    {
      kiln_batch_complain (self, KILN_EXIT_USAGE,
                           _ ("--save-binary needs a single device. Choose one with -d."));
      return;
    }

  outcomes = build_side_by_side (self, input, cooked, choice->devices);
  fetch_kernels (self, outcomes);
  for (guint i = 0; i < choice->missing->len; i++)
    g_ptr_array_add (outcomes, kiln_outcome_new_absent (input, choice->missing->pdata[i]));

  report (self, outcomes, json);
  if (self->arguments->binary != NULL)
    save_binary (self, outcomes->pdata[0]);
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnBatch) self = kiln_batch_new (arguments);
  g_autoptr (JsonBuilder) json = arguments->format == KILN_FORMAT_JSON ? kiln_json_begin () : NULL;
  g_autoptr (GPtrArray) inputs = NULL;

  if (arguments->binary != NULL && (arguments->operands->len > 1 || arguments->profiles->len > 1 ||
                                    g_str_equal (arguments->binary, "-")))
    {
      kiln_complain (_ ("--save-binary needs a single program and profile, and a file to write."));
      return KILN_EXIT_USAGE;
    }

  inputs = kiln_batch_load_inputs (self);
  if (inputs->len > 0)
    kiln_batch_discover (self, inputs);

  if (json != NULL)
    kiln_json_begin_array (json, "builds");
  for (guint i = 0; i < inputs->len; i++)
    build_input (self, inputs->pdata[i], json);
  if (json != NULL)
    kiln_json_print (json_builder_end_array (json));

  return self->status;
}

const KilnCommand kiln_command_build = {
  .name = "build",
  .operands = N_ ("[OPTION…] FILE…"),
  .summary = N_ ("Build programs, and show their errors at the right lines."),
  .details = N_ ("Each FILE is a program: a source, a .kiln project, or - for standard input.\n"
                 "Example: clkiln build blur.cl -D RADIUS=4 -I include -d all"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_BUILD | KILN_FLAGS_TIMEOUT | KILN_FLAGS_BINARY |
           KILN_FLAGS_FORMAT | KILN_FLAGS_VERBOSE | KILN_FLAGS_HOST,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
