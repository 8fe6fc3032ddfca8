#include "config.h"

#include "workbench/builds/kiln-result.h"

#include <glib/gi18n.h>

#include "engine/triage/kiln-features.h"
#include "engine/triage/kiln-summary.h"

struct _KilnResult
{
  GObject parent_instance;

  KilnEngine *engine;
  KilnDevice *device;
  KilnBuild *build;
  KilnOptions *options; /* of @build */
  KilnKernelSurvey *survey;
  KilnRepetition *repetition;
  guint64 revision;
  gboolean cancelled;
  gboolean queued;

  GCancellable *running;
  guint seconds_running;
  guint clock_source;
};

typedef struct
{
  KilnResult *result; /* valid unless cancelled */
  GCancellable *cancellable;
  KilnOptions *options;
  guint64 revision;
} Call;

G_DEFINE_FINAL_TYPE (KilnResult, kiln_result, G_TYPE_OBJECT)

enum
{
  CHANGED,
  FINISHED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

void
kiln_job_clear (KilnJob *job)
{
  g_clear_object (&job->cooked);
  g_clear_pointer (&job->options, kiln_options_free);
}

static void
call_free (Call *call)
{
  g_clear_pointer (&call->options, kiln_options_free);
  g_object_unref (call->cancellable);
  g_free (call);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Call, call_free)

static void
stop (KilnResult *self)
{
  g_autoptr (GCancellable) running = g_steal_pointer (&self->running);

  g_clear_handle_id (&self->clock_source, g_source_remove);
  g_cancellable_cancel (running);
  g_clear_object (&self->repetition);
  self->queued = FALSE;
  if (self->survey != NULL)
    kiln_kernel_survey_stop (self->survey);
}

static void
forget_build (KilnResult *self)
{
  g_clear_pointer (&self->build, kiln_build_unref);
  g_clear_pointer (&self->options, kiln_options_free);
  g_clear_object (&self->repetition);
}

static void
emit_changed (KilnResult *self)
{
  g_signal_emit (self, signals[CHANGED], 0);
}

static gboolean
on_second (gpointer user_data)
{
  KilnResult *self = user_data;

  self->seconds_running++;
  emit_changed (self);
  return G_SOURCE_CONTINUE;
}

/* Takes @build. */
static void
show_build (KilnResult *self, KilnBuild *build)
{
  self->build = build;
  kiln_kernel_survey_set_build (self->survey, build);
  g_signal_emit (self, signals[FINISHED], 0);
  emit_changed (self);
}

static void
on_built (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Call) call = user_data;
  g_autoptr (KilnBuild) build = kiln_engine_build_finish (KILN_ENGINE (source), result);
  KilnResult *self = call->result;

  if (g_cancellable_is_cancelled (call->cancellable))
    return;

  g_clear_object (&self->running);
  g_clear_handle_id (&self->clock_source, g_source_remove);
  forget_build (self);
  self->options = g_steal_pointer (&call->options);
  self->revision = call->revision;
  show_build (self, g_steal_pointer (&build));
}

static void
kiln_result_dispose (GObject *object)
{
  KilnResult *self = KILN_RESULT (object);

  stop (self);
  forget_build (self);
  g_clear_object (&self->survey);
  g_clear_object (&self->device);
  g_clear_object (&self->engine);

  G_OBJECT_CLASS (kiln_result_parent_class)->dispose (object);
}

