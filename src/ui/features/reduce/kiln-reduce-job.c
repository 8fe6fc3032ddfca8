#include "config.h"

#include "ui/features/reduce/kiln-reduce-job.h"

#include <glib/gi18n.h>
#include <string.h>

#include "ui/documents/kiln-buffer-fill.h"
#include "ui/documents/kiln-share-question.h"
#include "workbench/runs/kiln-run-sources.h"

#define DEVICE_KEY "kiln-reduced-on"

struct _KilnReduceJob
{
  GObject parent_instance;

  KilnOpener *opener; /* weak, like the next three, which it keeps alive */
  KilnProgramList *programs;
  KilnScheduler *scheduler;
  KilnDeviceSelection *devices;
  GtkWidget *parent; /* weak, like the next two */
  KilnLauncher *launcher;
  KilnProgram *runnable; /* the result, if it has a launch */

  KilnEngine *engine;
  KilnDevice *device;
  KilnDevice *witness;
  KilnDevice *rival;
  KilnDevice *checker;
  KilnSetup *launch;
  gboolean has_other_programs;
  KilnOptions *options;
  char *match;
  double timeout;
  gboolean stopped;

  KilnReducer *reducer;
  KilnReduction *reduction;
  GError *error;
};

G_DEFINE_FINAL_TYPE (KilnReduceJob, kiln_reduce_job, G_TYPE_OBJECT)

static guint ended_signal;

static void
kiln_reduce_job_finalize (GObject *object)
{
  KilnReduceJob *self = KILN_REDUCE_JOB (object);

  g_clear_weak_pointer (&self->scheduler);
  g_clear_weak_pointer (&self->programs);
  g_clear_weak_pointer (&self->opener);
  g_clear_weak_pointer (&self->devices);
  g_clear_weak_pointer (&self->parent);
  g_clear_weak_pointer (&self->launcher);
  g_clear_weak_pointer (&self->runnable);
  g_object_unref (self->engine);
  g_object_unref (self->device);
  g_clear_object (&self->witness);
  g_clear_object (&self->rival);
  g_clear_object (&self->checker);
  g_clear_pointer (&self->launch, kiln_setup_free);
  kiln_options_free (self->options);
  g_free (self->match);
  g_clear_object (&self->reducer);
  g_clear_pointer (&self->reduction, kiln_reduction_free);
  g_clear_error (&self->error);

  G_OBJECT_CLASS (kiln_reduce_job_parent_class)->finalize (object);
}

static void
kiln_reduce_job_class_init (KilnReduceJobClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_reduce_job_finalize;

  ended_signal = g_signal_new ("ended", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
}

static void
kiln_reduce_job_init (KilnReduceJob *self)
{
}

static void
on_filled (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnReduceJob) self = user_data;
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (source);
  GtkTextIter start;

  kiln_buffer_fill_finish (buffer, result, NULL);
  gtk_text_buffer_get_start_iter (buffer, &start);
  gtk_text_buffer_place_cursor (buffer, &start);
  kiln_document_mark_unsaved (KILN_DOCUMENT (buffer));
  if (self->scheduler != NULL)
    kiln_scheduler_build (self->scheduler, KILN_BUILD_FLAGS_NONE);

  /* Without a run, a report would only say that the result builds. */
  if (self->launcher != NULL && self->scheduler != NULL && self->runnable != NULL &&
      self->runnable == kiln_scheduler_get_program (self->scheduler))
    kiln_launcher_run (self->launcher);
  g_signal_emit (self, ended_signal, 0);
}

static void
pass_on_launch (KilnReduceJob *self, KilnProgram *program)
{
  g_autoptr (KilnSetup) setup = kiln_disagreement_dup_setup (self->reduction->disagreement);

  if (kiln_program_store_setup (program, setup, NULL))
    {
      kiln_program_choose_setup (program, setup->name);
      g_set_weak_pointer (&self->runnable, program);
    }
  kiln_device_selection_set_chosen (self->devices, self->device, TRUE);
  kiln_device_selection_set_chosen (self->devices, self->rival, TRUE);
}

static void
on_reduced (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnReduceJob) self = user_data;
  g_autoptr (KilnOptions) options = NULL;
  g_autoptr (GBytes) bytes = NULL;
  KilnDocument *document;
  KilnTextFormat format;
  char *text;

  self->reduction = kiln_reducer_run_finish (self->reducer, result, &self->error);
  if (self->reduction != NULL && self->reduction->end == KILN_REDUCTION_UNCONFIRMED)
    {
      g_clear_pointer (&self->reduction, kiln_reduction_free);
      g_set_error_literal (&self->error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                           _ ("It was stopped before a failure was confirmed."));
    }
  if (self->reduction == NULL || self->opener == NULL)
    {
      g_signal_emit (self, ended_signal, 0);
      return;
    }

  options = kiln_reduction_dup_options (self->reduction);
  document = kiln_opener_open_untitled_with_options (self->opener, "reduced", options);
  if (self->reduction->disagreement != NULL)
    pass_on_launch (self, kiln_program_list_get_active (self->programs));
  g_object_set_data_full (G_OBJECT (kiln_program_list_get_active (self->programs)), DEVICE_KEY,
                          g_object_ref (self->device), g_object_unref);
  bytes = g_bytes_new_static (self->reduction->text, strlen (self->reduction->text));
  text = kiln_text_decode (bytes, &format, NULL);
  kiln_document_set_format (document, &format);
  kiln_buffer_fill_async (GTK_TEXT_BUFFER (document), text, NULL, on_filled,
                          g_steal_pointer (&self));
}

