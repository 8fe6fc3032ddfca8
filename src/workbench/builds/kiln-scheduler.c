#include "config.h"

#include "workbench/builds/kiln-scheduler.h"

#include <glib/gi18n.h>

#include "workbench/files/kiln-cancellable.h"

struct _KilnScheduler
{
  GObject parent_instance;

  KilnEngine *engine;
  KilnUnsavedTexts *texts;
  KilnDeviceSelection *devices;
  KilnProgram *program;
  GSignalGroup *program_signals;
  GListStore *results;

  gboolean build_while_typing;
  double timeout; /* 0 for the default one */
  double default_timeout;
  KilnBuildFlags flags;

  KilnJob job; /* what was cooked last */
  GPtrArray *faults;
  gboolean outdated;
  guint delay_source;
  GCancellable *cooking;
  guint told_states;  /* Each bit is the value of a property when that was last notified. */
  GPtrArray *exports; /* GTasks that wait for the cook */
};

typedef struct
{
  KilnScheduler *scheduler; /* valid unless cancelled */
  GCancellable *cancellable;
  KilnJob job;
} Cook;

G_DEFINE_FINAL_TYPE (KilnScheduler, kiln_scheduler, G_TYPE_OBJECT)

enum
{
  STARTED,
  COOKED,
  RESULTS_CHANGED,
  N_SIGNALS
};

enum
{
  PROP_PROGRAM = 1,
  PROP_BUSY,
  PROP_COOKING,
  PROP_WAITING,
  PROP_OUTDATED,
  PROP_HAS_BUILD,
  PROP_ALL_BUILDING,
  N_PROPS
};

static guint signals[N_SIGNALS];
static GParamSpec *properties[N_PROPS];

static void
cook_free (Cook *cook)
{
  kiln_job_clear (&cook->job);
  g_object_unref (cook->cancellable);
  g_free (cook);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Cook, cook_free)

static guint
count_results (KilnScheduler *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->results));
}

static KilnResult *
get_result (KilnScheduler *self, guint index)
{
  g_autoptr (KilnResult) result = g_list_model_get_item (G_LIST_MODEL (self->results), index);

  return result;
}

static gboolean
are_all_building (KilnScheduler *self)
{
  for (guint i = 0; i < count_results (self); i++)
    if (!kiln_result_is_building (get_result (self, i)))
      return FALSE;
  return count_results (self) > 0;
}

static const struct
{
  const char *name;
  gboolean (*get) (KilnScheduler *self);
} states[N_PROPS] = {
  [PROP_BUSY] = { "busy", kiln_scheduler_is_busy },
  [PROP_COOKING] = { "cooking", kiln_scheduler_is_cooking },
  [PROP_WAITING] = { "waiting", kiln_scheduler_is_waiting },
  [PROP_OUTDATED] = { "outdated", kiln_scheduler_is_outdated },
  [PROP_HAS_BUILD] = { "has-build", kiln_scheduler_has_build },
  [PROP_ALL_BUILDING] = { "all-building", are_all_building },
};

static void
notify_states (KilnScheduler *self)
{
  for (guint id = PROP_BUSY; id < N_PROPS; id++)
    if (states[id].get (self) != (gboolean) (self->told_states >> id & 1))
      {
        self->told_states ^= 1u << id;
        g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
      }
}

static void
emit_results_changed (KilnScheduler *self)
{
  guint64 oldest = self->job.revision;

  /* A build under way is always of the last cook. */
  for (guint i = 0; i < count_results (self); i++)
    if (kiln_result_get_build (get_result (self, i)) != NULL)
      oldest = MIN (oldest, kiln_result_get_revision (get_result (self, i)));
  kiln_edit_log_forget_before (kiln_unsaved_texts_get_edit_log (self->texts), oldest);

  g_signal_emit (self, signals[RESULTS_CHANGED], 0);
}

static void
answer_export (KilnScheduler *self, GTask *task)
{
  if (self->faults == NULL)
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_CANCELLED, "%s",
                             _ ("The build was cancelled."));
  else if (self->faults->len > 0)
    {
      const KilnDiagnostic *fault = g_ptr_array_index (self->faults, 0);

      g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_FAILED, "%s", fault->message);
    }
  else
    g_task_return_pointer (task, g_object_ref (self->job.cooked), g_object_unref);
}

static void
answer_exports (KilnScheduler *self)
{
  /* If the window has closed, the exports hold the last references. */
  G_GNUC_UNUSED g_autoptr (KilnScheduler) held = g_object_ref (self);

  while (self->exports->len > 0)
    {
      g_autoptr (GTask) task = g_ptr_array_steal_index (self->exports, 0);

      answer_export (self, task);
    }
}

