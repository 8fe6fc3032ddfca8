#include "config.h"

#include "workbench/runs/kiln-launcher-private.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "workbench/files/kiln-cancellable.h"
#include "workbench/runs/sequences/kiln-setup-programs.h"

#define TYPING_DELAY_MS 400

G_DEFINE_FINAL_TYPE (KilnLauncher, kiln_launcher, G_TYPE_OBJECT)

enum
{
  ASKED,
  FINISHED,
  TOUCHED,
  N_SIGNALS
};

static GParamSpec *properties[N_PROPERTIES];
static guint signals[N_SIGNALS];

void
kiln_launcher_publish (KilnLauncher *self)
{
  g_object_freeze_notify (G_OBJECT (self));
  for (guint id = PROP_BUSY; id < N_PROPERTIES; id++)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      g_object_get_property (G_OBJECT (self), properties[id]->name, &value);
      if (g_param_values_cmp (properties[id], &value, &self->published[id]) == 0)
        continue;
      g_value_copy (&value, &self->published[id]);
      g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
    }
  g_object_thaw_notify (G_OBJECT (self));
}

Work
kiln_launcher_get_due_work (KilnLauncher *self)
{
  return self->state.asked | (self->follows ? self->state.followed & ~self->state.done : WORK_NONE);
}

void
kiln_launcher_forget_request (KilnLauncher *self)
{
  self->state.asked = WORK_NONE;
  g_clear_pointer (&self->state.kernel, g_free);
}

void
kiln_launcher_set_outcome (KilnLauncher *self,
                           KilnVerdict verdict,
                           const char *reason,
                           Edition edition)
{
  kiln_take_string (&self->outcome.reason, g_strdup (reason));
  self->outcome.verdict = verdict;
  self->outcome.edition = edition;
}

static void
start_edition (KilnLauncher *self)
{
  self->state.edition++;
  self->state.done = WORK_NONE;
  g_signal_emit (self, signals[TOUCHED], 0, FALSE);
}

static void
restart (KilnLauncher *self)
{
  kiln_launcher_stop_round (self);
  if ((kiln_launcher_get_due_work (self) != WORK_NONE || self->watched ||
       self->preparing.length > 0) &&
      kiln_scheduler_get_program (self->scheduler) != NULL &&
      !kiln_device_selection_is_searching (self->selection))
    kiln_launcher_start_round (self);
  kiln_launcher_publish (self);
}

static void
start_if_idle (KilnLauncher *self)
{
  if (self->state.phase == PHASE_IDLE)
    restart (self);
}

/* Without following, a kernel that has been launched goes on to its end. */
static gboolean
must_go_on (KilnLauncher *self)
{
  return !self->follows && self->state.phase >= PHASE_RUNNING;
}

static void
on_input_changed (KilnLauncher *self)
{
  start_edition (self);
  if (must_go_on (self))
    kiln_launcher_publish (self);
  else
    restart (self);
}

static void
on_data_changed (KilnLauncher *self)
{
  g_signal_emit (self, signals[TOUCHED], 0, TRUE);
  on_input_changed (self);
}

static void
on_program_changed (KilnLauncher *self)
{
  KilnProgram *program = kiln_scheduler_get_program (self->scheduler);

  if (program == kiln_setup_form_get_program (self->form))
    return;

  kiln_cancellable_clear (&self->comparing);
  self->state.is_changing_program = kiln_setup_form_stays_with (self->form, program);
  if (!self->state.is_changing_program)
    kiln_launcher_cancel (self);
  else if (self->state.phase < PHASE_RUNNING)
    kiln_launcher_stop_round (self);
  g_clear_object (&self->surveyed);
  kiln_setup_form_set_program (self->form, program);
}

static void
on_sources_cooked (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnRunSources) sources = kiln_run_sources_cook_finish (result, &error);
  KilnLauncher *self = user_data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (sources == NULL || !kiln_run_sources_equal (sources, self->sources))
    on_input_changed (self);
}

/* Going to another program of the set-up changes no input, but the scheduler then forgets any edit
 * that it had not cooked yet. So all the texts are compared with those that gave the runs. */