static void
on_cooked (GObject *parent, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnReduceJob) self = user_data;
  g_autoptr (KilnCooked) cooked = kiln_share_cooked_finish (result, &self->error);

  if (cooked == NULL)
    {
      g_signal_emit (self, ended_signal, 0);
      return;
    }

  self->reducer =
      kiln_reducer_new (self->engine, &(KilnReducerSetup){
                                          .cooked = cooked,
                                          .options = self->options,
                                          .device = self->device,
                                          .witness = self->witness,
                                          .match = self->match,
                                          .timeout = self->timeout,
                                          .rival = self->rival,
                                          .checker = self->checker,
                                          .launch = self->launch,
                                          .has_other_programs = self->has_other_programs,
                                      });
  if (self->stopped)
    kiln_reducer_stop (self->reducer);
  kiln_reducer_run_async (self->reducer, on_reduced, g_object_ref (self));
}

static void
cook (KilnReduceJob *self)
{
  if (kiln_scheduler_is_outdated (self->scheduler))
    kiln_scheduler_build (self->scheduler, KILN_BUILD_FLAGS_NONE);
  kiln_share_cooked_async (self->parent, self->scheduler, on_cooked, g_object_ref (self));
}

static void
on_sources_cooked (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnReduceJob) self = user_data;
  g_autoptr (KilnRunSources) sources = kiln_run_sources_cook_finish (result, &self->error);

  if (sources != NULL && (self->scheduler == NULL || self->parent == NULL))
    g_set_error_literal (&self->error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("It was cancelled."));
  if (sources == NULL || self->error != NULL)
    {
      g_signal_emit (self, ended_signal, 0);
      return;
    }

  self->has_other_programs = sources->others->len > 0;
  cook (self);
}

static void
end_early (gpointer data)
{
  g_autoptr (KilnReduceJob) self = data;

  g_signal_emit (self, ended_signal, 0);
}

/* Until the user has been to the Run page there may be no set-up, and the defaults then serve. */
static void
take_launch (KilnReduceJob *self, KilnSetupForm *form)
{
  if (g_set_object (&self->checker, kiln_engine_find_checker (self->engine, &self->error)))
    self->launch = kiln_setup_form_get_setup (form) != NULL
                       ? kiln_setup_form_dup_launch (form, &self->error)
                       : kiln_setup_new ();

  if (self->launch != NULL)
    kiln_run_sources_cook_async (kiln_program_list_get_active (self->programs),
                                 kiln_scheduler_get_texts (self->scheduler), self->launch, NULL,
                                 on_sources_cooked, g_object_ref (self));
  else
    g_idle_add_once (end_early, g_object_ref (self));
}

KilnReduceJob *
kiln_reduce_job_start (GtkWidget *parent,
                       const KilnReduceModels *models,
                       const KilnReduceGoal *goal)
{
  KilnReduceJob *self = g_object_new (KILN_TYPE_REDUCE_JOB, NULL);
  KilnBuild *build = kiln_result_get_build (goal->result);

  g_set_weak_pointer (&self->programs, models->programs);
  g_set_weak_pointer (&self->scheduler, models->scheduler);
  g_set_weak_pointer (&self->opener, models->opener);
  g_set_weak_pointer (&self->devices, models->devices);
  g_set_weak_pointer (&self->parent, parent);
  g_set_weak_pointer (&self->launcher, models->launcher);
  self->engine = g_object_ref (models->engine);
  self->device = g_object_ref (kiln_result_get_device (goal->result));
  g_set_object (&self->witness, goal->witness);
  g_set_object (&self->rival, goal->rival);
  self->options = kiln_program_dup_options (kiln_program_list_get_active (models->programs));
  self->match = *goal->match != '\0' ? g_strdup (goal->match) : NULL;
  self->timeout = build != NULL ? build->timeout : KILN_DEFAULT_TIMEOUT;

  if (self->rival != NULL)
    take_launch (self, kiln_launcher_get_form (models->launcher));
  else
    cook (self);
  return self;
}

void
kiln_reduce_job_stop (KilnReduceJob *self)
{
  self->stopped = TRUE;
  if (self->reducer != NULL)
    kiln_reducer_stop (self->reducer);
}

KilnReducer *
kiln_reduce_job_get_reducer (KilnReduceJob *self)
{
  return self->reducer;
}

const KilnReduction *
kiln_reduce_job_get_reduction (KilnReduceJob *self)
{
  return self->reduction;
}

const GError *
kiln_reduce_job_get_error (KilnReduceJob *self)
{
  return self->error;
}

KilnDevice *
kiln_program_get_reduced_on (KilnProgram *program)
{
  return g_object_get_data (G_OBJECT (program), DEVICE_KEY);
}