static void
stop_cooking (KilnScheduler *self)
{
  g_clear_handle_id (&self->delay_source, g_source_remove);
  kiln_cancellable_clear (&self->cooking);
}

static void
forget_cook (KilnScheduler *self)
{
  kiln_job_clear (&self->job);
  g_clear_pointer (&self->faults, g_ptr_array_unref);
}

static void
on_cooked (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Cook) cook = user_data;
  g_autoptr (GError) error = NULL;
  KilnScheduler *self = cook->scheduler;
  gboolean had_faults;

  cook->job.cooked = kiln_cooker_cook_finish (KILN_COOKER (source), result, &error);
  if (g_cancellable_is_cancelled (cook->cancellable))
    return;

  had_faults = self->faults != NULL && self->faults->len > 0;
  g_clear_object (&self->cooking);
  forget_cook (self);
  self->job = cook->job;
  cook->job = (KilnJob){ 0 };

  if (self->job.cooked != NULL)
    self->faults = g_ptr_array_ref (kiln_cooked_get_faults (self->job.cooked));
  else
    {
      self->faults = kiln_diagnostic_array_new ();
      g_ptr_array_add (self->faults, kiln_diagnostic_new (KILN_SEVERITY_ERROR, error->message));
    }

  for (guint i = 0; i < count_results (self); i++)
    if (self->job.cooked != NULL)
      kiln_result_start (get_result (self, i), &self->job);
    else
      kiln_result_clear (get_result (self, i));

  g_signal_emit (self, signals[COOKED], 0);
  if (had_faults || self->faults->len > 0)
    emit_results_changed (self);
  notify_states (self);
  answer_exports (self);
}

static void
build_now (KilnScheduler *self)
{
  kiln_scheduler_build (self, KILN_BUILD_FLAGS_NONE);
}

static void
on_typing_paused (gpointer user_data)
{
  KilnScheduler *self = user_data;

  self->delay_source = 0;
  build_now (self);
}

static void
on_input_edited (KilnScheduler *self)
{
  self->outdated = TRUE;
  g_clear_handle_id (&self->delay_source, g_source_remove);

  /* With no device this is only a cook, which keeps the export current. */
  if (self->build_while_typing || count_results (self) == 0)
    self->delay_source = g_timeout_add_once (KILN_TYPING_DELAY_MS, on_typing_paused, self);
  notify_states (self);
}

static gboolean
may_depend_on (KilnScheduler *self, const char *path)
{
  if (self->program == NULL)
    return FALSE;
  return self->cooking != NULL || self->job.cooked == NULL ||
         kiln_cooked_has_path (self->job.cooked, path);
}

static void
on_text_edited (KilnScheduler *self, const char *path)
{
  if (may_depend_on (self, path))
    on_input_edited (self);
}

static void
on_text_dropped (KilnScheduler *self, const char *path)
{
  if (may_depend_on (self, path))
    build_now (self);
}

static KilnResult *
add_result (KilnScheduler *self, KilnDevice *device, guint position)
{
  g_autoptr (KilnResult) result = kiln_result_new (self->engine, device);

  g_signal_connect_object (result, "changed", G_CALLBACK (notify_states), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (result, "finished", G_CALLBACK (emit_results_changed), self,
                           G_CONNECT_SWAPPED);
  g_list_store_insert (self->results, position, result);
  return result;
}

static void
on_devices_changed (KilnScheduler *self)
{
  GPtrArray *devices = kiln_device_selection_get_devices (self->devices);
  gboolean removed = FALSE;
  gboolean needs_cook = FALSE;

  for (guint i = count_results (self); i-- > 0;)
    if (!kiln_device_selection_has (self->devices, kiln_result_get_device (get_result (self, i))))
      {
        kiln_result_clear (get_result (self, i));
        g_list_store_remove (self->results, i);
        removed = TRUE;
      }

  /* Both lists are in the engine's order. */
  for (guint i = 0; i < devices->len; i++)
    {
      KilnDevice *device = g_ptr_array_index (devices, i);
      KilnResult *result;

      if (i < count_results (self) && kiln_result_get_device (get_result (self, i)) == device)
        continue;

      result = add_result (self, device, i);
      if (self->outdated)
        needs_cook = TRUE;
      else if (self->cooking == NULL && self->job.cooked != NULL)
        kiln_result_start (result, &self->job);
    }

  if (needs_cook || (removed && self->outdated && devices->len == 0))
    build_now (self);
  if (removed)
    emit_results_changed (self);
  notify_states (self);
}

static void
kiln_scheduler_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  switch (id)
    {
    case PROP_PROGRAM:
      g_value_set_object (value, KILN_SCHEDULER (object)->program);
      break;
    default:
      g_value_set_boolean (value, states[id].get (KILN_SCHEDULER (object)));
    }
}

