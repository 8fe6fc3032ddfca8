#include "config.h"

#include "engine/report/kiln-run-reporter.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "engine/devices/kiln-device-private.h"
#include "engine/kiln-engine-private.h"
#include "engine/processes/kiln-task.h"
#include "engine/report/kiln-report-environment.h"
#include "engine/report/kiln-run-report-private.h"
#include "engine/run/kiln-run-job.h"
#include "engine/run/kiln-run-private.h"

typedef struct
{
  KilnEngine *engine;
  KilnSharedRun *run;
  GPtrArray *runs;
  KilnDevice *device;
  GStrv environment;
  GCancellable *cancellable;
} Reporter;

static void
reporter_free (gpointer data)
{
  Reporter *self = data;

  kiln_shared_run_unref (self->run);
  g_ptr_array_unref (self->runs);
  g_clear_object (&self->device);
  g_strfreev (self->environment);
  g_free (self);
}

static KilnRun *
run_again (const Reporter *self, const KilnSharedRun *shared, KilnDevice *device)
{
  KilnRunTarget target = kiln_shared_run_get_target (shared, device);
  KilnRun *run = kiln_run_new (device);

  target.look.whole_size = self->runs->len > 1 ? G_MAXUINT64 : 0;
  kiln_run_job_run (run, &target, shared->setup, kiln_engine_get_pool (self->engine),
                    kiln_run_ignore_progress, NULL, self->cancellable);
  return run;
}

static void
screen_runs (const Reporter *self)
{
  for (guint i = 0; self->run->is_screened && i < self->runs->len; i++)
    {
      g_autoptr (KilnRun) old = self->runs->pdata[i];

      self->runs->pdata[i] = run_again (self, self->run, old->device);
    }
}

/* A run that was never launched has no rank. */
static guint
rank (const KilnRun *run, KilnRunStatus status)
{
  static const guint ranks[KILN_RUN_CANCELLED + 1] = {
    [KILN_RUN_CRASHED] = 6, [KILN_RUN_TIMEOUT] = 5, [KILN_RUN_FAULTY] = 4,
    [KILN_RUN_WRONG] = 3,   [KILN_RUN_SLOW] = 2,    [KILN_RUN_OK] = 1,
  };

  return run->signature != NULL && run->steps->len > 0 ? ranks[status] : 0;
}

gboolean
kiln_run_is_worth_a_report (const KilnRun *run)
{
  return rank (run, run->status) > 1;
}

static const KilnStanding *
choose_subject (const KilnConsensus *consensus, KilnDevice *device)
{
  const KilnStanding *best = consensus->standings;

  for (const KilnStanding *other = best; other < consensus->standings + consensus->runs->len;
       other++)
    if (device != NULL ? other->run->device == device
                       : rank (other->run, other->status) > rank (best->run, best->status))
      best = other;
  return best;
}

/* A run that is wrong only beside others is the same if it still agrees with itself. */
static KilnSurvival
judge_survival (const KilnStanding *subject, const KilnRun *retry)
{
  g_autoptr (GPtrArray) both = g_ptr_array_new ();
  g_autoptr (KilnConsensus) consensus = NULL;

  if (retry == NULL)
    return KILN_SURVIVAL_UNTOUCHED;
  if (retry->status == KILN_RUN_UNAVAILABLE || retry->status == KILN_RUN_CANCELLED)
    return KILN_SURVIVAL_UNKNOWN;
  if (retry->status != subject->run->status || rank (retry, retry->status) == 0)
    return KILN_SURVIVAL_LOST;
  if (subject->opponent == NULL)
    return KILN_SURVIVAL_SURVIVED;

  g_ptr_array_add (both, (gpointer) subject->run);
  g_ptr_array_add (both, (gpointer) retry);
  consensus = kiln_consensus_new (both);
  return consensus->standings[0].opponent == NULL ? KILN_SURVIVAL_SURVIVED : KILN_SURVIVAL_LOST;
}

static char *
dup_note (KilnSurvival survival)
{
  static const char *const effects[] = {
    [KILN_SURVIVAL_UNTOUCHED] = N_ ("The source and the options did not hold that path."),
    [KILN_SURVIVAL_SURVIVED] = N_ ("The changed text runs with the same verdict."),
    [KILN_SURVIVAL_LOST] =
        N_ ("The changed text gives another result, and so will the host program and the project."),
    [KILN_SURVIVAL_UNKNOWN] =
        N_ ("The changed text could not be run again, so its result is not known."),
  };

  return kiln_redaction_dup_note (_ (effects[survival]));
}

/* The host program sets only what can act once it has started, and is the same on any machine. */
static GStrv
dup_settable (GStrv environment, const KilnRedactor *redactor)
{
  g_autoptr (GStrvBuilder) settable = g_strv_builder_new ();

  for (char **item = environment; item != NULL && *item != NULL; item++)
    {
      g_autofree char *redacted = kiln_redact (redactor, *item);

      if (!g_str_has_prefix (*item, "LD_") && g_str_equal (redacted, *item))
        g_strv_builder_add (settable, *item);
    }
  return g_strv_builder_end (settable);
}

