#include "config.h"

#include "kiln-launcher.h"

#include <glib/gi18n.h>

#include "kiln-runner.h"

#define TYPING_DELAY_MS 400

typedef enum
{
  WORK_NONE = 0,
  WORK_RUN = 1 << 0,
  WORK_CHECK = 1 << 1,
} Work;

/* One go: cook, fetch the signatures, run on each device, check. It belongs to whichever callback
 * is pending, and ends there once it has been cancelled. */
typedef struct
{
  KilnLauncher *launcher; /* valid unless cancelled */
  GCancellable *cancellable;
  Work work;

  KilnJob job;
  GPtrArray *devices;
  guint step;
  KilnSetup *setup;
  KilnRun *reference;

  KilnDevice *device; /* that is running the kernel */
  double fraction;
} Round;

struct _KilnLauncher
{
  GObject parent_instance;

  KilnWorkspace *workspace;
  KilnScheduler *scheduler;
  KilnSetupForm *form;
  KilnRunList *runs;

  gboolean watched;
  gboolean follows;
  Work asked;    /* by the user, and not yet done */
  Work followed; /* what the user has let run */
  guint delay_source;

  Round *round;
  KilnCooked *surveyed; /* the text that the form's signatures are of */
  char *obstacle;
  KilnVerdict verdict;
  gboolean edited; /* since the runs began */
};

G_DEFINE_FINAL_TYPE (KilnLauncher, kiln_launcher, G_TYPE_OBJECT)

enum
{
  CHANGED,
  FINISHED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void fetch_signatures (Round *round);
static void take_step (Round *round);

static void
round_free (Round *round)
{
  g_object_unref (round->cancellable);
  g_clear_object (&round->job.cooked);
  g_clear_pointer (&round->job.options, kiln_options_free);
  g_clear_pointer (&round->devices, g_ptr_array_unref);
  g_clear_pointer (&round->setup, kiln_setup_free);
  g_clear_pointer (&round->reference, kiln_run_unref);
  g_clear_object (&round->device);
  g_free (round);
}

/* Frees a round that has been cancelled. */
static gboolean
is_over (Round *round)
{
  if (!g_cancellable_is_cancelled (round->cancellable))
    return FALSE;
  round_free (round);
  return TRUE;
}

static void
emit_changed (KilnLauncher *self)
{
  g_signal_emit (self, signals[CHANGED], 0);
}

static KilnEditLog *
get_edit_log (KilnLauncher *self)
{
  return kiln_document_list_get_edit_log (kiln_workspace_get_documents (self->workspace));
}

static void
stop_round (KilnLauncher *self)
{
  Round *round = g_steal_pointer (&self->round);

  g_clear_handle_id (&self->delay_source, g_source_remove);
  if (round == NULL)
    return;
  if (round->job.cooked != NULL)
    kiln_edit_log_release (get_edit_log (self), round->job.revision);
  g_cancellable_cancel (round->cancellable);
}

static void
end_round (Round *round, const char *obstacle)
{
  KilnLauncher *self = round->launcher;
  Work work = round->work;

  g_free (self->obstacle);
  self->obstacle = g_strdup (obstacle);
  self->asked = WORK_NONE;
  stop_round (self);
  round_free (round);

  if (work != WORK_NONE)
    self->verdict = obstacle ? KILN_VERDICT_NOT_BUILT : kiln_run_list_get_verdict (self->runs);
  else if (obstacle == NULL && self->verdict == KILN_VERDICT_NOT_BUILT)
    self->edited = TRUE;
  emit_changed (self);
  if (work != WORK_NONE)
    g_signal_emit (self, signals[FINISHED], 0);
}

static void
show_findings (KilnLauncher *self, Work work, const KilnRun *run, guint64 revision)
{
  gboolean has_some = run != NULL && run->status == KILN_RUN_FAULTY;

  kiln_problem_list_set_findings (
      kiln_workspace_get_problems (self->workspace), work == WORK_CHECK ? "check" : "run",
      work == WORK_CHECK ? _ ("Check") : _ ("Run"), has_some ? run->diagnostics : NULL, revision);
}

static void
on_compared (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnRunEntry *entry = kiln_run_entry_new_finish (result);
  Round *round = user_data;
  KilnLauncher *self = round->launcher;
  KilnRun *run;

  if (is_over (round))
    return;

  run = entry->run;
  if (round->reference == NULL && run->buffers->len > 0)
    round->reference = kiln_run_ref (run);
  if (run->is_check && run->status != KILN_RUN_FAULTY)
    self->followed &= ~WORK_CHECK;

  kiln_run_list_put (self->runs, entry);
  if (run->is_check || run->status == KILN_RUN_FAULTY || round->step == 1)
    show_findings (self, run->is_check ? WORK_CHECK : WORK_RUN, run, round->job.revision);
  take_step (round);
}

static void
on_ran (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnRun) run = kiln_engine_run_finish (KILN_ENGINE (engine), result);
  Round *round = user_data;

