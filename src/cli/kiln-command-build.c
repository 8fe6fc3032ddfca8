#include "config.h"

#include <glib/gi18n.h>
#include <signal.h>

#include "kiln-await.h"
#include "kiln-command.h"
#include "kiln-console.h"
#include "kiln-engine.h"
#include "kiln-outcome.h"
#include "kiln-output-file.h"

/* A short limit on the build must not keep a healthy driver from loading. */
#define MIN_LOAD_TIMEOUT 5.0

typedef struct
{
  const KilnCliArguments *arguments;
  KilnEngine *engine;
  KilnCooker *cooker;
  JsonBuilder *json;      /* NULL for text */
  GHashTable *complaints; /* those that are made once, however many programs there are */
  KilnExit status;
} Batch;

static void
worsen (Batch *self, KilnExit status)
{
  self->status = MAX (self->status, status);
}

static void
complain (Batch *self, KilnExit status, const char *message)
{
  if (g_hash_table_add (self->complaints, g_strdup (message)))
    kiln_complain ("%s", message);
  worsen (self, status);
}

static gboolean
check_trust (Batch *self, const KilnInput *input)
{
  g_autofree char *message = NULL;

  if (input->untrusted == NULL || self->arguments->trust)
    return TRUE;

  message = g_strdup_printf (
      _ ("%s has options that Kiln does not know to be harmless: %s\n"
         "A driver may read or write files because of them. To send them, add --trust."),
      input->name, input->untrusted);
  complain (self, KILN_EXIT_USAGE, message);
  return FALSE;
}

static GPtrArray *
load_inputs (Batch *self)
{
  GPtrArray *inputs = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_input_free);
  guint n_standard_inputs = 0;

  for (char **file = (char **) self->arguments->operands->pdata; *file != NULL; file++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (GPtrArray) loaded = NULL;

      if (g_str_equal (*file, "-") && ++n_standard_inputs > 1)
        complain (self, KILN_EXIT_USAGE, _ ("Standard input can be read only once."));
      else if ((loaded = kiln_input_load (*file, self->arguments, self->cooker, &error)) == NULL)
        complain (self, KILN_EXIT_USAGE, error->message);

      for (guint i = 0; loaded != NULL && i < loaded->len;)
        if (check_trust (self, loaded->pdata[i]))
          g_ptr_array_add (inputs, g_ptr_array_steal_index (loaded, i));
        else
          i++;
    }
  return inputs;
}

static void
discover (Batch *self, GPtrArray *inputs)
{
  g_autoptr (GPtrArray) patterns = g_ptr_array_new ();
  g_autoptr (GAsyncResult) result = NULL;

  g_ptr_array_extend (patterns, self->arguments->devices, NULL, NULL);
  for (guint i = 0; self->arguments->devices->len == 0 && i < inputs->len; i++)
    {
      char **preferred = ((const KilnInput *) inputs->pdata[i])->preferred_devices;

      if (preferred == NULL || *preferred == NULL)
        g_ptr_array_add (patterns, NULL);
      for (; preferred != NULL && *preferred != NULL; preferred++)
        g_ptr_array_add (patterns, *preferred);
    }

  if (self->arguments->timeout > 0)
    kiln_engine_set_load_timeout (self->engine, MAX (self->arguments->timeout, MIN_LOAD_TIMEOUT));
  kiln_engine_discover_some_async (self->engine, (const char *const *) patterns->pdata,
                                   patterns->len, NULL, kiln_await_store, &result);
  kiln_engine_discover_finish (self->engine, kiln_await (&result), NULL);
}

static KilnDeviceChoice *
choose_devices (Batch *self, const KilnInput *input)
{
  KilnDeviceChoice *choice = kiln_device_list_choose (
      kiln_engine_get_devices (self->engine), (const char *const *) self->arguments->devices->pdata,
      (const char *const *) input->preferred_devices);

  for (guint i = 0; i < choice->skipped->len; i++)
    {
      const KilnAbsence *absence = choice->skipped->pdata[i];
      g_autofree char *message = g_strdup_printf (_ ("%s prefers a device that is absent. %s"),
                                                  input->name, absence->reason);

      complain (self, KILN_EXIT_OK, message);
    }
  for (guint i = 0; i < choice->missing->len; i++)
    complain (self, KILN_EXIT_DRIVER, ((const KilnAbsence *) choice->missing->pdata[i])->reason);
  return choice;
}

