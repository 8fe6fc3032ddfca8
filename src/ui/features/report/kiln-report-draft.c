#include "config.h"

#include "ui/features/report/kiln-report-draft.h"

#include <glib/gi18n.h>

#include "engine/report/kiln-reporter.h"
#include "ui/documents/kiln-saver.h"
#include "ui/features/reduce/kiln-reduce-job.h"
#include "workbench/files/kiln-cancellable.h"

struct _KilnReportDraft
{
  GObject parent_instance;

  KilnEngine *engine;
  KilnProgramList *programs;
  char *proposal;

  /* As they were when the builds had ended. */
  GPtrArray *builds;
  GListStore *devices;
  KilnOptions *options;

  KilnDevice *device; /* borrowed; NULL leaves the choice to the report */
  gboolean allow_private;

  GCancellable *preparing;
  KilnReport *report;
  char *error;
};

G_DEFINE_FINAL_TYPE (KilnReportDraft, kiln_report_draft, G_TYPE_OBJECT)

static guint changed_signal;

/* Takes @report. */
static void
set_state (KilnReportDraft *self, KilnReport *report, const char *error)
{
  g_clear_pointer (&self->report, kiln_report_unref);
  g_free (self->error);
  self->report = report;
  self->error = error != NULL ? g_utf8_make_valid (error, -1) : NULL;
  g_signal_emit (self, changed_signal, 0);
}

static void
on_prepared (GObject *engine, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  KilnReport *report = kiln_report_prepare_finish (result, &error);

  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    set_state (self, report, error != NULL ? error->message : NULL);
}

static void
prepare (KilnReportDraft *self, KilnDevice *device)
{
  self->device = device;
  kiln_cancellable_renew (&self->preparing);
  kiln_report_prepare_async (self->engine, self->builds, self->options, self->allow_private, device,
                             self->preparing, on_prepared, self);
}

static void
prepare_first (KilnReportDraft *self)
{
  KilnProgram *program = kiln_program_list_get_active (self->programs);
  KilnDevice *device = kiln_program_get_reduced_on (program);

  self->options = kiln_program_dup_options (program);
  self->proposal = kiln_path_with_suffix (kiln_program_get_entry (program), "-report");

  /* What is left of a reduced program often fails on other devices too, for reasons of no interest.
   */
  prepare (self, device != NULL && g_list_store_find (self->devices, device, NULL) ? device : NULL);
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
      g_list_store_append (self->devices, ((KilnBuild *) self->builds->pdata[i])->device);

  if (self->builds->len > 0)
    prepare_first (self);
  else if (faults != NULL && faults->len > 0)
    set_state (self, NULL, ((KilnDiagnostic *) faults->pdata[0])->message);
  else
    set_state (self, NULL,
               _ ("A report is about a build. Choose a device to build on, and try again."));
}

static void
kiln_report_draft_finalize (GObject *object)
{
  KilnReportDraft *self = KILN_REPORT_DRAFT (object);

  kiln_cancellable_clear (&self->preparing);
  g_object_unref (self->engine);
  g_object_unref (self->programs);
  g_free (self->proposal);
  g_clear_pointer (&self->builds, g_ptr_array_unref);
  g_object_unref (self->devices);
  kiln_options_free (self->options);
  g_clear_pointer (&self->report, kiln_report_unref);
  g_free (self->error);

  G_OBJECT_CLASS (kiln_report_draft_parent_class)->finalize (object);
}

static void
kiln_report_draft_class_init (KilnReportDraftClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_report_draft_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_report_draft_init (KilnReportDraft *self)
{
  self->devices = g_list_store_new (KILN_TYPE_DEVICE);
}

KilnReportDraft *
kiln_report_draft_new (KilnEngine *engine, KilnProgramList *programs, KilnScheduler *scheduler)
{
  KilnReportDraft *self = g_object_new (KILN_TYPE_REPORT_DRAFT, NULL);
  g_autoptr (GPtrArray) builds = list_builds (scheduler);

  self->engine = g_object_ref (engine);
  self->programs = g_object_ref (programs);

  if (!kiln_scheduler_is_busy (scheduler) &&
      builds->len < g_list_model_get_n_items (kiln_scheduler_get_results (scheduler)))
    kiln_scheduler_build (scheduler, KILN_BUILD_FLAGS_NONE);
  g_signal_connect_object (scheduler, "notify::busy", G_CALLBACK (take_builds_when_done), self,
                           G_CONNECT_SWAPPED);
  take_builds_when_done (self, NULL, scheduler);
  return self;
}

KilnReport *
kiln_report_draft_get_report (KilnReportDraft *self)
{
  return self->report;
}

const char *
kiln_report_draft_get_error (KilnReportDraft *self)
{
  return self->error;
}

GListModel *
kiln_report_draft_get_devices (KilnReportDraft *self)
{
  return G_LIST_MODEL (self->devices);
}

void
kiln_report_draft_choose_device (KilnReportDraft *self, KilnDevice *device)
{
  g_return_if_fail (g_list_store_find (self->devices, device, NULL));

  prepare (self, device);
  set_state (self, NULL, NULL);
}

const char *const *
kiln_report_draft_get_withheld_paths (KilnReportDraft *self)
{
  const KilnBuild *build;

  if (self->allow_private || self->builds == NULL || self->builds->len == 0)
    return NULL;

  build = self->builds->pdata[0];
  return kiln_cooked_get_withheld_paths (kiln_cooked_get_shareable (build->cooked));
}

void
kiln_report_draft_allow_private (KilnReportDraft *self)
{
  self->allow_private = TRUE;
  prepare (self, self->device);
  set_state (self, NULL, NULL);
}

const char *
kiln_report_draft_get_proposal (KilnReportDraft *self)
{
  return self->proposal;
}