  if (!is_over (round))
    kiln_run_entry_new_async (run, run->is_check ? NULL : round->reference, round->cancellable,
                              on_compared, round);
}

static void
on_progress (double fraction, gpointer user_data)
{
  Round *round = user_data;

  round->fraction = fraction;
  emit_changed (round->launcher);
}

static KilnRunTarget
get_target (const Round *round, KilnDevice *device)
{
  return (KilnRunTarget){ device, round->job.cooked, round->job.options, round->job.timeout };
}

/* The steps are the devices, and then the check. */
static void
take_step (Round *round)
{
  KilnEngine *engine = kiln_workspace_get_engine (round->launcher->workspace);
  gboolean is_check = round->step == round->devices->len;
  g_autoptr (GError) error = NULL;
  KilnRunTarget target;
  KilnDevice *device = NULL;

  if (round->step < round->devices->len)
    device = g_ptr_array_index (round->devices, round->step);
  else if (is_check && round->work & WORK_CHECK)
    device = kiln_engine_find_checker (engine, &error);

  if (device == NULL)
    {
      if (error != NULL)
        round->launcher->followed &= ~WORK_CHECK;
      end_round (round, error != NULL ? error->message : NULL);
      return;
    }

  round->step++;
  round->fraction = -1;
  g_set_object (&round->device, device);
  target = get_target (round, device);
  kiln_engine_run_async (engine, &target, round->setup,
                         is_check ? KILN_RUN_FLAGS_CHECK : KILN_RUN_FLAGS_NONE, on_progress,
                         round->cancellable, on_ran, round);
  emit_changed (round->launcher);
}

static void
begin_runs (Round *round)
{
  KilnLauncher *self = round->launcher;
  const char *error = kiln_setup_form_get_error (self->form);
  gboolean keeps_others = !self->edited;

  /* The signatures may have brought another kernel, which nobody has let run. */
  round->work &= self->asked | self->followed;
  if (kiln_setup_form_get_signature (self->form) == NULL)
    {
      end_round (round, error != NULL ? error
                                      : _ ("The program has no kernel. Write one, starting with "
                                           "“kernel void”."));
      return;
    }
  if (round->work == WORK_NONE)
    {
      end_round (round, NULL);
      return;
    }

  /* Results of another text would spoil the verdict. */
  kiln_run_list_prune (self->runs, round->work & WORK_RUN || keeps_others ? round->devices : NULL,
                       round->work & WORK_CHECK || keeps_others);
  if (!keeps_others && round->work != (WORK_RUN | WORK_CHECK))
    show_findings (self, round->work ^ (WORK_RUN | WORK_CHECK), NULL, 0);

  self->edited = FALSE;
  self->followed |= round->work;
  round->setup = kiln_setup_form_dup_launch (self->form);
  round->step = round->work & WORK_RUN ? 0 : round->devices->len;
  take_step (round);
}

static void
on_fetched (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) signatures =
      kiln_engine_fetch_signatures_finish (KILN_ENGINE (engine), result, &error);
  Round *round = user_data;

  if (is_over (round))
    return;

  if (signatures != NULL)
    {
      g_set_object (&round->launcher->surveyed, round->job.cooked);
      kiln_setup_form_set_signatures (round->launcher->form, signatures);
      begin_runs (round);
    }
  else if (++round->step < round->devices->len)
    fetch_signatures (round);
  else
    end_round (round, error->message);
}