static void
finish_changing_program (KilnLauncher *self)
{
  const KilnSetup *setup = kiln_setup_form_get_setup (self->form);

  self->state.is_changing_program = FALSE;
  if (self->sources == NULL || setup == NULL)
    {
      on_input_changed (self);
      return;
    }

  kiln_cancellable_renew (&self->comparing);
  kiln_run_sources_cook_async (kiln_setup_form_get_program (self->form),
                               kiln_scheduler_get_texts (self->scheduler), setup, self->comparing,
                               on_sources_cooked, self);
  start_if_idle (self);
}

static void
on_cooked (KilnLauncher *self)
{
  on_program_changed (self);
  if (!self->state.is_changing_program)
    on_input_changed (self);
  else if (!kiln_scheduler_is_cooking (self->scheduler))
    finish_changing_program (self);
}

/* A run that went on through a change of program has kept the form from getting the new kernels. */
static void
on_finished (KilnLauncher *self)
{
  if (self->surveyed == NULL && kiln_launcher_get_due_work (self) == WORK_NONE)
    start_if_idle (self);
}

static void
on_typing_paused (gpointer user_data)
{
  KilnLauncher *self = user_data;

  self->delay_source = 0;
  restart (self);
}

static void
on_setup_edited (KilnLauncher *self)
{
  start_edition (self);
  if (kiln_launcher_get_due_work (self) != WORK_NONE && !must_go_on (self))
    {
      kiln_launcher_stop_round (self);
      self->state.phase = PHASE_WAITING;
      self->delay_source = g_timeout_add_once (TYPING_DELAY_MS, on_typing_paused, self);
    }
  else if (kiln_setup_form_lacks_signatures (self->form))
    start_if_idle (self);
  kiln_launcher_publish (self);
}

static void
on_setup_switched (KilnLauncher *self)
{
  const KilnSetup *setup = kiln_setup_form_get_setup (self->form);

  self->state.followed = WORK_NONE;
  if (self->state.phase >= PHASE_LOOKING)
    kiln_launcher_cancel (self);

  start_edition (self);
  kiln_launcher_set_outcome (self, KILN_VERDICT_NONE, NULL, self->state.edition);
  kiln_file_watch_set_paths (self->data_files, (const char *[]){ NULL });
  kiln_source_keeper_forget (self->keeper);
  g_clear_pointer (&self->obstacle, g_free);
  kiln_run_list_prune (self->runs, NULL, FALSE);
  kiln_launcher_show_findings (self, WORK_RUN, NULL, 0);
  kiln_launcher_show_findings (self, WORK_CHECK, NULL, 0);
  if (self->surveyed != NULL && setup != NULL &&
      kiln_setup_reaches_beyond (setup, kiln_setup_form_get_program (self->form)))
    start_if_idle (self);
  kiln_launcher_publish (self);
}

static void
kiln_launcher_dispose (GObject *object)
{
  KilnLauncher *self = KILN_LAUNCHER (object);

  kiln_launcher_stop_round (self);
  kiln_launcher_forget_request (self);
  kiln_launcher_fail_preparations (self, G_IO_ERROR_CANCELLED, "Cancelled");
  kiln_cancellable_clear (&self->comparing);
  g_clear_object (&self->surveyed);
  g_clear_object (&self->exam);
  g_clear_object (&self->data_files);
  g_clear_object (&self->keeper);
  g_clear_pointer (&self->sources, kiln_run_sources_unref);
  g_clear_pointer (&self->setup, kiln_setup_free);
  g_clear_object (&self->runs);
  g_clear_object (&self->form);
  g_clear_object (&self->problems);
  g_clear_object (&self->selection);
  g_clear_object (&self->scheduler);
  g_clear_pointer (&self->obstacle, g_free);
  g_clear_pointer (&self->outcome.reason, g_free);

  G_OBJECT_CLASS (kiln_launcher_parent_class)->dispose (object);
}

static void
kiln_launcher_finalize (GObject *object)
{
  for (guint id = PROP_BUSY; id < N_PROPERTIES; id++)
    g_value_unset (&KILN_LAUNCHER (object)->published[id]);

  G_OBJECT_CLASS (kiln_launcher_parent_class)->finalize (object);
}

