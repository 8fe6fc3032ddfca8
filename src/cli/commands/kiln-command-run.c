#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-batch.h"
#include "cli/commands/kiln-run-request.h"
#include "cli/commands/kiln-run-save.h"
#include "cli/output/kiln-run-json.h"
#include "cli/output/kiln-setup-summary.h"
#include "workbench/runs/kiln-run-verdict.h"
#include "workbench/runs/kiln-series.h"

#define CHECKER "oclgrind"

typedef struct
{
  KilnBatch *batch;
  JsonBuilder *json;
  GPtrArray *inputs; /* one for each profile */
  GPtrArray *setups;
  gboolean names_setups;
  KilnSetupSummary summary;

  GPtrArray *devices;
  GPtrArray *absences; /* the pattern and the reason of each device that is missing, in turn */
} Command;

static void
add_absence (Command *self, const char *pattern, const char *reason)
{
  kiln_batch_complain (self->batch, KILN_EXIT_DRIVER, reason);
  g_ptr_array_add (self->absences, g_strdup (pattern));
  g_ptr_array_add (self->absences, g_strdup (reason));
}

static KilnDevice *
find_chosen_checker (Command *self)
{
  g_autoptr (KilnDeviceChoice) choice = NULL;

  kiln_batch_discover (self->batch, self->inputs);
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
find_checker (Command *self)
{
  const KilnCliArguments *arguments = self->batch->arguments;
  KilnEngine *engine = self->batch->engine;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  KilnDevice *device;

  if (arguments->hosts->len > 0 && arguments->devices->len > 0 &&
      (device = find_chosen_checker (self)) != NULL)
    return device;

  if (arguments->hosts->len > 0)
    kiln_engine_discover_machine_async (engine, NULL, NULL, kiln_await_store, &result);
  else
    kiln_engine_discover_async (engine, (const char *[]){ CHECKER }, 1, NULL, kiln_await_store,
                                &result);
  kiln_engine_discover_finish (engine, kiln_await (&result), NULL);
  device = kiln_engine_find_checker (engine, &error);
  if (device == NULL)
    add_absence (self, CHECKER, error->message);
  return device;
}

static void
show_progress (double fraction, gpointer unused)
{
  kiln_console_show_progress (_ ("Running on Oclgrind: %.0f%%"), fraction * 100);
}

static void
clear_progress (KilnRun *run, gpointer unused)
{
  kiln_console_clear_progress ();
}

static void
choose_devices (Command *self)
{
  g_autoptr (KilnDeviceChoice) choice = NULL;
  KilnDevice *checker;

  if (self->batch->arguments->check)
    {
      if ((checker = find_checker (self)) != NULL)
        g_ptr_array_add (self->devices, checker);
      return;
    }

  kiln_batch_discover (self->batch, self->inputs);
  choice = kiln_batch_choose_devices (self->batch, self->inputs->pdata[0]);
  g_ptr_array_extend (self->devices, choice->devices, NULL, NULL);
  for (guint i = 0; i < choice->missing->len; i++)
    {
      const KilnAbsence *absence = choice->missing->pdata[i];

      add_absence (self, absence->pattern, absence->reason);
    }
}

static KilnConsensus *
run_series (Command *self, const KilnInput *input, KilnCooked *cooked, const KilnSetup *setup)
{
  static const KilnSeriesObserver observer = { .progressed = show_progress, .ran = clear_progress };
  const KilnSeries series = {
    .devices = self->devices,
    .cooked = cooked,
    .options = input->options,
    .timeout = self->batch->timeout,
    .setup = setup,
    .flags = self->batch->arguments->check ? KILN_RUN_FLAGS_CHECK : KILN_RUN_FLAGS_NONE,
  };
  g_autoptr (GAsyncResult) result = NULL;

  kiln_series_run_async (&series, self->batch->engine, &observer, NULL, kiln_await_store, &result);
  return kiln_series_run_finish (kiln_await (&result), NULL);
}

/* "Small", or "Small (Release)" if there are several profiles. */
static char *
dup_title (Command *self, const KilnInput *input, const KilnSetup *setup)
{
  const char *name = setup->name != NULL     ? setup->name
                     : setup->kernel != NULL ? setup->kernel
                                             : input->name;

  return self->inputs->len > 1 ? g_strdup_printf ("%s (%s)", name, input->profile)
                               : g_strdup (name);
}

static void
tell_refusal (Command *self, const KilnRun *run, const char *title)
{
  const char *reason = ((const KilnDiagnostic *) run->diagnostics->pdata[0])->message;
  g_autofree char *message = g_strdup_printf ("%s: %s", title, reason);

  kiln_batch_complain (self->batch, KILN_EXIT_USAGE, self->names_setups ? message : reason);
}

static void
run_setup (Command *self, const KilnInput *input, KilnCooked *cooked, const KilnSetup *setup)
{
  g_autofree char *title = dup_title (self, input, setup);
  g_autoptr (KilnConsensus) consensus = NULL;
  g_autoptr (GPtrArray) outcomes =
      g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_run_outcome_free);
  gboolean has_passed = self->absences->len == 0;

  if (self->names_setups && self->json == NULL)
    {
      kiln_print_styled (stdout, KILN_STYLE_BOLD, _ ("Set-up %s:"), title);
      kiln_print (stdout, "\n");
      kiln_console_flush ();
    }

  consensus = run_series (self, input, cooked, setup);
  for (guint i = 0; i < consensus->runs->len; i++)
    {
      KilnRunOutcome *outcome =
          kiln_run_outcome_new (self->batch->engine, &consensus->standings[i]);

      g_ptr_array_add (outcomes, outcome);
      has_passed &= kiln_verdict_is_pass (kiln_standing_get_verdict (outcome->standing));
      kiln_batch_worsen (self->batch, kiln_run_outcome_get_exit_status (outcome));
      if (outcome->standing->status == KILN_RUN_REFUSED)
        tell_refusal (self, outcome->run, title);
      if (self->json != NULL)
        kiln_run_json_add (self->json, outcome, input, setup);
    }

  if (self->json == NULL)
    kiln_run_outcome_print_all (outcomes, input->name, setup);
  for (guint i = 0; self->json != NULL && i < self->absences->len; i += 2)
    kiln_run_json_add_absent (self->json, self->absences->pdata[i], self->absences->pdata[i + 1],
                              input, setup);
  kiln_setup_summary_add (&self->summary, title, has_passed);
  kiln_run_save_all (self->batch, kiln_consensus_get_best (consensus), input);
}

