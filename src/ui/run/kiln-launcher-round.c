#include "config.h"

#include <glib/gi18n.h>

#include "kiln-launcher-private.h"
#include "kiln-memory.h"
#include "kiln-runner.h"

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

static KilnEditLog *
get_edit_log (KilnLauncher *self)
{
  return kiln_document_list_get_edit_log (kiln_workspace_get_documents (self->workspace));
}

void
kiln_launcher_stop_round (KilnLauncher *self)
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

  kiln_take_string (&self->obstacle, g_strdup (obstacle));
  self->is_blocked = obstacle != NULL && (work != WORK_NONE || self->is_blocked);
  self->asked = WORK_NONE;
  kiln_launcher_stop_round (self);
  round_free (round);

  if (work != WORK_NONE)
    {
      self->verdict = obstacle ? KILN_VERDICT_NOT_BUILT : kiln_run_list_get_verdict (self->runs);
      self->is_checked = kiln_run_list_has_check (self->runs);
    }
  else if (obstacle == NULL && self->verdict == KILN_VERDICT_NOT_BUILT)
    self->edited = TRUE;
  g_signal_emit_by_name (self, "changed");
  if (work != WORK_NONE)
    g_signal_emit_by_name (self, "finished");
}

static gboolean
is_mismatch (const KilnRun *run, const KilnDiagnostic *diagnostic)
{
  for (guint i = 0; i < run->buffers->len; i++)
    if (g_strcmp0 (((KilnRunBuffer *) g_ptr_array_index (run->buffers, i))->mismatch,
                   diagnostic->message) == 0)
      return TRUE;
  return FALSE;
}

void
kiln_launcher_show_findings (KilnLauncher *self, Work work, const KilnRun *run, guint64 revision)
{
  g_autoptr (GPtrArray) findings = NULL;

  /* A mismatch has no place in the source, and would come before those that do. */
  if (run != NULL && run->status == KILN_RUN_FAULTY)
    {
      findings = kiln_diagnostic_array_new ();
      for (guint i = 0; i < run->diagnostics->len; i++)
        if (!is_mismatch (run, g_ptr_array_index (run->diagnostics, i)))
          g_ptr_array_add (findings, kiln_diagnostic_ref (g_ptr_array_index (run->diagnostics, i)));
    }

  kiln_problem_list_set_findings (
      kiln_workspace_get_problems (self->workspace), work == WORK_CHECK ? "check" : "run",
      work == WORK_CHECK ? C_ ("noun", "Check") : C_ ("noun", "Run"), findings, revision);
}

/* A check that never started, as after a typo in the set-up, has not shown the bug to be gone. */
static gboolean
wants_another_check (const KilnRun *check)
{
  return check->status == KILN_RUN_FAULTY || check->status == KILN_RUN_REFUSED ||
         check->status == KILN_RUN_NOT_BUILT;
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
  if (run->is_check && !wants_another_check (run))
    self->followed &= ~WORK_CHECK;

  if (run->n_dimensions > 0 && !self->edited)
    kiln_setup_form_note_global (self->form, run->setup->global);

  kiln_run_list_put (self->runs, entry);
  if (run->is_check || run->status == KILN_RUN_FAULTY || round->step == 1)
    kiln_launcher_show_findings (self, run->is_check ? WORK_CHECK : WORK_RUN, run,
                                 round->job.revision);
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
  g_signal_emit_by_name (round->launcher, "changed");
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
  g_signal_emit_by_name (round->launcher, "changed");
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
    kiln_launcher_show_findings (self, round->work ^ (WORK_RUN | WORK_CHECK), NULL, 0);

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

void
kiln_launcher_start_round (KilnLauncher *self, Work work)
{
  self->round = g_new0 (Round, 1);
  *self->round = (Round){ self, g_cancellable_new (), work };
  kiln_scheduler_export_async (self->scheduler, on_text_ready, self->round);
}
