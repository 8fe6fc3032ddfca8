#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-run-devices.h"
#include "cli/commands/kiln-run-replay.h"
#include "cli/commands/kiln-run-request.h"
#include "cli/commands/kiln-run-save.h"
#include "cli/commands/kiln-run-suite.h"
#include "cli/output/kiln-run-json.h"
#include "cli/output/kiln-run-junit.h"
#include "cli/output/kiln-setup-summary.h"
#include "engine/processes/kiln-clock.h"
#include "workbench/runs/kiln-series.h"

typedef struct
{
  KilnBatch *batch;
  GPtrArray *suites;
  KilnRunReport report;
  gboolean names_setups;
} Command;

/* A Watch follows a series, to show its progress and to time its runs. */
typedef struct
{
  GAsyncResult *result; /* This comes first, so that kiln_await_store() finds it. */
  KilnDevice *device;
  gint64 start;
  GArray *seconds;
} Watch;

static void
on_started (KilnDevice *device, gpointer data)
{
  Watch *watch = data;

  watch->device = device;
  watch->start = g_get_monotonic_time ();
}

static void
on_progressed (double fraction, gpointer data)
{
  kiln_console_show_progress (_ ("Running on %s: %.0f%%"),
                              kiln_device_get_label (((Watch *) data)->device), fraction * 100);
}

static void
on_ran (KilnRun *run, gpointer data)
{
  Watch *watch = data;
  double seconds = kiln_seconds_since (watch->start);

  g_array_append_val (watch->seconds, seconds);
  kiln_console_clear_progress ();
}

/* Fills in the outcomes of @ran, which borrow from the result. */
static KilnConsensus *
run_series (KilnBatch *batch, const KilnSeries *series, KilnRunCase *ran)
{
  static const KilnSeriesObserver observer = { on_started, on_progressed, on_ran,
                                               kiln_batch_tell_lingering };
  g_autoptr (GArray) seconds = g_array_new (FALSE, FALSE, sizeof (double));
  Watch watch = { .seconds = seconds };
  KilnConsensus *consensus;

  kiln_series_run_async (series, batch->engine, &observer, NULL, kiln_await_store, &watch);
  consensus = kiln_series_run_finish (kiln_await (&watch.result), NULL);
  g_object_unref (watch.result);

  for (guint i = 0; i < consensus->runs->len; i++)
    g_ptr_array_add (ran->outcomes, kiln_run_outcome_new (batch->engine, &consensus->standings[i],
                                                          g_array_index (seconds, double, i)));
  return consensus;
}

/* Among several files, a title needs that of its file too. */
static char *
dup_full_title (const Command *self, const KilnRunCase *ran)
{
  return self->suites->len > 1 && !g_str_equal (ran->title, ran->input->name)
             /* Translators: the names of a set-up and of its project */
             ? g_strdup_printf (_ ("%s of %s"), ran->title, ran->input->name)
             : g_strdup (ran->title);
}

static void
tell_refusal (Command *self, const KilnRunCase *ran, const char *reason)
{
  g_autofree char *title = dup_full_title (self, ran);
  g_autofree char *message =
      self->names_setups ? g_strdup_printf ("%s: %s", title, reason) : g_strdup (reason);
  g_autofree char *advice = ran->obstacle == NULL && self->batch->arguments->saves->len == 0
                                ? kiln_run_save_dup_advice (ran->asked)
                                : NULL;

  kiln_batch_complain (self->batch, KILN_EXIT_USAGE, message);
  if (advice != NULL)
    kiln_batch_complain (self->batch, KILN_EXIT_USAGE, advice);
}

/* Returns whether the case has passed. */
static gboolean
tell_case (Command *self, const KilnRunCase *ran)
{
  gboolean has_passed = ran->absences->len == 0 && ran->obstacle == NULL;

  if (ran->obstacle != NULL)
    tell_refusal (self, ran, ran->obstacle);
  for (guint i = 0; i < ran->outcomes->len; i++)
    {
      const KilnRunOutcome *outcome = ran->outcomes->pdata[i];

      has_passed &= kiln_run_outcome_get_exit_status (outcome) == KILN_EXIT_OK;
      kiln_batch_worsen (self->batch, kiln_run_outcome_get_exit_status (outcome));
      if (outcome->standing->status == KILN_RUN_REFUSED)
        tell_refusal (self, ran, kiln_run_outcome_get_error (outcome));
    }

  kiln_run_report_add (&self->report, ran);
  return has_passed;
}

static void
add_to_summary (Command *self, const KilnRunCase *ran, gboolean has_passed)
{
  g_autofree char *title = dup_full_title (self, ran);

  kiln_setup_summary_add (&self->report.summary, title, has_passed);
}

/* A launch without recorded results is still judged by a check or by other devices, and a result
 * that is saved is the user's to judge. */