/* From the first device that can build the program. */
static void
fetch_signatures (Round *round)
{
  KilnRunTarget target = get_target (round, g_ptr_array_index (round->devices, round->step));

  kiln_engine_fetch_signatures_async (kiln_workspace_get_engine (round->launcher->workspace),
                                      &target, round->cancellable, on_fetched, round);
}

static gpointer
ref_device (gconstpointer device, gpointer user_data)
{
  return g_object_ref ((gpointer) device);
}

static void
on_text_ready (GObject *scheduler, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnCooked) cooked =
      kiln_scheduler_export_finish (KILN_SCHEDULER (scheduler), result, &error);
  Round *round = user_data;
  KilnLauncher *self = round->launcher;
  GPtrArray *devices;

  if (is_over (round))
    return;

  devices = kiln_device_selection_get_devices (kiln_workspace_get_devices (self->workspace));
  if (cooked == NULL || devices->len == 0)
    {
      end_round (round, cooked == NULL ? error->message : _ ("Choose a device to run on."));
      return;
    }

  round->job = *kiln_scheduler_get_job (self->scheduler);
  g_object_ref (round->job.cooked);
  round->job.options = kiln_options_copy (round->job.options);
  kiln_edit_log_hold (get_edit_log (self), round->job.revision);
  round->devices = g_ptr_array_copy (devices, ref_device, NULL);
  g_ptr_array_set_free_func (round->devices, g_object_unref);

  if (self->surveyed == round->job.cooked)
    begin_runs (round);
  else
    fetch_signatures (round);
}

static Work
get_due_work (KilnLauncher *self)
{
  return self->asked | (self->follows && self->edited ? self->followed : WORK_NONE);
}

static void
restart (KilnLauncher *self)
{
  Work unfinished = self->round != NULL && self->follows ? self->round->work : WORK_NONE;
  Work work = get_due_work (self) | (unfinished & self->followed);

  stop_round (self);
  if ((work != WORK_NONE || self->watched) && kiln_workspace_get_program (self->workspace) &&
      !kiln_device_selection_is_searching (kiln_workspace_get_devices (self->workspace)))
    {
      self->round = g_new0 (Round, 1);
      *self->round = (Round){ self, g_cancellable_new (), work };
      kiln_scheduler_export_async (self->scheduler, on_text_ready, self->round);
    }
  emit_changed (self);
}

/* Without following, a kernel that has been launched goes on to its end. */
static gboolean
must_go_on (KilnLauncher *self)
{
  return !self->follows && self->round != NULL && self->round->device != NULL;
}

static void
on_program_changed (KilnLauncher *self)
{
  KilnProgram *program = kiln_workspace_get_program (self->workspace);

  if (program != kiln_setup_form_get_program (self->form))
    kiln_launcher_cancel (self);
  kiln_setup_form_set_program (self->form, program);
}

static void
on_cooked (KilnLauncher *self)
{
  on_program_changed (self);
  self->edited = TRUE;
  if (!must_go_on (self))
    restart (self);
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
  self->edited = TRUE;
  g_clear_handle_id (&self->delay_source, g_source_remove);
  if (self->follows && self->followed != WORK_NONE)
    self->delay_source = g_timeout_add_once (TYPING_DELAY_MS, on_typing_paused, self);
  emit_changed (self);
}

static void
on_setup_switched (KilnLauncher *self)
{
  self->followed = WORK_NONE;
  if (self->round != NULL && self->round->device != NULL)
    kiln_launcher_cancel (self);

  self->verdict = KILN_VERDICT_NONE;
  g_clear_pointer (&self->obstacle, g_free);
  kiln_run_list_prune (self->runs, NULL, FALSE);
  show_findings (self, WORK_RUN, NULL, 0);
  show_findings (self, WORK_CHECK, NULL, 0);
  emit_changed (self);
}

static void
on_devices_changed (KilnLauncher *self)
{
  if (self->round == NULL)
    restart (self);
}

static void
kiln_launcher_dispose (GObject *object)
{
  KilnLauncher *self = KILN_LAUNCHER (object);

  stop_round (self);
  g_clear_object (&self->surveyed);
  g_clear_object (&self->runs);
  g_clear_object (&self->form);
  g_clear_object (&self->workspace);
  g_clear_pointer (&self->obstacle, g_free);

  G_OBJECT_CLASS (kiln_launcher_parent_class)->dispose (object);
}