static void
kiln_scheduler_dispose (GObject *object)
{
  KilnScheduler *self = KILN_SCHEDULER (object);

  stop_cooking (self);
  forget_cook (self);
  g_clear_object (&self->program_signals);
  g_clear_object (&self->program);

  G_OBJECT_CLASS (kiln_scheduler_parent_class)->dispose (object);
}

static void
kiln_scheduler_finalize (GObject *object)
{
  KilnScheduler *self = KILN_SCHEDULER (object);

  g_ptr_array_unref (self->exports);
  g_object_unref (self->results);
  g_object_unref (self->devices);
  g_object_unref (self->texts);
  g_object_unref (self->engine);

  G_OBJECT_CLASS (kiln_scheduler_parent_class)->finalize (object);
}

static void
kiln_scheduler_class_init (KilnSchedulerClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = kiln_scheduler_dispose;
  G_OBJECT_CLASS (klass)->finalize = kiln_scheduler_finalize;
  G_OBJECT_CLASS (klass)->get_property = kiln_scheduler_get_property;

  properties[PROP_PROGRAM] = g_param_spec_object ("program", NULL, NULL, KILN_TYPE_PROGRAM,
                                                  G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  for (guint id = PROP_BUSY; id < N_PROPS; id++)
    properties[id] = g_param_spec_boolean (states[id].name, NULL, NULL, FALSE,
                                           G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);

  signals[STARTED] = g_signal_new ("started", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  signals[COOKED] = g_signal_new ("cooked", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
  signals[RESULTS_CHANGED] = g_signal_new ("results-changed", G_TYPE_FROM_CLASS (klass),
                                           G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_scheduler_init (KilnScheduler *self)
{
  self->results = g_list_store_new (KILN_TYPE_RESULT);
  self->exports = g_ptr_array_new_with_free_func (g_object_unref);
  self->build_while_typing = TRUE;
  self->default_timeout = KILN_DEFAULT_TIMEOUT;

  self->program_signals = g_signal_group_new (KILN_TYPE_PROGRAM);
  g_signal_group_connect_swapped (self->program_signals, "options-edited",
                                  G_CALLBACK (on_input_edited), self);
  g_signal_group_connect_swapped (self->program_signals, "switched", G_CALLBACK (build_now), self);
}

KilnScheduler *
kiln_scheduler_new (KilnEngine *engine, KilnUnsavedTexts *texts, KilnDeviceSelection *devices)
{
  KilnScheduler *self = g_object_new (KILN_TYPE_SCHEDULER, NULL);

  self->engine = g_object_ref (engine);
  self->texts = g_object_ref (texts);
  self->devices = g_object_ref (devices);

  g_signal_connect_object (texts, "edited", G_CALLBACK (on_text_edited), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (texts, "dropped", G_CALLBACK (on_text_dropped), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (texts, "moved", G_CALLBACK (build_now), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (devices, "notify::devices", G_CALLBACK (on_devices_changed), self,
                           G_CONNECT_SWAPPED);
  on_devices_changed (self);
  return self;
}

KilnEngine *
kiln_scheduler_get_engine (KilnScheduler *self)
{
  return self->engine;
}

KilnUnsavedTexts *
kiln_scheduler_get_texts (KilnScheduler *self)
{
  return self->texts;
}

KilnProgram *
kiln_scheduler_get_program (KilnScheduler *self)
{
  return self->program;
}

void
kiln_scheduler_set_program (KilnScheduler *self, KilnProgram *program)
{
  if (self->program == program)
    return;

  g_signal_group_set_target (self->program_signals, program);
  g_set_object (&self->program, program);
  stop_cooking (self);
  forget_cook (self);
  self->outdated = FALSE;
  for (guint i = 0; i < count_results (self); i++)
    kiln_result_clear (get_result (self, i));
  answer_exports (self);

  build_now (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PROGRAM]);
  g_signal_emit (self, signals[COOKED], 0);
  emit_results_changed (self);
  notify_states (self);
}

void
kiln_scheduler_set_build_while_typing (KilnScheduler *self, gboolean enabled)
{
  self->build_while_typing = enabled;
  if (self->outdated)
    on_input_edited (self);
}

void
kiln_scheduler_set_default_timeout (KilnScheduler *self, double timeout)
{
  self->default_timeout = timeout;
}

void
kiln_scheduler_set_limits (KilnScheduler *self, double timeout, KilnBuildFlags flags)
{
  self->timeout = timeout;
  self->flags = flags;
}

double
kiln_scheduler_get_limits (KilnScheduler *self, KilnBuildFlags *flags)
{
  if (flags != NULL)
    *flags = self->flags;
  return self->timeout > 0 ? self->timeout : self->default_timeout;
}

gboolean
kiln_scheduler_builds_while_typing (KilnScheduler *self)
{
  return self->build_while_typing;
}

void
kiln_scheduler_cook_async (KilnScheduler *self,
                           GCancellable *cancellable,
                           GAsyncReadyCallback callback,
                           gpointer user_data)
{
  g_autoptr (KilnOptions) options = kiln_program_dup_options (self->program);

  kiln_program_cook_async (self->program, self->texts, options, cancellable, callback, user_data);
}

void
kiln_scheduler_build (KilnScheduler *self, KilnBuildFlags flags)
{
  Cook *cook;

  if (self->program == NULL)
    return;

  stop_cooking (self);
  self->cooking = g_cancellable_new ();
  self->outdated = FALSE;

  cook = g_new0 (Cook, 1);
  cook->scheduler = self;
  cook->cancellable = g_object_ref (self->cooking);
  cook->job.options = kiln_program_dup_options (self->program);
  cook->job.timeout = kiln_scheduler_get_limits (self, &cook->job.flags);
  cook->job.flags |= flags;
  cook->job.revision = kiln_edit_log_get_revision (kiln_unsaved_texts_get_edit_log (self->texts));

  kiln_scheduler_cook_async (self, self->cooking, on_cooked, cook);
  g_signal_emit (self, signals[STARTED], 0);
  notify_states (self);
}

void
kiln_scheduler_cancel (KilnScheduler *self)
{
  gboolean was_cooking = self->cooking != NULL;

  stop_cooking (self);
  self->outdated |= was_cooking;
  for (guint i = 0; i < count_results (self); i++)
    if (was_cooking || kiln_result_is_building (get_result (self, i)))
      kiln_result_cancel (get_result (self, i));
  notify_states (self);
  answer_exports (self);
}

void
kiln_scheduler_note_file_changed (KilnScheduler *self)
{
  on_input_edited (self);
}

gboolean
kiln_scheduler_is_busy (KilnScheduler *self)
{
  for (guint i = 0; i < count_results (self); i++)
    if (kiln_result_is_building (get_result (self, i)))
      return TRUE;
  return self->cooking != NULL;
}

gboolean
kiln_scheduler_is_cooking (KilnScheduler *self)
{
  return self->cooking != NULL;
}

gboolean
kiln_scheduler_is_waiting (KilnScheduler *self)
{
  return self->delay_source != 0;
}

gboolean
kiln_scheduler_is_outdated (KilnScheduler *self)
{
  return self->outdated;
}

GListModel *
kiln_scheduler_get_results (KilnScheduler *self)
{
  return G_LIST_MODEL (self->results);
}

KilnCooked *
kiln_scheduler_get_cooked (KilnScheduler *self)
{
  return self->job.cooked;
}

guint64
kiln_scheduler_get_revision (KilnScheduler *self)
{
  return self->job.revision;
}

const KilnJob *
kiln_scheduler_get_job (KilnScheduler *self)
{
  return &self->job;
}

GPtrArray *
kiln_scheduler_get_faults (KilnScheduler *self)
{
  return self->faults;
}

gboolean
kiln_scheduler_has_build (KilnScheduler *self)
{
  for (guint i = 0; i < count_results (self); i++)
    if (kiln_result_get_build (get_result (self, i)) != NULL)
      return TRUE;
  return FALSE;
}

void
kiln_scheduler_export_async (KilnScheduler *self, GAsyncReadyCallback callback, gpointer user_data)
{
  g_return_if_fail (self->program != NULL);

  g_ptr_array_add (self->exports, g_task_new (self, NULL, callback, user_data));
  if (self->delay_source != 0 || (self->outdated && !kiln_scheduler_has_build (self)))
    build_now (self);
  if (self->cooking == NULL)
    answer_exports (self);
}

KilnCooked *
kiln_scheduler_export_finish (KilnScheduler *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