static void
hold_against_recording (const KilnCliArguments *arguments, const KilnRunCase *ran)
{
  for (guint i = 0; kiln_setup_is_recorded (ran->asked) && i < ran->outcomes->len; i++)
    {
      KilnRunOutcome *outcome = ran->outcomes->pdata[i];
      g_autofree char *message = NULL;
      KilnReplayOutcome replayed = kiln_replay_judge (outcome->run, ran->asked, &message);

      if (replayed != KILN_REPLAY_NOT_COMPARED ||
          !(arguments->check || arguments->saves->len > 0 || outcome->standing->allies->len > 0 ||
            outcome->standing->opponent != NULL))
        kiln_run_outcome_set_replayed (outcome, replayed, message);
    }
}

static void
tell_unreadable (Command *self, const char *file, const char *reason)
{
  g_autofree char *message = self->suites->len > 1 && strstr (reason, file) == NULL
                                 ? g_strdup_printf ("%s: %s", file, reason)
                                 : g_strdup (reason);

  kiln_batch_complain (self->batch, KILN_EXIT_USAGE, message);
  kiln_setup_summary_add_unreadable (&self->report.summary, file);
  if (self->report.junit != NULL)
    kiln_run_junit_add_error (self->report.junit, file, file, reason);
}

static void
announce (const Command *self, const KilnRunCase *ran)
{
  g_autofree char *title = dup_full_title (self, ran);

  if (!self->names_setups || !kiln_run_report_is_text (&self->report))
    return;

  kiln_print_styled (stdout, KILN_STYLE_BOLD, _ ("Set-up %s:"), title);
  kiln_print (stdout, "\n");
  kiln_console_flush ();
}

static KilnRunFlags
get_run_flags (const KilnCliArguments *arguments)
{
  return (arguments->check ? KILN_RUN_FLAGS_CHECK : 0) |
         (arguments->rates ? KILN_RUN_FLAGS_RATES : 0) |
         (arguments->no_cache ? KILN_RUN_FLAGS_FRESH_PEAKS : 0);
}

static void
run_and_save (Command *self, KilnRunCase *ran, KilnRunSources *sources, GPtrArray *devices)
{
  KilnBatch *batch = self->batch;
  const KilnSaving saving = { batch->arguments->saves, ran->input, ran->asked, sources };
  g_autoptr (KilnSetup) setup = kiln_saving_dup_setup (&saving);
  g_auto (GStrv) saved = kiln_run_save_dup_names (saving.flags);
  const KilnSeries series = {
    .devices = devices,
    .sources = sources,
    .timeout = batch->timeout,
    .setup = setup,
    .flags = get_run_flags (batch->arguments),
    .look = { .whole = saved, .history = kiln_program_name_history (ran->input->program) },
  };
  g_autoptr (KilnConsensus) consensus = run_series (batch, &series, ran);
  gboolean has_passed, is_saved;

  hold_against_recording (batch->arguments, ran);
  has_passed = tell_case (self, ran);

  /* A CI service that reads only the document must learn of a file that was not written. */
  is_saved = kiln_saving_carry_out (&saving, batch, kiln_consensus_get_best (consensus));
  add_to_summary (self, ran, has_passed && is_saved);
  if (self->report.junit != NULL && !is_saved)
    kiln_run_junit_add_error (self->report.junit, ran->input->name, "--save",
                              _ ("A result could not be saved."));
}

/* The devices are chosen only once there is something to run on them. */
static void
run_case (Command *self,
          const KilnSuite *suite,
          const KilnInput *input,
          const KilnSetup *asked,
          KilnRunDevices *devices)
{
  g_autofree char *title = kiln_suite_dup_title (suite, input, asked);
  g_autoptr (GPtrArray) outcomes =
      g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_run_outcome_free);
  g_autoptr (GPtrArray) none = g_ptr_array_new ();
  KilnRunCase ran = { input,    asked, title,
                      outcomes, none,  .shows_history = self->batch->arguments->history };
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnRunSources) sources =
      kiln_await_sources (input->program, self->batch->texts, asked, &error);
  const KilnDeviceChoice *choice;

  if (sources == NULL && asked->name == NULL)
    {
      tell_unreadable (self, suite->name, error->message);
      return;
    }

  announce (self, &ran);
  if (sources == NULL)
    {
      ran.obstacle = error->message;
      add_to_summary (self, &ran, tell_case (self, &ran));
      return;
    }

  choice = kiln_run_devices_choose (devices, input);
  ran.absences = choice->missing;
  run_and_save (self, &ran, sources, choice->devices);
}

static void
run_suite (Command *self, const KilnSuite *suite, KilnRunDevices *devices)
{
  if (suite->error != NULL)
    {
      tell_unreadable (self, suite->name, suite->error->message);
      return;
    }

  if (suite->setups->len + suite->n_left_out == 0)
    kiln_complain (_ ("%s has no set-ups, so nothing of it is run."), suite->name);
  for (guint i = 0; i < suite->inputs->len; i++)
    {
      const KilnInput *input = suite->inputs->pdata[i];

      if (kiln_suite_is_replay (suite, self->batch->arguments))
        kiln_suite_replay (suite, input, kiln_run_devices_choose (devices, input), &self->report);
      else
        for (guint j = 0; j < suite->setups->len; j++)
          run_case (self, suite, input, suite->setups->pdata[j], devices);
    }
}