static gboolean
fill_bundle (const KilnRunEvidence *evidence, GError **error)
{
  KilnReport *report = evidence->report;
  KilnBundle *bundle = report->bundle;
  const KilnRun *run = evidence->subject->run;

  kiln_take_string (&bundle->headline, kiln_run_report_make_headline (evidence));
  if (!kiln_run_report_add_project (evidence, error))
    return FALSE;

  if (*run->build->log != '\0')
    kiln_report_add_text (bundle, evidence->redactor, KILN_REPORT_LOG, _ ("The build log"),
                          g_strdup (run->build->log));
  kiln_report_add_driver_files (report, evidence->redactor, run->output, run->backtrace,
                                evidence->environment);
  if (report->survival != KILN_SURVIVAL_UNTOUCHED || kiln_report_has_stand_in (bundle))
    bundle->note = dup_note (report->survival);
  bundle->note_is_warning = report->survival > KILN_SURVIVAL_SURVIVED;

  kiln_report_add_text (bundle, evidence->redactor, KILN_REPORT_PAGE,
                        _ ("To paste into a bug tracker"), kiln_run_report_make_page (evidence));
  kiln_bundle_promote (bundle);
  return TRUE;
}

static KilnReport *
new_report (const KilnRunEvidence *evidence)
{
  KilnRunStatus verdict = evidence->subject->status;
  KilnReport *report = kiln_report_new_empty (evidence->subject->run->device);

  report->stage = KILN_STAGE_LAUNCH;
  report->status = verdict == KILN_RUN_OK        ? KILN_BUILD_OK
                   : verdict == KILN_RUN_CRASHED ? KILN_BUILD_CRASHED
                   : verdict == KILN_RUN_TIMEOUT ? KILN_BUILD_TIMEOUT
                                                 : KILN_BUILD_FAILED;
  report->verdict = verdict;
  report->survival = judge_survival (evidence->subject, evidence->retry);
  report->bundle = kiln_bundle_ref (evidence->export->bundle);
  return report;
}

static KilnReport *
compose (const Reporter *self, KilnRunEvidence *evidence, GError **error)
{
  KilnDevice *device = evidence->subject->run->device;
  gboolean has_changed;
  g_autoptr (KilnSharedRun) redacted =
      kiln_shared_run_dup_redacted (self->run, evidence->redactor, &has_changed);
  g_autoptr (KilnRun) retry = has_changed ? run_again (self, redacted, device) : NULL;
  g_autofree char *library =
      kiln_redact (evidence->redactor, kiln_device_get_driver (device)->library);
  g_auto (GStrv) settable = dup_settable (evidence->environment, evidence->redactor);
  g_autoptr (KilnReport) report = NULL;
  g_auto (KilnExport) export = {
    self->engine,
    self->run,
    redacted,
    device,
    kiln_script_language_find ("c"),
    evidence->subject->opponent,
    (const char *const *) settable,
    library != NULL && g_path_is_absolute (library) ? library : NULL,
  };

  if (!kiln_export_make (&export, self->cancellable, error))
    return NULL;

  evidence->export = &export;
  evidence->retry = retry;
  evidence->report = report = new_report (evidence);
  return fill_bundle (evidence, error) ? g_steal_pointer (&report) : NULL;
}

static KilnReport *
prepare (const Reporter *self, GError **error)
{
  g_autoptr (KilnRedactor) redactor = kiln_redactor_new (g_get_home_dir ());
  g_autoptr (KilnConsensus) consensus = NULL;
  g_auto (GStrv) environment = NULL;
  const KilnStanding *subject;

  if (!kiln_shared_run_screen_data (self->run, error))
    return NULL;

  screen_runs (self);
  consensus = kiln_consensus_new (self->runs);
  subject = choose_subject (consensus, self->device);
  if (rank (subject->run, subject->status) == 0)
    {
      kiln_export_refuse (subject->run, error);
      return NULL;
    }

  for (guint i = 0; i < self->runs->len; i++)
    kiln_redactor_add_device (redactor, ((KilnRun *) self->runs->pdata[i])->device);
  if (kiln_device_get_host (subject->run->device) == NULL)
    environment = kiln_report_environment_select ((const char *const *) self->environment,
                                                  kiln_device_get_platform (subject->run->device));
  return compose (self,
                  &(KilnRunEvidence){ .redactor = redactor, consensus, subject, NULL, environment },
                  error);
}

static void
prepare_in_thread (GTask *task, gpointer engine, gpointer self, GCancellable *cancellable)
{
  GError *error = NULL;
  KilnReport *report = prepare (self, &error);

  if (report != NULL)
    g_task_return_pointer (task, report, (GDestroyNotify) kiln_report_free);
  else
    g_task_return_error (task, error);
}

void
kiln_run_report_prepare_async (KilnEngine *engine,
                               KilnSharedRun *run,
                               GPtrArray *runs,
                               KilnDevice *device,
                               GCancellable *cancellable,
                               GAsyncReadyCallback callback,
                               gpointer user_data)
{
  g_autoptr (GTask) task = NULL;
  Reporter *self;

  g_return_if_fail (KILN_IS_ENGINE (engine));
  g_return_if_fail (runs != NULL && runs->len > 0);

  self = g_new (Reporter, 1);
  *self = (Reporter){
    engine,
    kiln_shared_run_ref (run),
    g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_run_unref),
    device != NULL ? g_object_ref (device) : NULL,
    g_get_environ (),
    cancellable,
  };
  for (guint i = 0; i < runs->len; i++)
    g_ptr_array_add (self->runs, kiln_run_ref (runs->pdata[i]));

  task = g_task_new (engine, cancellable, callback, user_data);
  g_task_set_source_tag (task, kiln_run_report_prepare_async);
  g_task_set_task_data (task, self, reporter_free);
  kiln_task_run_at_full_priority (task, prepare_in_thread);
}

KilnReport *
kiln_run_report_prepare_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
