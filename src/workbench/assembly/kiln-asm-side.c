#include "config.h"

#include "workbench/assembly/kiln-asm-side.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "workbench/files/kiln-cancellable.h"

struct _KilnAsmSide
{
  GObject parent_instance;

  KilnScheduler *scheduler;
  KilnBuildFlags worker;
  KilnAsmTarget target;
  char *profile;
  gboolean wanted;
  gboolean is_behind; /* A cook has come since the last start. */

  /* While it is busy, @job waits for @awaited, for its cook, or for the engine. */
  GCancellable *running;
  KilnJob job;
  KilnResult *awaited;

  KilnAsmResult *result;
  guint64 revision; /* The edit log holds this while there is a @result. */
  char *failure;
};

G_DEFINE_FINAL_TYPE (KilnAsmSide, kiln_asm_side, G_TYPE_OBJECT)

enum
{
  PROP_RESULT = 1,
  PROP_FAILURE,
  PROP_BUSY,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static KilnEditLog *
get_edit_log (KilnAsmSide *self)
{
  return kiln_unsaved_texts_get_edit_log (kiln_scheduler_get_texts (self->scheduler));
}

static void
notify (KilnAsmSide *self, guint id)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
}

static void
stop_awaiting (KilnAsmSide *self)
{
  if (self->awaited != NULL)
    g_signal_handlers_disconnect_by_data (self->awaited, self);
  g_clear_object (&self->awaited);
}

static void
stop (KilnAsmSide *self)
{
  if (self->running == NULL)
    return;

  kiln_cancellable_clear (&self->running);
  stop_awaiting (self);
  kiln_edit_log_release (get_edit_log (self), self->job.revision);
  kiln_job_clear (&self->job);
  notify (self, PROP_BUSY);
}

/* Takes @result, which is of the job's text. */
static void
set_result (KilnAsmSide *self, KilnAsmResult *result)
{
  g_autoptr (KilnAsmResult) old = g_steal_pointer (&self->result);

  if (old != NULL)
    kiln_edit_log_release (get_edit_log (self), self->revision);
  self->result = result;
  self->revision = self->job.revision;
  if (result != NULL)
    kiln_edit_log_hold (get_edit_log (self), self->revision);
  if (result != old)
    notify (self, PROP_RESULT);
}

static void
set_failure (KilnAsmSide *self, const char *failure)
{
  if (g_strcmp0 (self->failure, failure) == 0)
    return;
  kiln_take_string (&self->failure, g_strdup (failure));
  notify (self, PROP_FAILURE);
}

static void
fail (KilnAsmSide *self, const char *failure)
{
  set_failure (self, failure);
  stop (self);
}

static void
on_assembled (GObject *engine, GAsyncResult *end, gpointer user_data)
{
  g_autoptr (KilnAsmResult) result = kiln_engine_assemble_finish (KILN_ENGINE (engine), end);
  KilnAsmSide *self = user_data;

  /* The side may be gone. */
  if (result == NULL)
    return;

  set_failure (self, result->failure);
  if (result->assembly != NULL)
    set_result (self, g_steal_pointer (&result));
  stop (self);
}

static void
assemble (KilnAsmSide *self, KilnBuildFlags worker)
{
  kiln_engine_assemble_async (kiln_scheduler_get_engine (self->scheduler), &self->target,
                              self->job.cooked, self->job.options, self->job.flags | worker,
                              self->job.timeout, self->running, on_assembled, self);
}

static void
on_cooked_aside (GObject *cooker, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  KilnCooked *cooked = kiln_cooker_cook_finish (KILN_COOKER (cooker), result, &error);
  KilnAsmSide *self = user_data;

  /* The side may be gone. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  if ((self->job.cooked = cooked) != NULL)
    assemble (self, self->worker);
  else
    fail (self, error->message);
}

static void
cook_aside (KilnAsmSide *self, KilnProgram *program)
{
  g_autofree char *held_back = NULL;
  g_autofree char *caveat = NULL;
  g_autoptr (GError) error = NULL;

  self->job.options = kiln_program_dup_profile_options (program, self->profile, &held_back, &error);
  if (held_back != NULL)
    caveat = g_strdup_printf (
        _ ("Kiln does not know these options to be harmless, so they are held back: %s. Use this profile to review them."),
        held_back);

  if (self->job.options == NULL || caveat != NULL)
    fail (self, caveat != NULL ? caveat : error->message);
  else
    kiln_program_cook_async (program, kiln_scheduler_get_texts (self->scheduler), self->job.options,
                             self->running, on_cooked_aside, self);
}

/* The worker of that build now holds the listing. */
static void
on_awaited_changed (KilnAsmSide *self)
{
  gboolean was_cancelled = kiln_result_was_cancelled (self->awaited);

  if (kiln_result_is_building (self->awaited))
    return;

  stop_awaiting (self);
  if (was_cancelled)
    fail (self, _ ("It was cancelled."));
  else
    assemble (self, KILN_BUILD_FLAGS_NONE);
}

/* An offline compiler makes the listing in any build, so one that is under way is not repeated. */
static KilnResult *
dup_twin_build (KilnAsmSide *self)
{
  GListModel *results = kiln_scheduler_get_results (self->scheduler);

  for (guint i = 0; i < g_list_model_get_n_items (results); i++)
    {
      g_autoptr (KilnResult) result = g_list_model_get_item (results, i);

      if (kiln_result_get_device (result) == self->target.device &&
          !kiln_device_can (self->target.device, KILN_CAN_RUN) && kiln_result_is_building (result))
        return g_steal_pointer (&result);
    }
  return NULL;
}

static void
start (KilnAsmSide *self)
{
  KilnProgram *program = kiln_scheduler_get_program (self->scheduler);
  const KilnJob *job = kiln_scheduler_get_job (self->scheduler);
  GPtrArray *faults = kiln_scheduler_get_faults (self->scheduler);
  gboolean is_aside;

  stop (self);
  self->is_behind = !self->wanted;
  if (!self->wanted || program == NULL || self->target.device == NULL)
    return;
  if (job->cooked == NULL)
    {
      set_failure (self, faults != NULL && faults->len > 0
                             ? ((const KilnDiagnostic *) faults->pdata[0])->message
                             : NULL);
      return;
    }

  is_aside =
      self->profile != NULL && g_strcmp0 (self->profile, kiln_program_get_profile (program)) != 0;
  self->job =
      (KilnJob){ NULL, NULL, job->flags, job->timeout,
                 is_aside ? kiln_edit_log_get_revision (get_edit_log (self)) : job->revision };
  kiln_edit_log_hold (get_edit_log (self), self->job.revision);
  self->running = g_cancellable_new ();
  notify (self, PROP_BUSY);
  if (is_aside)
    {
      cook_aside (self, program);
      return;
    }

  self->job.cooked = g_object_ref (job->cooked);
  self->job.options = kiln_options_copy (job->options);
  if ((self->awaited = dup_twin_build (self)) != NULL)
    g_signal_connect_swapped (self->awaited, "changed", G_CALLBACK (on_awaited_changed), self);
  else
    assemble (self, self->worker);
}

static void
forget (KilnAsmSide *self)
{
  stop (self);
  set_result (self, NULL);
  set_failure (self, NULL);
}

static void
kiln_asm_side_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KilnAsmSide *self = KILN_ASM_SIDE (object);

  if (id == PROP_RESULT)
    g_value_set_pointer (value, self->result);
  else if (id == PROP_FAILURE)
    g_value_set_string (value, self->failure);
  else
    g_value_set_boolean (value, kiln_asm_side_is_busy (self));
}