/* Such a replay ends in a summary of its own. */
static gboolean
is_lone_replay (const Command *self)
{
  const KilnSuite *suite = self->suites->pdata[0];

  return self->suites->len == 1 && suite->error == NULL && suite->n_left_out == 0 &&
         kiln_suite_is_replay (suite, self->batch->arguments);
}

static gboolean
run_all (Command *self, GError **error)
{
  const KilnCliArguments *arguments = self->batch->arguments;
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();
  g_autoptr (KilnRunDevices) devices = kiln_run_devices_new (self->batch, inputs);
  gboolean has_names = FALSE;
  guint count = 0;

  for (guint i = 0; i < self->suites->len; i++)
    {
      const KilnSuite *suite = self->suites->pdata[i];

      self->report.summary.n_left_out += suite->error == NULL ? suite->n_left_out : 0;
      if (suite->error != NULL || suite->setups->len == 0)
        continue;
      g_ptr_array_add (inputs, suite->inputs->pdata[0]);
      count += suite->inputs->len * suite->setups->len;
      has_names |= ((const KilnSetup *) suite->setups->pdata[0])->name != NULL;
    }

  if (count > 1 && arguments->saves->len > 0)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                   _ ("--save needs a single set-up and profile, but this would run %u. Choose one "
                      "with --setup."),
                   count);
      return FALSE;
    }

  self->names_setups =
      count > 1 || self->suites->len > 1 || self->report.summary.n_left_out > 0 || has_names;
  for (guint i = 0; i < self->suites->len; i++)
    run_suite (self, self->suites->pdata[i], devices);
  if (self->names_setups && kiln_run_report_is_text (&self->report) && !is_lone_replay (self))
    kiln_setup_summary_print (&self->report.summary);
  return TRUE;
}

static char *
describe_misuse (const KilnCliArguments *arguments)
{
  if (arguments->check && arguments->rates)
    return g_strdup (_ ("--rates needs the time on a device, so it does not go with --check."));
  return kiln_run_save_describe_misuse (arguments->saves);
}

/* A flag that is wrong would be wrong for each project alike. */
static gboolean
check_flags (const KilnCliArguments *arguments, GError **error)
{
  g_autoptr (KilnSetup) setup = kiln_setup_new ();

  return kiln_run_request_apply (arguments, setup, error);
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnBatch) batch = kiln_batch_new (arguments);
  g_autoptr (JsonBuilder) json = arguments->format == KILN_FORMAT_JSON ? kiln_json_begin () : NULL;
  g_autoptr (KilnJunit) junit = arguments->format == KILN_FORMAT_JUNIT ? kiln_junit_new () : NULL;
  g_autoptr (GPtrArray) suites = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonBuilder) replays =
      json != NULL ? json_builder_begin_array (json_builder_new ()) : NULL;
  Command self = { batch, .report = { batch, .json = json, .replays = replays, .junit = junit } };

  kiln_engine_expect_runs (batch->engine);
  self.suites = suites = kiln_suites_load (batch);
  if (json != NULL)
    kiln_json_begin_array (json, "runs");
  if (!check_flags (arguments, &error) || !kiln_suites_check (suites, arguments, &error) ||
      !run_all (&self, &error))
    kiln_batch_complain (batch, KILN_EXIT_USAGE, error->message);

  if (json != NULL)
    {
      kiln_setup_summary_add_to_json (&self.report.summary, json_builder_end_array (json));
      json_builder_add_value (json_builder_set_member_name (json, "replays"),
                              json_builder_get_root (json_builder_end_array (replays)));
      kiln_json_print (json);
    }
  if (junit != NULL && error != NULL)
    kiln_run_junit_add_error (junit, "clkiln run", "clkiln run", error->message);
  if (junit != NULL)
    kiln_junit_print (junit);
  kiln_setup_summary_clear (&self.report.summary);
  return batch->status;
}

const KilnCommand kiln_command_run = {
  .name = "run",
  .operands = N_ ("[OPTION…] FILE|FOLDER…"),
  .summary = N_ ("Run and test kernels without a host program, or check them for bugs."),
  .details =
      N_ ("A VALUE is a number, a list such as 1,2,3, a struct such as {w=64, h=48}, zeros:N,\n"
          "fill:N:V, iota:N, random:N[:SEED], local:N, null, @FILE (.npy, .csv, .png or raw), or\n"
          "&NAME for a --buffer. Sizes may be arithmetic over macros.\n"
          "A project runs all of its set-ups, unless --setup, -k or --program chooses.\n"
          "A capture is replayed, and Kiln names the first launch whose output differs.\n"
          "A folder runs all the projects in and below it.\n"
          "With neither --global nor --arg, it runs on defaults and shows them.\n"
          "Example: clkiln run scale.cl --global 64 --arg in=iota:64 --arg out=zeros:64"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_BUILD | KILN_FLAGS_TIMEOUT | KILN_FLAGS_JUNIT |
           KILN_FLAGS_HOST | KILN_FLAGS_SETUP | KILN_FLAGS_TESTING | KILN_FLAGS_LAUNCH,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .describe_misuse = describe_misuse,
  .run = run,
};