static void
kiln_launcher_class_init (KilnLauncherClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = kiln_launcher_dispose;

  signals[CHANGED] = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  signals[FINISHED] = g_signal_new ("finished", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                    NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_launcher_init (KilnLauncher *self)
{
  self->form = kiln_setup_form_new ();
  self->runs = kiln_run_list_new ();
  self->follows = TRUE;
}

static void
follow (KilnLauncher *self, gpointer object, const char *signal, void (*handler) (KilnLauncher *))
{
  g_signal_connect_object (object, signal, G_CALLBACK (handler), self, G_CONNECT_SWAPPED);
}

KilnLauncher *
kiln_launcher_new (KilnWorkspace *workspace)
{
  KilnLauncher *self = g_object_new (KILN_TYPE_LAUNCHER, NULL);

  self->workspace = g_object_ref (workspace);
  self->scheduler = kiln_workspace_get_scheduler (workspace);
  follow (self, self->form, "edited", on_setup_edited);
  follow (self, self->form, "switched", on_setup_switched);
  follow (self, self->scheduler, "cooked", on_cooked);
  follow (self, self->scheduler, "changed", emit_changed);
  follow (self, workspace, "program-changed", on_program_changed);
  follow (self, kiln_workspace_get_devices (workspace), "changed", on_devices_changed);
  follow (self, kiln_workspace_get_devices (workspace), "edited", on_setup_edited);
  on_program_changed (self);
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

void
kiln_launcher_set_watched (KilnLauncher *self, gboolean watched)
{
  self->watched = watched;
  if (watched && self->round == NULL)
    restart (self);
}

gboolean
kiln_launcher_get_follows (KilnLauncher *self)
{
  return self->follows;
}

void
kiln_launcher_set_follows (KilnLauncher *self, gboolean follows)
{
  self->follows = follows;
  if (self->round == NULL)
    restart (self);
}

static void
ask (KilnLauncher *self, Work work)
{
  stop_round (self);
  self->asked = work;
  if (kiln_scheduler_is_outdated (self->scheduler))
    kiln_scheduler_build (self->scheduler, KILN_BUILD_FLAGS_NONE);
  restart (self);
}

void
kiln_launcher_run (KilnLauncher *self)
{
  ask (self, WORK_RUN);
}

void
kiln_launcher_check (KilnLauncher *self)
{
  ask (self, WORK_CHECK);
}

void
kiln_launcher_cancel (KilnLauncher *self)
{
  /* Some results may be of this round, and others of the one before. */
  self->edited |= kiln_launcher_is_busy (self);
  self->asked = self->followed = WORK_NONE;
  stop_round (self);
  emit_changed (self);
}

gboolean
kiln_launcher_is_busy (KilnLauncher *self)
{
  return self->asked != WORK_NONE || (self->round != NULL && self->round->work != WORK_NONE);
}

char *
kiln_launcher_dup_activity (KilnLauncher *self, double *fraction)
{
  const Round *round = self->round;

  *fraction = -1;
  if (!kiln_launcher_is_busy (self))
    return NULL;
  if (round == NULL || round->device == NULL)
    return g_strdup (_ ("Building…"));

  *fraction = round->fraction;
  if (round->step > round->devices->len)
    return g_strdup (_ ("Checking…"));
  return g_strdup_printf (_ ("Running on %s…"), kiln_device_get_label (round->device));
}

const char *
kiln_launcher_get_obstacle (KilnLauncher *self)
{
  return self->obstacle;
}

KilnVerdict
kiln_launcher_get_verdict (KilnLauncher *self)
{
  return self->verdict;
}

gboolean
kiln_launcher_is_outdated (KilnLauncher *self)
{
  gboolean awaits_build =
      kiln_scheduler_is_outdated (self->scheduler) && !kiln_scheduler_is_waiting (self->scheduler);

  return self->verdict != KILN_VERDICT_NONE && !kiln_launcher_is_busy (self) &&
         (awaits_build || (self->edited && get_due_work (self) == WORK_NONE));
}
