#include "config.h"

#include "ui/features/report/kiln-run-draft.h"

#include <glib/gi18n.h>

#include "engine/report/kiln-exporter.h"
#include "engine/report/kiln-run-reporter.h"
#include "ui/features/reduce/kiln-reduce-job.h"
#include "workbench/files/kiln-cancellable.h"
#include "workbench/runs/kiln-run-sources.h"
#include "workbench/runs/sequences/kiln-setup-programs.h"

struct _KilnRunDraft
{
  KilnDraft parent_instance;

  KilnEngine *engine;
  char *root;
  double timeout;
  KilnSetup *setup;
  KilnOptions *options; /* of the active program */
  GCancellable *cooking;
  KilnRunSources *sources;

  /* An export has a @language, and a report has @runs. */
  const KilnScriptLanguage *language;
  GPtrArray *runs;

  /* A reduced program is about the device that it was reduced on. @suspect may be NULL. */
  KilnDevice *suspect;

  /* These are of the newest preparation. */
  KilnSharedRun *shared;
  KilnDevice *device;
};

G_DEFINE_FINAL_TYPE (KilnRunDraft, kiln_run_draft, KILN_TYPE_DRAFT)

static const KilnDraftWords export_words = {
  N_ ("Preparing the Program"), N_ ("Nothing to Export"),
  N_ ("Device to Export For"),  N_ ("Choose Where the Program’s Folder Goes"),
  N_ ("Could Not Export"),      N_ ("Wrote the program to the folder “%s”"),
};

static void
conclude (KilnRunDraft *self, KilnBundle *bundle, KilnDevice *device, const GError *error)
{
  gboolean is_data = self->shared->private_data->len > 0;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) paths = NULL;

  /* Including one kind of file includes the other too, so the user must see both. */
  g_strv_builder_addv (builder, (const char **) self->shared->private_data->pdata);
  g_strv_builder_addv (builder, (const char **) self->shared->withheld->pdata);
  paths = g_strv_builder_end (builder);
  kiln_draft_withhold (KILN_DRAFT (self), (const char *const *) paths, is_data);
  kiln_draft_conclude (KILN_DRAFT (self), bundle, device, error != NULL ? error->message : NULL);
}

static void
on_exported (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnBundle) bundle = kiln_export_prepare_finish (result, &error);
  KilnRunDraft *self = user_data;

  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    conclude (self, bundle, self->device, error);
}

static void
on_reported (GObject *engine, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnReport) report = kiln_run_report_prepare_finish (result, &error);

  if (report != NULL)
    conclude (self, report->bundle, report->device, NULL);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    conclude (self, NULL, NULL, error);
}

static void
prepare (KilnDraft *draft, KilnDevice *device, gboolean allows_private, GCancellable *cancellable)
{
  KilnRunDraft *self = KILN_RUN_DRAFT (draft);
  const KilnRunTarget target =
      kiln_run_sources_get_target (self->sources, NULL, NULL, self->timeout);
  g_autoptr (KilnDevice) first =
      g_list_model_get_item (G_LIST_MODEL (kiln_draft_get_devices (draft)), 0);

  if (device == NULL)
    device = self->suspect;
  g_clear_pointer (&self->shared, kiln_shared_run_unref);
  self->shared = kiln_shared_run_new (&target, self->setup, self->root, allows_private);
  self->device = device != NULL ? device : first;
  if (self->runs != NULL)
    kiln_run_report_prepare_async (self->engine, self->shared, self->runs, device, cancellable,
                                   on_reported, self);
  else
    kiln_export_prepare_async (self->engine, self->shared, self->device, self->language,
                               cancellable, on_exported, self);
}

/* Takes @sources. */
static void
take_sources (KilnRunDraft *self, KilnRunSources *sources, const GError *error)
{
  if ((self->sources = sources) == NULL)
    {
      kiln_draft_conclude (KILN_DRAFT (self), NULL, NULL, error->message);
      return;
    }
  kiln_run_sources_place_steps (sources, self->setup);
  kiln_draft_renew (KILN_DRAFT (self));
}

static void
on_all_cooked (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  KilnRunSources *sources = kiln_run_sources_cook_finish (result, &error);

  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    take_sources (self, sources, error);
}

static void
on_cooked (GObject *cooker, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnCooked) cooked = kiln_cooker_cook_finish (KILN_COOKER (cooker), result, &error);
  KilnRunDraft *self = user_data;

  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    take_sources (self, cooked != NULL ? kiln_run_sources_new (cooked, self->options) : NULL,
                  error);
}