static GPtrArray *
build_side_by_side (Batch *self, const KilnInput *input, KilnCooked *cooked, GPtrArray *devices)
{
  const KilnCliArguments *arguments = self->arguments;
  GPtrArray *outcomes = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_outcome_free);
  g_autofree GAsyncResult **results = g_new0 (GAsyncResult *, devices->len);

  for (guint i = 0; i < devices->len; i++)
    kiln_engine_build_async (self->engine, devices->pdata[i], cooked, input->options,
                             arguments->no_cache ? KILN_BUILD_FLAGS_NO_CACHE
                                                 : KILN_BUILD_FLAGS_NONE,
                             arguments->timeout > 0 ? arguments->timeout : KILN_DEFAULT_TIMEOUT,
                             NULL, kiln_await_store, &results[i]);

  for (guint i = 0; i < devices->len; i++)
    {
      g_autoptr (GAsyncResult) result = kiln_await (&results[i]);
      KilnBuild *build = kiln_engine_build_finish (self->engine, result);

      if (build->cache_use == KILN_CACHE_DAMAGED)
        complain (self, KILN_EXIT_OK, build->cache_note);
      g_ptr_array_add (outcomes, kiln_outcome_new (input, build));
    }
  return outcomes;
}

static GAsyncResult *
await_fetch (Batch *self, GAsyncResult **slot)
{
  const char *damage = kiln_engine_get_fetch_damage (self->engine, kiln_await (slot));

  if (damage != NULL)
    complain (self, KILN_EXIT_OK, damage);
  return *slot;
}

static void
fetch_kernels (Batch *self, GPtrArray *outcomes)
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
save_binary (Batch *self, const KilnOutcome *outcome)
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
      complain (self, KILN_EXIT_DRIVER, error->message);
    }
  else if (!kiln_output_file_write (self->arguments->binary, binary, outcome->input,
                                    outcome->build->cooked, &error))
    complain (self, KILN_EXIT_USAGE, error->message);
}

static void
report (Batch *self, GPtrArray *outcomes)
{
  for (guint i = 0; i < outcomes->len; i++)
    {
      worsen (self, kiln_outcome_get_exit_status (outcomes->pdata[i]));
      if (self->json != NULL)
        kiln_outcome_add_to_json (outcomes->pdata[i], self->json);
    }

  if (self->json == NULL)
    {
      kiln_outcome_print_all (outcomes, self->arguments->verbose);
      kiln_console_flush ();
    }
}

static void
build_input (Batch *self, const KilnInput *input)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnCooked) cooked = kiln_input_cook (input, self->cooker, &error);
  g_autoptr (KilnDeviceChoice) choice = NULL;
  g_autoptr (GPtrArray) outcomes = NULL;

  if (cooked == NULL)
    {
      complain (self, KILN_EXIT_USAGE, error->message);
      return;
    }

  choice = choose_devices (self, input);
  if (self->arguments->binary != NULL && choice->devices->len > 1)
    {
      complain (self, KILN_EXIT_USAGE,
                _ ("--save-binary needs a single device. Choose one with -d."));
      return;
    }

  outcomes = build_side_by_side (self, input, cooked, choice->devices);
  fetch_kernels (self, outcomes);
  for (guint i = 0; i < choice->missing->len; i++)
    g_ptr_array_add (outcomes, kiln_outcome_new_absent (input, choice->missing->pdata[i]));

  report (self, outcomes);
  if (self->arguments->binary != NULL)
    save_binary (self, outcomes->pdata[0]);
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnEngine) engine = kiln_engine_new ();
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  g_autoptr (JsonBuilder) json = arguments->format == KILN_FORMAT_JSON ? kiln_json_begin () : NULL;
  g_autoptr (GHashTable) complaints = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Batch self = { arguments, engine, cooker, json, complaints };
  g_autoptr (GPtrArray) inputs = NULL;

  if (arguments->binary != NULL && (arguments->operands->len > 1 || arguments->profiles->len > 1 ||
                                    g_str_equal (arguments->binary, "-")))
    {
      kiln_complain (_ ("--save-binary needs a single program and profile, and a file to write."));
      return KILN_EXIT_USAGE;
    }

  /* A limit on the size of files must only lose the cache. */
  (void) signal (SIGXFSZ, SIG_IGN);
  inputs = load_inputs (&self);
  if (inputs->len > 0)
    discover (&self, inputs);

  if (json != NULL)
    kiln_json_begin_array (json, "builds");
  for (guint i = 0; i < inputs->len; i++)
    build_input (&self, inputs->pdata[i]);
  if (json != NULL)
    kiln_json_print (json_builder_end_array (json));

  kiln_await_workers (engine);
  return self.status;
}

const KilnCommand kiln_command_build = {
  .name = "build",
  .operands = N_ ("[OPTION…] FILE…"),
  .summary = N_ ("Build programs, and show their errors at the right lines."),
  .details = N_ ("Each FILE is a program: a source, a .kiln project, or - for standard input.\n"
                 "Example: clkiln build blur.cl -D RADIUS=4 -I include -d all"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_BUILD | KILN_FLAGS_TIMEOUT | KILN_FLAGS_BINARY |
           KILN_FLAGS_FORMAT | KILN_FLAGS_VERBOSE,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