static char *
dup_activity (KilnLauncher *self)
{
  if (!kiln_launcher_is_busy (self))
    return NULL;

  switch (self->state.phase)
    {
    case PHASE_RUNNING:
      return g_strdup_printf (_ ("Running on %s…"), kiln_device_get_label (self->round->device));
    case PHASE_CHECKING:
      return g_strdup (_ ("Checking…"));
    case PHASE_EXAMINING:
      return g_strdup (_ ("Trying the lesson’s tests…"));
    default:
      return g_strdup (_ ("Building…"));
    }
}

static void
kiln_launcher_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KilnLauncher *self = KILN_LAUNCHER (object);

  switch (id)
    {
    case PROP_FOLLOWS:
      g_value_set_boolean (value, self->follows);
      break;
    case PROP_WATCHED:
      g_value_set_boolean (value, self->watched);
      break;
    case PROP_BUSY:
      g_value_set_boolean (value, kiln_launcher_is_busy (self));
      break;
    case PROP_RENEWING:
      g_value_set_boolean (value, kiln_launcher_is_renewing (self));
      break;
    case PROP_OUTDATED:
      g_value_set_boolean (value, kiln_launcher_is_outdated (self));
      break;
    case PROP_HAS_OLD_RUNS:
      g_value_set_boolean (value, kiln_launcher_has_old_runs (self));
      break;
    case PROP_ACTIVITY:
      g_value_take_string (value, dup_activity (self));
      break;
    case PROP_HINT:
      g_value_set_string (value, self->state.phase >= PHASE_RUNNING ? self->round->hint : NULL);
      break;
    case PROP_OBSTACLE:
      g_value_set_string (value, self->obstacle);
      break;
    case PROP_REASON:
      g_value_set_string (value, self->outcome.reason);
      break;
    case PROP_PROGRESS:
      g_value_set_double (value, self->state.phase >= PHASE_RUNNING ? self->round->fraction : -1);
      break;
    case PROP_VERDICT:
      g_value_set_uint (value, self->outcome.verdict);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
kiln_launcher_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_FOLLOWS)
    kiln_launcher_set_follows (KILN_LAUNCHER (object), g_value_get_boolean (value));
  else
    kiln_launcher_set_watched (KILN_LAUNCHER (object), g_value_get_boolean (value));
}

