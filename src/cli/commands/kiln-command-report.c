#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-bundle-delivery.h"
#include "cli/commands/kiln-outside-files.h"
#include "cli/commands/kiln-round.h"
#include "cli/output/kiln-recorded-build.h"
#include "core/kiln-error.h"
#include "core/kiln-shell.h"
#include "engine/report/kiln-reporter.h"
#include "engine/report/kiln-run-reporter.h"
#include "workbench/runs/kiln-series.h"

static KilnReport *
report_builds (KilnBatch *self, GPtrArray *builds, KilnCooked *cooked, const KilnOptions *options)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  KilnReport *report;

  kiln_report_prepare_async (self->engine, builds, options, self->arguments->allow_outside, NULL,
                             NULL, kiln_await_store, &result);
  report = kiln_report_prepare_finish (kiln_await (&result), &error);
  kiln_console_clear_progress ();
  if (report != NULL)
    return report;

  kiln_outside_files_print (stderr, kiln_outside_files_choose (cooked, self->arguments));
  kiln_batch_complain (self,
                       g_error_matches (error, KILN_ERROR, KILN_ERROR_NO_DEVICE) ? KILN_EXIT_DRIVER
                                                                                 : KILN_EXIT_SOURCE,
                       error->message);
  return NULL;
}

/* A report on a good build is seldom what is meant where something else may fail. */
static void
point_to_other_failures (const KilnInput *input)
{
  g_auto (GStrv) setups = kiln_project_dup_setups (kiln_program_get_setups (input->program));
  g_autofree char *names = kiln_setup_names_join ((const char *const *) setups);
  g_autofree char *file = kiln_shell_quote (input->name);

  kiln_recorded_build_print (stderr, input);
  if (*setups != NULL)
    kiln_print (stderr,
                _ ("This report is about the build alone, and no set-up was run.\n"
                   "To report on a run, add --setup with one of these: %s\n"
                   "To see which of them go wrong: clkiln run %s\n"),
                names, file);
}

static KilnReport *
build_and_report (KilnBatch *self)
{
  g_autoptr (GPtrArray) inputs = kiln_batch_load_inputs (self);
  const KilnInput *input = inputs->len > 0 ? inputs->pdata[0] : NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnCooked) cooked = NULL;
  g_autoptr (KilnDeviceChoice) choice = NULL;
  g_autoptr (GPtrArray) results = NULL;
  g_autoptr (GPtrArray) builds = NULL;
  KilnReport *report;

  if (input == NULL)
    return NULL;

  kiln_batch_discover (self, inputs);
  if ((cooked = kiln_input_cook (input, &error)) == NULL)
    {
      kiln_batch_complain (self, KILN_EXIT_USAGE, error->message);
      return NULL;
    }

  choice = kiln_batch_choose_devices (self, input);
  if (choice->missing->len > 0)
    return NULL;

  self->flags |= KILN_BUILD_FLAGS_NO_CACHE;
  results = kiln_round_await (self, input, kiln_outside_files_choose (cooked, self->arguments),
                              choice->devices, KILN_ROUND_BUILDS_ONLY);
  builds = kiln_results_list_builds (results);
  report = report_builds (self, builds, cooked, input->options);
  if (report != NULL && report->status == KILN_BUILD_OK)
    point_to_other_failures (input);
  return report;
}

/* Returns a build that has failed, unless a launch has gone wrong too. */
static KilnBuild *
find_failed_build (const KilnConsensus *consensus)
{
  KilnBuild *failed = NULL;

  for (guint i = 0; i < consensus->runs->len; i++)
    {
      const KilnRun *run = consensus->runs->pdata[i];

      if (kiln_run_is_worth_a_report (run) || consensus->standings[i].opponent != NULL)
        return NULL;
      if (failed == NULL && run->build != NULL && run->build->status != KILN_BUILD_OK)
        failed = run->build;
    }
  return failed;
}

static KilnReport *
report_failed_build (KilnBatch *self,
                     const KilnRunSources *sources,
                     GPtrArray *runs,
                     KilnCooked *cooked)
{
  g_autoptr (GPtrArray) builds = g_ptr_array_new ();
  const KilnOptions *options = sources->options;

  for (guint i = 0; i < sources->others->len; i++)
    if (g_array_index (sources->others, KilnRunSource, i).cooked == cooked)
      options = g_array_index (sources->others, KilnRunSource, i).options;
  for (guint i = 0; i < runs->len; i++)
    {
      KilnBuild *build = ((KilnRun *) runs->pdata[i])->build;

      if (build != NULL && build->cooked == cooked)
        g_ptr_array_add (builds, build);
    }
  return report_builds (self, builds, cooked, options);
}