static void
kiln_result_class_init (KilnResultClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = kiln_result_dispose;

  signals[CHANGED] = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  signals[FINISHED] = g_signal_new ("finished", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                    NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_result_init (KilnResult *self)
{
}

static void
on_surveyed (KilnResult *self)
{
  GPtrArray *warnings = kiln_kernel_survey_get_warnings (self->survey);

  if (warnings != NULL && warnings->len > 0)
    g_signal_emit (self, signals[FINISHED], 0);
}

KilnResult *
kiln_result_new (KilnEngine *engine, KilnDevice *device)
{
  KilnResult *self = g_object_new (KILN_TYPE_RESULT, NULL);

  self->engine = g_object_ref (engine);
  self->device = g_object_ref (device);
  self->survey = kiln_kernel_survey_new (engine);
  g_signal_connect_object (self->survey, "changed", G_CALLBACK (on_surveyed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
kiln_result_start (KilnResult *self, const KilnJob *job)
{
  Call *call = g_new0 (Call, 1);

  stop (self);
  self->running = g_cancellable_new ();
  self->cancelled = FALSE;
  self->seconds_running = 0;
  self->clock_source = g_timeout_add (1000, on_second, self);

  *call =
      (Call){ self, g_object_ref (self->running), kiln_options_copy (job->options), job->revision };
  kiln_engine_build_async (self->engine, self->device, job->cooked, job->options, job->flags,
                           job->timeout, self->running, on_built, call);
  emit_changed (self);
}

void
kiln_result_cancel (KilnResult *self)
{
  stop (self);
  self->cancelled = TRUE;
  emit_changed (self);
}

static void
reset (KilnResult *self, gboolean queued)
{
  stop (self);
  forget_build (self);
  self->cancelled = FALSE;
  self->queued = queued;
  kiln_kernel_survey_set_build (self->survey, NULL);
  emit_changed (self);
}

void
kiln_result_clear (KilnResult *self)
{
  reset (self, FALSE);
}

void
kiln_result_queue (KilnResult *self)
{
  if (!self->queued)
    reset (self, TRUE);
}

gboolean
kiln_result_is_queued (KilnResult *self)
{
  return self->queued;
}

static void
on_repetition_changed (KilnResult *self)
{
  KilnBuild *worst = kiln_repetition_get_worst (self->repetition);

  if (self->build == NULL && worst != NULL && !kiln_result_is_repeating (self))
    show_build (self, kiln_build_ref (worst));
  else
    emit_changed (self);
}

static void
repeat (KilnResult *self, KilnCooked *cooked, double timeout, guint n_builds)
{
  g_clear_object (&self->repetition);
  self->repetition =
      kiln_repetition_new (self->engine, self->device, cooked, self->options, timeout, n_builds);
  g_signal_connect_object (self->repetition, "changed", G_CALLBACK (on_repetition_changed), self,
                           G_CONNECT_SWAPPED);
  emit_changed (self);
}

void
kiln_result_repeat (KilnResult *self, guint n_builds)
{
  g_return_if_fail (self->build != NULL);

  repeat (self, self->build->cooked, self->build->timeout, n_builds);
}

void
kiln_result_start_repeated (KilnResult *self, const KilnJob *job, guint n_builds)
{
  kiln_result_clear (self);
  self->options = kiln_options_copy (job->options);
  self->revision = job->revision;
  repeat (self, job->cooked, job->timeout, n_builds);
}

KilnRepetition *
kiln_result_get_repetition (KilnResult *self)
{
  return self->repetition;
}

gboolean
kiln_result_is_repeating (KilnResult *self)
{
  return self->repetition != NULL && kiln_repetition_is_running (self->repetition);
}

KilnDevice *
kiln_result_get_device (KilnResult *self)
{
  return self->device;
}

gboolean
kiln_result_is_building (KilnResult *self)
{
  return self->running != NULL;
}

gboolean
kiln_result_was_cancelled (KilnResult *self)
{
  return self->cancelled;
}

KilnBuild *
kiln_result_get_build (KilnResult *self)
{
  return self->build;
}

static void
add_diagnostics (GPtrArray *all, GPtrArray *more)
{
  for (guint i = 0; more != NULL && i < more->len; i++)
    g_ptr_array_add (all, kiln_diagnostic_ref (more->pdata[i]));
}

GPtrArray *
kiln_result_dup_diagnostics (KilnResult *self)
{
  GPtrArray *all = kiln_diagnostic_array_new ();

  add_diagnostics (all, self->build != NULL ? self->build->diagnostics : NULL);
  add_diagnostics (all, kiln_kernel_survey_get_warnings (self->survey));
  return all;
}

char *
kiln_result_summarize_problems (KilnResult *self, GPtrArray *column)
{
  g_autoptr (GPtrArray) builds = kiln_results_list_builds (column);

  if (self->build == NULL || kiln_result_is_building (self) || self->cancelled)
    return NULL;
  return kiln_build_summarize_problems (self->build, kiln_kernel_survey_get_warnings (self->survey),
                                        builds);
}

GPtrArray *
kiln_results_list_builds (GPtrArray *results)
{
  GPtrArray *builds = g_ptr_array_new ();

  for (guint i = 0; i < results->len; i++)
    if (kiln_result_get_build (results->pdata[i]) != NULL)
      g_ptr_array_add (builds, kiln_result_get_build (results->pdata[i]));
  return builds;
}

KilnKernelSurvey *
kiln_result_get_survey (KilnResult *self)
{
  return self->survey;
}

guint64
kiln_result_get_revision (KilnResult *self)
{
  return self->revision;
}

static const char *
describe_status (KilnBuildStatus status)
{
  switch (status)
    {
    case KILN_BUILD_OK:
      return _ ("Built");
    case KILN_BUILD_FAILED:
      return _ ("Failed");
    case KILN_BUILD_CRASHED:
      return _ ("Crashed");
    case KILN_BUILD_TIMEOUT:
      return _ ("Timed out");
    case KILN_BUILD_UNAVAILABLE:
      return _ ("Unavailable");
    case KILN_BUILD_CANCELLED:
    default:
      return _ ("Cancelled");
    }
}

/* NULL if the build speaks for itself. */
static char *
dup_state (KilnResult *self)
{
  if (self->running != NULL && self->seconds_running > 0)
    /* Translators: the seconds so far. */
    return g_strdup_printf (_ ("Building… %u s"), self->seconds_running);
  if (self->running != NULL)
    return g_strdup (_ ("Building…"));
  if (self->queued)
    return g_strdup (_ ("Waiting…"));
  if (self->cancelled)
    return g_strdup (describe_status (KILN_BUILD_CANCELLED));
  return self->build == NULL ? g_strdup (_ ("Not built")) : NULL;
}

char *
kiln_result_dup_brief (KilnResult *self)
{
  char *state = dup_state (self);

  if (state != NULL)
    return state;
  if (self->build->status != KILN_BUILD_OK && self->build->status != KILN_BUILD_FAILED)
    return g_strdup (describe_status (self->build->status));
  return self->build->cached ? g_strdup (_ ("cached")) : kiln_summarize_time (self->build->seconds);
}

char *
kiln_result_dup_summary (KilnResult *self)
{
  char *state = dup_state (self);
  g_autofree char *time = NULL;
  GString *summary;

  if (state != NULL)
    return state;

  time = kiln_summarize_time (self->build->seconds);
  summary = g_string_new (describe_status (self->build->status));
  if (self->build->error != NULL)
    g_string_append_printf (summary, " · %s", self->build->error);
  g_string_append_printf (summary, " · %s", time);
  if (self->build->cached)
    g_string_append_printf (summary, " · %s", _ ("from the cache"));
  return g_string_free (summary, FALSE);
}

GStrv
kiln_result_dup_hints (KilnResult *self)
{
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();
  g_autoptr (GPtrArray) hints = NULL;

  if (self->build == NULL)
    return g_strv_builder_end (texts);

  if (self->build->cache_use == KILN_CACHE_DAMAGED)
    g_strv_builder_add (texts, self->build->cache_note);
  if (kiln_kernel_survey_get_damage (self->survey) != NULL)
    g_strv_builder_add (texts, kiln_kernel_survey_get_damage (self->survey));
  hints = kiln_build_dup_hints (self->build, G_LIST_MODEL (kiln_engine_get_devices (self->engine)));
  for (guint i = 0; i < hints->len; i++)
    g_strv_builder_add (texts, ((const KilnHint *) hints->pdata[i])->text);
  return g_strv_builder_end (texts);
}

char *
kiln_result_dup_log (KilnResult *self)
{
  const KilnBuild *build = self->build;

  if (build == NULL || *build->output == '\0')
    return g_strdup (build != NULL ? build->log : "");
  return g_strconcat (build->log, *build->log != '\0' ? "\n" : "", _ ("The driver also printed:"),
                      "\n", build->output, NULL);
}