static void
kiln_asm_side_dispose (GObject *object)
{
  KilnAsmSide *self = KILN_ASM_SIDE (object);

  g_signal_handlers_disconnect_by_data (self->scheduler, self);
  forget (self);

  G_OBJECT_CLASS (kiln_asm_side_parent_class)->dispose (object);
}

static void
kiln_asm_side_finalize (GObject *object)
{
  KilnAsmSide *self = KILN_ASM_SIDE (object);

  g_clear_object (&self->target.device);
  g_free (self->profile);
  g_object_unref (self->scheduler);

  G_OBJECT_CLASS (kiln_asm_side_parent_class)->finalize (object);
}

static void
kiln_asm_side_class_init (KilnAsmSideClass *klass)
{
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  G_OBJECT_CLASS (klass)->dispose = kiln_asm_side_dispose;
  G_OBJECT_CLASS (klass)->finalize = kiln_asm_side_finalize;
  G_OBJECT_CLASS (klass)->get_property = kiln_asm_side_get_property;

  properties[PROP_RESULT] = g_param_spec_pointer ("result", NULL, NULL, flags);
  properties[PROP_FAILURE] = g_param_spec_string ("failure", NULL, NULL, NULL, flags);
  properties[PROP_BUSY] = g_param_spec_boolean ("busy", NULL, NULL, FALSE, flags);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);
}

static void
kiln_asm_side_init (KilnAsmSide *self)
{
}

KilnAsmSide *
kiln_asm_side_new (KilnScheduler *scheduler, KilnBuildFlags worker)
{
  KilnAsmSide *self = g_object_new (KILN_TYPE_ASM_SIDE, NULL);

  self->scheduler = g_object_ref (scheduler);
  self->worker = worker;
  g_signal_connect_swapped (scheduler, "cooked", G_CALLBACK (start), self);
  g_signal_connect_swapped (scheduler, "notify::program", G_CALLBACK (forget), self);
  return self;
}

void
kiln_asm_side_set_wanted (KilnAsmSide *self, gboolean wanted)
{
  self->wanted = wanted;
  if (wanted ? self->is_behind : kiln_asm_side_is_busy (self))
    start (self);
}

const KilnAsmTarget *
kiln_asm_side_get_target (KilnAsmSide *self)
{
  return &self->target;
}

const char *
kiln_asm_side_get_profile (KilnAsmSide *self)
{
  return self->profile;
}

void
kiln_asm_side_aim (KilnAsmSide *self, const KilnAsmTarget *target, const char *profile)
{
  if (target->device == self->target.device && target->syntax == self->target.syntax &&
      g_strcmp0 (profile, self->profile) == 0)
    return;

  g_set_object (&self->target.device, target->device);
  self->target.syntax = target->syntax;
  kiln_take_string (&self->profile, g_strdup (profile));
  forget (self);
  start (self);
}

KilnAsmResult *
kiln_asm_side_get_result (KilnAsmSide *self)
{
  return self->result;
}

guint
kiln_asm_side_follow (KilnAsmSide *self, const KilnPlace *place)
{
  return kiln_edit_log_follow (get_edit_log (self), self->revision, place->path,
                               (KilnPosition){ place->line, 0 })
      .line;
}

const char *
kiln_asm_side_get_failure (KilnAsmSide *self)
{
  return self->failure;
}

gboolean
kiln_asm_side_is_busy (KilnAsmSide *self)
{
  return self->running != NULL;
}

gboolean
kiln_asm_side_is_stale (KilnAsmSide *self)
{
  return self->running != NULL || self->is_behind || self->failure != NULL ||
         kiln_scheduler_is_outdated (self->scheduler) ||
         kiln_scheduler_is_cooking (self->scheduler);
}