/* Until the form knows the kernels it has no set-up, and the defaults stand in. */
static void
start (KilnRunDraft *self, KilnScheduler *scheduler, KilnLauncher *launcher)
{
  KilnSetupForm *form = kiln_launcher_get_form (launcher);
  KilnProgram *program = kiln_scheduler_get_program (scheduler);
  KilnDevice *suspect = kiln_program_get_reduced_on (program);
  g_autoptr (GError) error = NULL;

  if (suspect != NULL &&
      g_list_store_find (kiln_draft_get_devices (KILN_DRAFT (self)), suspect, NULL))
    self->suspect = suspect;
  kiln_draft_propose (KILN_DRAFT (self), kiln_program_get_entry (program),
                      self->runs != NULL ? "-report" : "-host");
  self->engine = g_object_ref (kiln_scheduler_get_engine (scheduler));
  self->root = g_strdup (kiln_program_get_root (program));
  self->timeout = kiln_scheduler_get_limits (scheduler, NULL);
  self->setup = kiln_setup_form_get_setup (form) != NULL ? kiln_setup_form_dup_launch (form, &error)
                                                         : kiln_setup_new ();
  if (error != NULL)
    {
      kiln_draft_conclude (KILN_DRAFT (self), NULL, NULL, error->message);
      return;
    }

  self->options = kiln_program_dup_options (program);
  self->cooking = g_cancellable_new ();
  if (kiln_setup_reaches_beyond (self->setup, program))
    kiln_run_sources_cook_async (program, kiln_scheduler_get_texts (scheduler), self->setup,
                                 self->cooking, on_all_cooked, self);
  else
    kiln_scheduler_cook_async (scheduler, self->cooking, on_cooked, self);
}

static const KilnDraftWords *
get_words (KilnDraft *draft)
{
  return KILN_RUN_DRAFT (draft)->runs != NULL ? &kiln_report_words : &export_words;
}

static void
kiln_run_draft_finalize (GObject *object)
{
  KilnRunDraft *self = KILN_RUN_DRAFT (object);

  kiln_cancellable_clear (&self->cooking);
  g_clear_object (&self->engine);
  g_free (self->root);
  g_clear_pointer (&self->options, kiln_options_free);
  g_clear_pointer (&self->setup, kiln_setup_free);
  g_clear_pointer (&self->sources, kiln_run_sources_unref);
  g_clear_pointer (&self->runs, g_ptr_array_unref);
  g_clear_pointer (&self->shared, kiln_shared_run_unref);

  G_OBJECT_CLASS (kiln_run_draft_parent_class)->finalize (object);
}

static void
kiln_run_draft_class_init (KilnRunDraftClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_run_draft_finalize;
  KILN_DRAFT_CLASS (klass)->get_words = get_words;
  KILN_DRAFT_CLASS (klass)->prepare = prepare;
}

static void
kiln_run_draft_init (KilnRunDraft *self)
{
}

KilnDraft *
kiln_run_draft_new_export (KilnScheduler *scheduler, KilnLauncher *launcher, GPtrArray *devices)
{
  KilnRunDraft *self = g_object_new (KILN_TYPE_RUN_DRAFT, NULL);

  self->language = kiln_script_languages[0];
  g_list_store_splice (kiln_draft_get_devices (KILN_DRAFT (self)), 0, 0, devices->pdata,
                       devices->len);
  if (devices->len > 0)
    start (self, scheduler, launcher);
  else
    kiln_draft_conclude (
        KILN_DRAFT (self), NULL, NULL,
        _ ("Only a device can tell the types of a kernel’s parameters. Choose one, and try again."));
  return KILN_DRAFT (self);
}

KilnDraft *
kiln_run_draft_new_report (KilnScheduler *scheduler, KilnLauncher *launcher)
{
  g_autoptr (KilnRunDraft) self = g_object_new (KILN_TYPE_RUN_DRAFT, NULL);
  KilnRunList *list = kiln_launcher_get_runs (launcher);
  gboolean has_gone_wrong = FALSE;

  self->runs = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_run_unref);
  for (guint i = 0; kiln_launcher_can_replay (launcher) && i < kiln_run_list_get_length (list); i++)
    {
      const KilnRunEntry *entry = kiln_run_list_get (list, i);

      if (entry->run->is_check)
        continue;
      has_gone_wrong |= entry->opponent != NULL || kiln_run_is_worth_a_report (entry->run);
      g_ptr_array_add (self->runs, kiln_run_ref (entry->run));
      g_list_store_append (kiln_draft_get_devices (KILN_DRAFT (self)), entry->run->device);
    }
  if (!has_gone_wrong)
    return NULL;

  start (self, scheduler, launcher);
  return KILN_DRAFT (g_steal_pointer (&self));
}

const KilnScriptLanguage *
kiln_run_draft_get_language (KilnRunDraft *self)
{
  return self->sources != NULL ? self->language : NULL;
}

void
kiln_run_draft_choose_language (KilnRunDraft *self, const KilnScriptLanguage *language)
{
  g_return_if_fail (kiln_run_draft_get_language (self) != NULL);

  if (language == self->language)
    return;
  self->language = language;
  kiln_draft_renew (KILN_DRAFT (self));
}
