#include "workbench/builds/kiln-kernel-survey.h"

#include "core/kiln-memory.h"
#include "workbench/files/kiln-cancellable.h"

/* It takes the worker that the next build needs, so it waits to see whether one follows. */
#define PAUSE_MS 500

struct _KilnKernelSurvey
{
  GObject parent_instance;

  KilnEngine *engine;
  KilnBuild *build;
  gboolean detailed;
  gboolean asked_for_details;

  guint pause_source;
  GCancellable *asking;

  GPtrArray *kernels;
  GPtrArray *warnings;
  char *damage;
};

G_DEFINE_FINAL_TYPE (KilnKernelSurvey, kiln_kernel_survey, G_TYPE_OBJECT)

static guint changed_signal;

static void
kiln_kernel_survey_finalize (GObject *object)
{
  KilnKernelSurvey *self = KILN_KERNEL_SURVEY (object);

  kiln_kernel_survey_stop (self);
  g_clear_pointer (&self->kernels, g_ptr_array_unref);
  g_clear_pointer (&self->warnings, g_ptr_array_unref);
  g_free (self->damage);
  g_object_unref (self->engine);

  G_OBJECT_CLASS (kiln_kernel_survey_parent_class)->finalize (object);
}

static void
kiln_kernel_survey_class_init (KilnKernelSurveyClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_kernel_survey_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_kernel_survey_init (KilnKernelSurvey *self)
{
}

KilnKernelSurvey *
kiln_kernel_survey_new (KilnEngine *engine)
{
  KilnKernelSurvey *self = g_object_new (KILN_TYPE_KERNEL_SURVEY, NULL);

  self->engine = g_object_ref (engine);
  return self;
}

static void
on_answered (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  GPtrArray *kernels = kiln_engine_fetch_kernels_finish (KILN_ENGINE (engine), result, &error);
  KilnKernelSurvey *self = user_data;

  /* The survey may be gone. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  g_clear_object (&self->asking);
  g_clear_pointer (&self->kernels, g_ptr_array_unref);
  g_clear_pointer (&self->warnings, g_ptr_array_unref);
  kiln_take_string (&self->damage, g_strdup (kiln_engine_get_fetch_damage (self->engine, result)));
  self->kernels = kernels;
  self->warnings = kiln_kernel_check_list (kernels, error, self->build);
  g_signal_emit (self, changed_signal, 0);
}

static void
ask (gpointer user_data)
{
  KilnKernelSurvey *self = user_data;

  self->pause_source = 0;
  self->asking = g_cancellable_new ();
  self->asked_for_details = self->detailed;
  if (self->detailed)
    kiln_engine_fetch_kernel_details_async (self->engine, self->build, self->asking, on_answered,
                                            self);
  else
    kiln_engine_fetch_kernels_async (self->engine, self->build, self->asking, on_answered, self);
}

void
kiln_kernel_survey_skip_pause (KilnKernelSurvey *self)
{
  if (self->pause_source == 0)
    return;

  g_source_remove (self->pause_source);
  ask (self);
}

void
kiln_kernel_survey_stop (KilnKernelSurvey *self)
{
  g_clear_handle_id (&self->pause_source, g_source_remove);
  kiln_cancellable_clear (&self->asking);
  g_clear_pointer (&self->build, kiln_build_unref);
}

void
kiln_kernel_survey_set_build (KilnKernelSurvey *self, KilnBuild *build)
{
  kiln_kernel_survey_stop (self);
  g_clear_pointer (&self->warnings, g_ptr_array_unref);
  g_clear_pointer (&self->damage, g_free);

  if (build != NULL && build->status == KILN_BUILD_OK)
    {
      /* An offline compiler has told of the kernels with its verdict. */
      guint pause = kiln_device_can (build->device, KILN_CAN_RUN) ? PAUSE_MS : 0;

      self->build = kiln_build_ref (build);
      self->pause_source = g_timeout_add_once (pause, ask, self);
    }
  else
    {
      g_clear_pointer (&self->kernels, g_ptr_array_unref);
    }
  g_signal_emit (self, changed_signal, 0);
}

void
kiln_kernel_survey_set_detailed (KilnKernelSurvey *self, gboolean detailed)
{
  self->detailed = detailed;
  if (!detailed || self->build == NULL || self->pause_source != 0 || self->asked_for_details)
    return;

  kiln_cancellable_clear (&self->asking);
  ask (self);
}

gboolean
kiln_kernel_survey_is_busy (KilnKernelSurvey *self)
{
  return self->pause_source != 0 || self->asking != NULL;
}

GPtrArray *
kiln_kernel_survey_get_kernels (KilnKernelSurvey *self)
{
  return self->kernels;
}

GPtrArray *
kiln_kernel_survey_get_warnings (KilnKernelSurvey *self)
{
  return self->warnings;
}

const char *
kiln_kernel_survey_get_damage (KilnKernelSurvey *self)
{
  return self->damage;
}
