#include "config.h"

#include "ui/features/report/kiln-report-draft.h"

#include <glib/gi18n.h>

#include "engine/report/kiln-reporter.h"
#include "ui/features/reduce/kiln-reduce-job.h"

struct _KilnReportDraft
{
  KilnDraft parent_instance;

  KilnEngine *engine;
  KilnProgramList *programs;

  /* As they were when the builds had ended. */
  GPtrArray *builds;
  KilnOptions *options;
};

G_DEFINE_FINAL_TYPE (KilnReportDraft, kiln_report_draft, KILN_TYPE_DRAFT)

static void
on_prepared (GObject *engine, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnReport) report = kiln_report_prepare_finish (result, &error);

  if (report != NULL)
    kiln_draft_conclude (self, report->bundle, report->device, NULL);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    kiln_draft_conclude (self, NULL, NULL, error->message);
}

static void
prepare (KilnDraft *draft, KilnDevice *device, gboolean allows_private, GCancellable *cancellable)
{
  KilnReportDraft *self = KILN_REPORT_DRAFT (draft);

  kiln_report_prepare_async (self->engine, self->builds, self->options, allows_private, device,
                             cancellable, on_prepared, self);
}

static void
prepare_first (KilnReportDraft *self)
{
  KilnDraft *draft = KILN_DRAFT (self);
  KilnProgram *program = kiln_program_list_get_active (self->programs);
  KilnDevice *device = kiln_program_get_reduced_on (program);
  const KilnBuild *build = self->builds->pdata[0];

  self->options = kiln_program_dup_options (program);
  kiln_draft_propose (draft, kiln_program_get_entry (program), "-report");
  kiln_draft_withhold (
      draft, kiln_cooked_get_withheld_paths (kiln_cooked_get_shareable (build->cooked)), FALSE);

  /* What is left of a reduced program often fails on other devices too, for reasons of no interest.
   */
  if (device != NULL && g_list_store_find (kiln_draft_get_devices (draft), device, NULL))
    kiln_draft_choose_device (draft, device);
  else
    kiln_draft_renew (draft);
}

/* Those of the newest cook. A result whose build was cancelled still shows an older one. */
static GPtrArray *
list_builds (KilnScheduler *scheduler)
{
  GListModel *results = kiln_scheduler_get_results (scheduler);
  GPtrArray *builds = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_build_unref);

  for (guint i = 0; i < g_list_model_get_n_items (results); i++)
    {
      g_autoptr (KilnResult) result = g_list_model_get_item (results, i);
      KilnBuild *build = kiln_result_get_build (result);

      if (build != NULL && build->cooked == kiln_scheduler_get_cooked (scheduler))
        g_ptr_array_add (builds, kiln_build_ref (build));
    }
  return builds;
}

static void
take_builds_when_done (KilnReportDraft *self, GParamSpec *pspec, KilnScheduler *scheduler)
{
  GPtrArray *faults = kiln_scheduler_get_faults (scheduler);

  if (kiln_scheduler_is_busy (scheduler))
    return;
  /* An edit on the disk came between, and the options may no longer be those of the builds. */
  if (kiln_scheduler_is_outdated (scheduler))
    {
      kiln_scheduler_build (scheduler, KILN_BUILD_FLAGS_NONE);
      return;
    }

  g_signal_handlers_disconnect_by_data (scheduler, self);
  self->builds = list_builds (scheduler);
  for (guint i = 0; i < self->builds->len; i++)
    if (((KilnBuild *) self->builds->pdata[i])->status != KILN_BUILD_UNAVAILABLE)
      g_list_store_append (kiln_draft_get_devices (KILN_DRAFT (self)),
                           ((KilnBuild *) self->builds->pdata[i])->device);

  if (self->builds->len > 0)
    prepare_first (self);
  else if (faults != NULL && faults->len > 0)
    kiln_draft_conclude (KILN_DRAFT (self), NULL, NULL,
                         ((KilnDiagnostic *) faults->pdata[0])->message);
  else
    kiln_draft_conclude (
        KILN_DRAFT (self), NULL, NULL,
        _ ("A report is about a build. Choose a device to build on, and try again."));
}

static const KilnDraftWords *
get_words (KilnDraft *draft)
{
  return &kiln_report_words;
}

static void
kiln_report_draft_finalize (GObject *object)
{
  KilnReportDraft *self = KILN_REPORT_DRAFT (object);

  g_object_unref (self->engine);
  g_object_unref (self->programs);
  g_clear_pointer (&self->builds, g_ptr_array_unref);
  kiln_options_free (self->options);

  G_OBJECT_CLASS (kiln_report_draft_parent_class)->finalize (object);
}

static void
kiln_report_draft_class_init (KilnReportDraftClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_report_draft_finalize;
  KILN_DRAFT_CLASS (klass)->get_words = get_words;
  KILN_DRAFT_CLASS (klass)->prepare = prepare;
}

static void
kiln_report_draft_init (KilnReportDraft *self)
{
}

KilnDraft *
kiln_report_draft_new (KilnProgramList *programs, KilnScheduler *scheduler)
{
  KilnReportDraft *self = g_object_new (KILN_TYPE_REPORT_DRAFT, NULL);
  g_autoptr (GPtrArray) builds = list_builds (scheduler);

  self->engine = g_object_ref (kiln_scheduler_get_engine (scheduler));
  self->programs = g_object_ref (programs);

  if (!kiln_scheduler_is_busy (scheduler) &&
      builds->len < g_list_model_get_n_items (kiln_scheduler_get_results (scheduler)))
    kiln_scheduler_build (scheduler, KILN_BUILD_FLAGS_NONE);
  g_signal_connect_object (scheduler, "notify::busy", G_CALLBACK (take_builds_when_done), self,
                           G_CONNECT_SWAPPED);
  take_builds_when_done (self, NULL, scheduler);
  return KILN_DRAFT (self);
}