static void
kiln_launcher_class_init (KilnLauncherClass *klass)
{
  static const char *const signal_names[] = { "asked", "finished" };
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
  const GParamFlags read_only = flags & ~G_PARAM_WRITABLE;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->dispose = kiln_launcher_dispose;
  object_class->finalize = kiln_launcher_finalize;
  object_class->get_property = kiln_launcher_get_property;
  object_class->set_property = kiln_launcher_set_property;

  properties[PROP_FOLLOWS] = g_param_spec_boolean ("follows", NULL, NULL, TRUE, flags);
  properties[PROP_WATCHED] = g_param_spec_boolean ("watched", NULL, NULL, FALSE, flags);
  properties[PROP_BUSY] = g_param_spec_boolean ("busy", NULL, NULL, FALSE, read_only);
  properties[PROP_RENEWING] = g_param_spec_boolean ("renewing", NULL, NULL, FALSE, read_only);
  properties[PROP_OUTDATED] = g_param_spec_boolean ("outdated", NULL, NULL, FALSE, read_only);
  properties[PROP_HAS_OLD_RUNS] =
      g_param_spec_boolean ("has-old-runs", NULL, NULL, FALSE, read_only);
  properties[PROP_ACTIVITY] = g_param_spec_string ("activity", NULL, NULL, NULL, read_only);
  properties[PROP_HINT] = g_param_spec_string ("hint", NULL, NULL, NULL, read_only);
  properties[PROP_OBSTACLE] = g_param_spec_string ("obstacle", NULL, NULL, NULL, read_only);
  properties[PROP_REASON] = g_param_spec_string ("reason", NULL, NULL, NULL, read_only);
  properties[PROP_PROGRESS] = g_param_spec_double ("progress", NULL, NULL, -1, 1, -1, read_only);
  properties[PROP_VERDICT] =
      g_param_spec_uint ("verdict", NULL, NULL, 0, G_MAXUINT, KILN_VERDICT_NONE, read_only);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);

  signals[TOUCHED] = g_signal_new ("touched", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
  for (guint i = 0; i < G_N_ELEMENTS (signal_names); i++)
    signals[i] = g_signal_new (signal_names[i], G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                               NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_launcher_init (KilnLauncher *self)
{
  self->form = kiln_setup_form_new ();
  self->runs = kiln_run_list_new ();
  self->data_files = kiln_file_watch_new ();
  self->follows = TRUE;
  for (guint id = PROP_BUSY; id < N_PROPERTIES; id++)
    g_param_value_set_default (properties[id], &self->published[id]);
}

static void
follow (KilnLauncher *self, gpointer object, const char *signal, void (*handler) (KilnLauncher *))
{
  g_signal_connect_object (object, signal, G_CALLBACK (handler), self, G_CONNECT_SWAPPED);
}

KilnLauncher *
kiln_launcher_new (KilnScheduler *scheduler,
                   KilnDeviceSelection *selection,
                   KilnProblemList *problems)
{
  KilnLauncher *self = g_object_new (KILN_TYPE_LAUNCHER, NULL);

  self->scheduler = g_object_ref (scheduler);
  self->selection = g_object_ref (selection);
  self->problems = g_object_ref (problems);
  self->keeper = kiln_source_keeper_new (scheduler, self->form);
  g_signal_connect (self, "finished", G_CALLBACK (on_finished), NULL);
  follow (self, self->keeper, "edited", on_setup_edited);
  follow (self, self->form, "edited", on_setup_edited);
  follow (self, self->form, "switched", on_setup_switched);
  follow (self, scheduler, "cooked", on_cooked);
  follow (self, scheduler, "notify::outdated", kiln_launcher_publish);
  follow (self, scheduler, "notify::waiting", kiln_launcher_publish);
  follow (self, scheduler, "notify::cooking", kiln_launcher_publish);
  follow (self, scheduler, "notify::program", on_program_changed);
  follow (self, selection, "notify::runners", on_input_changed);
  follow (self, selection, "notify::searching", start_if_idle);
  follow (self, self->data_files, "changed", on_data_changed);
  follow (self, self->data_files, "looked", kiln_launcher_note_files_seen);
  on_program_changed (self);
  kiln_launcher_publish (self);
  return self;
}

KilnSetupForm *
kiln_launcher_get_form (KilnLauncher *self)
{
  return self->form;
}

KilnRunList *
kiln_launcher_get_runs (KilnLauncher *self)
{
  return self->runs;
}

gboolean
kiln_launcher_get_watched (KilnLauncher *self)
{
  return self->watched;
}

void
kiln_launcher_set_watched (KilnLauncher *self, gboolean watched)
{
  if (self->watched == !!watched)
    return;

  self->watched = !!watched;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_WATCHED]);
  if (watched)
    start_if_idle (self);
}

void
kiln_launcher_set_follows (KilnLauncher *self, gboolean follows)
{
  if (self->follows == !!follows)
    return;

  self->follows = !!follows;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_FOLLOWS]);
  start_if_idle (self);
  kiln_launcher_publish (self);
}

void
kiln_launcher_set_exam (KilnLauncher *self, KilnExam *exam)
{
  if (g_set_object (&self->exam, exam))
    on_input_changed (self);
}

void
kiln_launcher_look_at_files (KilnLauncher *self)
{
  kiln_file_watch_look (self->data_files);
  kiln_source_keeper_look (self->keeper);
}

static void
ask (KilnLauncher *self, Work work, const char *kernel)
{
  kiln_launcher_stop_round (self);
  self->state.asked = work;
  kiln_take_string (&self->state.kernel, g_strdup (kernel));
  self->state.followed |= work;
  if (kiln_scheduler_is_outdated (self->scheduler))
    kiln_scheduler_build (self->scheduler, KILN_BUILD_FLAGS_NONE);
  restart (self);
  g_signal_emit (self, signals[ASKED], 0);
}

void
kiln_launcher_run (KilnLauncher *self)
{
  ask (self, WORK_RUN, NULL);
}

void
kiln_launcher_run_kernel (KilnLauncher *self, const char *kernel)
{
  ask (self, WORK_RUN, kernel);
}

void
kiln_launcher_check (KilnLauncher *self)
{
  ask (self, WORK_CHECK, NULL);
}

