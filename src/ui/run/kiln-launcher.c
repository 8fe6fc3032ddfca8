#include "config.h"

#include "kiln-launcher-private.h"

#include <glib/gi18n.h>

#define TYPING_DELAY_MS 400

G_DEFINE_FINAL_TYPE (KilnLauncher, kiln_launcher, G_TYPE_OBJECT)

enum
{
  CHANGED,
  FINISHED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
emit_changed (KilnLauncher *self)
{
  g_signal_emit (self, signals[CHANGED], 0);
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

  kiln_launcher_stop_round (self);
  if ((work != WORK_NONE || self->watched) && kiln_workspace_get_program (self->workspace) &&
      !kiln_device_selection_is_searching (kiln_workspace_get_devices (self->workspace)))
    kiln_launcher_start_round (self, work);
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
  self->is_blocked = FALSE;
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
  self->is_blocked = FALSE;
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
  kiln_launcher_show_findings (self, WORK_RUN, NULL, 0);
  kiln_launcher_show_findings (self, WORK_CHECK, NULL, 0);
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

  kiln_launcher_stop_round (self);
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

void
kiln_launcher_set_needs_check (KilnLauncher *self, gboolean needs_check)
{
  self->needs_check = needs_check;
  emit_changed (self);
}

static void
ask (KilnLauncher *self, Work work)
{
  kiln_launcher_stop_round (self);
  self->asked = work;
  self->followed |= work;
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
  kiln_launcher_stop_round (self);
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
  if (self->verdict == KILN_VERDICT_RIGHT && self->needs_check && !self->is_checked)
    return KILN_VERDICT_UNCHECKED;
  return self->verdict;
}

gboolean
kiln_launcher_is_outdated (KilnLauncher *self)
{
  gboolean awaits_build =
      kiln_scheduler_is_outdated (self->scheduler) && !kiln_scheduler_is_waiting (self->scheduler);

  return self->verdict != KILN_VERDICT_NONE && !kiln_launcher_is_busy (self) &&
         (awaits_build || (self->edited && !self->is_blocked && get_due_work (self) == WORK_NONE));
}