static KilnReport *
report_runs (KilnBatch *self, const KilnOneLaunch *launch, GPtrArray *runs)
{
  g_autoptr (KilnSharedRun) shared = kiln_one_launch_share (launch, self);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GError) error = NULL;
  KilnReport *report;

  kiln_run_report_prepare_async (self->engine, shared, runs, NULL, NULL, kiln_await_store, &result);
  if ((report = kiln_run_report_prepare_finish (kiln_await (&result), &error)) == NULL)
    kiln_shared_run_complain (shared, self, error);
  return report;
}

static void
on_started (KilnDevice *device, gpointer result)
{
  kiln_console_show_progress (_ ("Running on %s…"), kiln_device_get_label (device));
}

static KilnReport *
run_and_report (KilnBatch *self)
{
  g_autoptr (KilnOneLaunch) launch = NULL;
  g_autoptr (KilnDeviceChoice) choice = NULL;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (KilnConsensus) consensus = NULL;
  const KilnBuild *failed;

  kiln_engine_expect_runs (self->engine);
  if ((launch = kiln_one_launch_load (self)) == NULL)
    return NULL;

  kiln_batch_discover (self, launch->inputs);
  choice = kiln_batch_choose_runners (self, launch->input);
  if (choice->missing->len > 0)
    return NULL;

  kiln_series_run_async (
      &(KilnSeries){ choice->devices, launch->sources, self->timeout, launch->setup }, self->engine,
      &(KilnSeriesObserver){ on_started }, NULL, kiln_await_store, &result);
  consensus = kiln_series_run_finish (kiln_await (&result), NULL);
  kiln_console_clear_progress ();
  if ((failed = find_failed_build (consensus)) != NULL)
    return report_failed_build (self, launch->sources, consensus->runs, failed->cooked);
  return report_runs (self, launch, consensus->runs);
}

static KilnExit
deliver (const KilnReport *report, const KilnCliArguments *arguments)
{
  g_autoptr (JsonBuilder) json = arguments->format == KILN_FORMAT_JSON ? kiln_json_begin () : NULL;
  KilnExit status;

  if (json != NULL)
    {
      kiln_json_add_device (json, report->device);
      kiln_json_add_string (json, "status", kiln_build_status_to_string (report->status));
      kiln_json_add_string (json, "stage", kiln_stage_to_string (report->stage));
      kiln_json_add_string (
          json, "verdict",
          report->stage == KILN_STAGE_LAUNCH ? kiln_run_status_to_string (report->verdict) : NULL);
      kiln_json_add_string (json, "redaction", kiln_survival_to_string (report->survival));
    }

  status = kiln_bundle_deliver (report->bundle, arguments, json);
  if (status == KILN_EXIT_OK && json == NULL && !arguments->dry_run)
    kiln_print (stdout, _ ("Wrote the report to “%s”.\n"), arguments->output);
  return status;
}

static char *
describe_misuse (const KilnCliArguments *arguments)
{
  return kiln_bundle_describe_misuse (arguments,
                                      _ ("A report needs a folder to go into. Name one with -o."));
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnBatch) self = kiln_batch_new (arguments);
  g_autoptr (KilnReport) report =
      arguments->has_launch ? run_and_report (self) : build_and_report (self);

  return report != NULL ? deliver (report, arguments) : self->status;
}

const KilnCommand kiln_command_report = {
  .name = "report",
  .operands = N_ ("[OPTION…] FILE -o FOLDER"),
  .summary = N_ ("Write a folder that shows a failure to somebody else."),
  .details =
      N_ ("It holds the cooked source, the options, the log, the device’s details, a report.md,\n"
          "a project and repro.c. Of several devices, it is about the one with the worst result.\n"
          "With --setup or the flags of a launch, it runs that and reports on the run.\n"
          "Example: clkiln report blur.cl -d clover -o blur-report"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_SETUP | KILN_FLAGS_LAUNCH | KILN_FLAGS_BUILD |
           KILN_FLAGS_TIMEOUT | KILN_FLAGS_HOST | KILN_FLAGS_OUTPUT | KILN_FLAGS_REPORT |
           KILN_FLAGS_FORMAT,
  .min_operands = 1,
  .max_operands = 1,
  .describe_misuse = describe_misuse,
  .run = run,
};