void
kiln_launcher_prepare_async (KilnLauncher *self,
                             GCancellable *cancellable,
                             GAsyncReadyCallback callback,
                             gpointer user_data)
{
  /* The kernel that runs may be the endless one that the user wants to look into. */
  if (self->state.phase >= PHASE_RUNNING)
    kiln_launcher_cancel (self);
  kiln_launcher_stop_round (self);
  g_queue_push_tail (&self->preparing, g_task_new (NULL, cancellable, callback, user_data));
  if (kiln_scheduler_is_outdated (self->scheduler))
    kiln_scheduler_build (self->scheduler, KILN_BUILD_FLAGS_NONE);
  restart (self);
}

KilnPreparation *
kiln_launcher_prepare_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
kiln_launcher_cancel (KilnLauncher *self)
{
  /* Some results may be of this round, and others of the one before. */
  if (self->state.phase >= PHASE_RUNNING)
    start_edition (self);
  kiln_launcher_forget_request (self);
  self->state.followed = WORK_NONE;
  kiln_launcher_stop_round (self);
  kiln_launcher_publish (self);
  kiln_launcher_fail_preparations (self, G_IO_ERROR_CANCELLED, "Cancelled");
}

void
kiln_launcher_replay_async (KilnLauncher *self,
                            KilnDevice *device,
                            const KilnRunLook *look,
                            GCancellable *cancellable,
                            GAsyncReadyCallback callback,
                            gpointer user_data)
{
  double timeout = kiln_scheduler_get_limits (self->scheduler, NULL);
  KilnRunTarget target = kiln_run_sources_get_target (self->sources, NULL, device, timeout);
  g_autoptr (KilnSetup) setup = kiln_setup_copy (self->setup);

  kiln_run_sources_place_steps (self->sources, setup);
  target.look = *look;
  target.reference = NULL;
  setup->repeat = 1;
  g_ptr_array_set_size (setup->expectations, 0);
  g_clear_pointer (&setup->reference, g_free);
  g_clear_pointer (&setup->time_limit, g_free);
  g_ptr_array_set_size (setup->cost_limits, 0);
  kiln_engine_run_async (kiln_scheduler_get_engine (self->scheduler), &target, setup,
                         KILN_RUN_FLAGS_NONE, NULL, cancellable, callback, user_data);
}

gboolean
kiln_launcher_can_replay (KilnLauncher *self)
{
  return self->sources != NULL && !kiln_launcher_is_busy (self) &&
         !kiln_launcher_has_old_runs (self);
}

gboolean
kiln_launcher_is_busy (KilnLauncher *self)
{
  return self->state.asked != WORK_NONE || self->state.phase == PHASE_WAITING ||
         (self->round != NULL && self->round->work != WORK_NONE);
}

const char *
kiln_launcher_get_obstacle (KilnLauncher *self)
{
  return self->obstacle;
}

KilnVerdict
kiln_launcher_get_verdict (KilnLauncher *self)
{
  return self->outcome.verdict;
}

const char *
kiln_launcher_get_reason (KilnLauncher *self)
{
  return self->outcome.reason;
}

/* The scheduler starts to cook another program before it says that it has one. */
static gboolean
is_cooking_an_edit (KilnLauncher *self)
{
  return kiln_scheduler_is_cooking (self->scheduler) && !self->state.is_changing_program &&
         kiln_scheduler_get_program (self->scheduler) == kiln_setup_form_get_program (self->form);
}

/* An edit of the text or the options starts its edition only once it has been cooked. */
static gboolean
is_text_ahead (KilnLauncher *self)
{
  return kiln_scheduler_is_outdated (self->scheduler) || is_cooking_an_edit (self);
}

gboolean
kiln_launcher_is_outdated (KilnLauncher *self)
{
  return self->outcome.verdict != KILN_VERDICT_NONE &&
         (self->outcome.edition != self->state.edition || is_text_ahead (self));
}

gboolean
kiln_launcher_has_old_runs (KilnLauncher *self)
{
  return self->state.listed != self->state.edition || is_text_ahead (self);
}

gboolean
kiln_launcher_is_renewing (KilnLauncher *self)
{
  return kiln_launcher_is_busy (self) ||
         (self->follows && self->state.followed != WORK_NONE &&
          (kiln_scheduler_is_waiting (self->scheduler) || is_cooking_an_edit (self)));
}