static gboolean
run_all (Command *self, GError **error)
{
  const KilnCliArguments *arguments = self->batch->arguments;
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func (g_object_unref);
  guint count = self->inputs->len * self->setups->len;

  if (count > 1 && arguments->saves->len > 0)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                   _ ("--save needs a single set-up and profile, but this would run %u. Choose one "
                      "with --setup."),
                   count);
      return FALSE;
    }

  for (guint i = 0; i < self->inputs->len; i++)
    {
      KilnCooked *cooked = kiln_input_cook (self->inputs->pdata[i], error);

      if (cooked == NULL)
        return FALSE;
      g_ptr_array_add (sources, cooked);
    }

  self->names_setups = count > 1 || self->summary.n_left_out > 0 ||
                       ((const KilnSetup *) self->setups->pdata[0])->name != NULL;
  choose_devices (self);
  for (guint i = 0; i < self->inputs->len; i++)
    for (guint j = 0; j < self->setups->len; j++)
      run_setup (self, self->inputs->pdata[i], sources->pdata[i], self->setups->pdata[j]);

  if (self->names_setups && self->json == NULL)
    kiln_setup_summary_print (&self->summary);
  return TRUE;
}

static char *
describe_misuse (const KilnCliArguments *arguments)
{
  return kiln_run_save_describe_misuse (arguments->saves);
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnBatch) batch = kiln_batch_new (arguments);
  g_autoptr (JsonBuilder) json = arguments->format == KILN_FORMAT_JSON ? kiln_json_begin () : NULL;
  g_autoptr (GPtrArray) inputs = kiln_batch_load_inputs (batch);
  g_autoptr (GPtrArray) devices = g_ptr_array_new ();
  g_autoptr (GPtrArray) absences = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) setups = NULL;
  g_autoptr (GError) error = NULL;
  Command self = { batch, json, inputs, .devices = devices, .absences = absences };

  if (json != NULL)
    kiln_json_begin_array (json, "runs");
  if (inputs->len > 0)
    self.setups = setups = kiln_run_request_list_setups (arguments, inputs->pdata[0],
                                                         &self.summary.n_left_out, &error);
  if ((setups == NULL || !run_all (&self, &error)) && error != NULL)
    kiln_batch_complain (batch, KILN_EXIT_USAGE, error->message);

  if (json != NULL)
    {
      kiln_setup_summary_add_to_json (&self.summary, json_builder_end_array (json));
      kiln_json_print (json);
    }
  kiln_setup_summary_clear (&self.summary);
  return batch->status;
}

const KilnCommand kiln_command_run = {
  .name = "run",
  .operands = N_ ("[OPTION…] FILE"),
  .summary = N_ ("Run a kernel without a host program, or check it for bugs."),
  .details =
      N_ ("A VALUE is a number, a vector such as 1,2,3, zeros:N, fill:N:V, iota:N,\n"
          "random:N[:SEED], local:N, or @FILE (.npy, .csv, .png or raw). Sizes may use -D macros.\n"
          "A project runs all of its set-ups, unless --setup or -k chooses.\n"
          "With neither --global nor --arg, it runs on defaults and shows them.\n"
          "Example: clkiln run scale.cl --global 64 --arg in=iota:64 --arg out=zeros:64"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_BUILD | KILN_FLAGS_TIMEOUT | KILN_FLAGS_FORMAT |
           KILN_FLAGS_HOST | KILN_FLAGS_RUN | KILN_FLAGS_LAUNCH,
  .min_operands = 1,
  .max_operands = 1,
  .describe_misuse = describe_misuse,
  .run = run,
};
