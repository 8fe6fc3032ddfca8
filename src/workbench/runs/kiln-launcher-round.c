#include "config.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "workbench/runs/kiln-launcher-private.h"
#include "workbench/runs/kiln-series.h"
#include "workbench/runs/sequences/kiln-setup-programs.h"

static void fetch_signatures (Round *round);
static void gather_sources (Round *round);
static void start_check (Round *round);

static void
round_free (Round *round)
{
  g_object_unref (round->cancellable);
  kiln_job_clear (&round->job);
  g_clear_pointer (&round->devices, g_ptr_array_unref);
  g_clear_pointer (&round->setup, kiln_setup_free);
  g_clear_pointer (&round->sources, kiln_run_sources_unref);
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
  return kiln_unsaved_texts_get_edit_log (kiln_scheduler_get_texts (self->scheduler));
}

void
kiln_launcher_stop_round (KilnLauncher *self)
{
  Round *round = g_steal_pointer (&self->round);
  Phase phase = self->state.phase;

  self->state.phase = PHASE_IDLE;
  g_clear_handle_id (&self->delay_source, g_source_remove);
  if (round == NULL)
    return;
  if (round->job.cooked != NULL)
    kiln_edit_log_release (get_edit_log (self), round->job.revision);
  g_cancellable_cancel (round->cancellable);
  if (phase == PHASE_LOOKING)
    round_free (round);
}

/* A callback that asks again must wait for another round. */
static GQueue
take_preparations (KilnLauncher *self)
{
  GQueue tasks = self->preparing;

  g_queue_init (&self->preparing);
  return tasks;
}

void
kiln_launcher_fail_preparations (KilnLauncher *self, GIOErrorEnum code, const char *message)
{
  for (GQueue tasks = take_preparations (self); tasks.length > 0;)
    {
      g_autoptr (GTask) task = g_queue_pop_head (&tasks);

      g_task_return_new_error (task, G_IO_ERROR, (int) code, "%s", message);
    }
}

static void
give_preparations (Round *round)
{
  KilnLauncher *self = round->launcher;

  for (GQueue tasks = take_preparations (self); tasks.length > 0;)
    {
      g_autoptr (GTask) task = g_queue_pop_head (&tasks);

      g_task_return_pointer (
          task,
          kiln_preparation_new (self->scheduler, round->setup, round->sources, round->job.revision),
          (GDestroyNotify) kiln_preparation_free);
    }
}

static gboolean
is_blocked (KilnVerdict verdict)
{
  return verdict == KILN_VERDICT_NOT_BUILT || verdict == KILN_VERDICT_NO_CHECKER;
}

static void
end_round (Round *round, KilnVerdict verdict, const char *reason)
{
  KilnLauncher *self = round->launcher;
  gboolean has_worked = round->work != WORK_NONE;

  kiln_take_string (&self->obstacle, is_blocked (verdict) ? g_strdup (reason) : NULL);
  if (has_worked)
    kiln_launcher_set_outcome (self, verdict, reason, round->edition);
  if (round->edition == self->state.edition && self->state.phase >= PHASE_RUNNING)
    self->state.done |= round->work;
  kiln_launcher_forget_request (self);
  kiln_launcher_stop_round (self);
  round_free (round);

  kiln_launcher_publish (self);
  if (has_worked)
    g_signal_emit_by_name (self, "finished");
}

static void
block_round (Round *round, const char *obstacle)
{
  kiln_launcher_fail_preparations (round->launcher, G_IO_ERROR_FAILED, obstacle);
  end_round (round, KILN_VERDICT_NOT_BUILT, obstacle);
}

static void
enter_phase (Round *round, Phase phase)
{
  round->launcher->state.phase = phase;
  round->fraction = -1;
  kiln_launcher_publish (round->launcher);
}

static void
on_lingers (const char *hint, gpointer user_data)
{
  Round *round = user_data;

  round->hint = hint;
  kiln_launcher_publish (round->launcher);
}

static void
on_examined (GObject *exam, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) results = kiln_exam_take_finish (KILN_EXAM (exam), result, &error);
  const KilnExamResult *failure = results != NULL ? kiln_exam_find_failure (results) : NULL;
  g_autofree char *reason =
      failure != NULL
          ? g_strdup_printf (
                _ ("The code passes this set-up, but not the lesson’s test “%s”:\n\n%s"),
                failure->name, failure->reason)
          : g_strdup (error != NULL ? error->message : NULL);
  Round *round = user_data;

  if (!is_over (round))
    end_round (round, reason == NULL ? KILN_VERDICT_RIGHT : KILN_VERDICT_UNEARNED, reason);
}

/* The tests take the devices of the listed runs. */
static void
start_exam (Round *round)
{
  KilnLauncher *self = round->launcher;
  g_autoptr (GPtrArray) runners = g_ptr_array_new ();
  KilnSitting sitting = {
    .engine = kiln_scheduler_get_engine (self->scheduler),
    .texts = kiln_scheduler_get_texts (self->scheduler),
    .runners = runners,
    .timeout = round->job.timeout,
    .allowed = round->job.options,
    .lingers = on_lingers,
    .linger_data = round,
  };

  for (guint i = 0; i < kiln_run_list_get_length (self->runs); i++)
    {
      const KilnRun *run = kiln_run_list_get (self->runs, i)->run;

      if (run->is_check)
        sitting.checker = run->device;
      else
        g_ptr_array_add (runners, run->device);
    }

  kiln_exam_take_async (self->exam, &sitting, round->cancellable, on_examined, round);
  enter_phase (round, PHASE_EXAMINING);
}

static void
judge (Round *round)
{
  KilnLauncher *self = round->launcher;
  KilnVerdict verdict = kiln_run_list_get_verdict (self->runs);

  self->state.listed = round->edition;
  if (verdict != KILN_VERDICT_RIGHT || self->exam == NULL)
    end_round (round, verdict, NULL);
  else if (kiln_exam_needs_check (self->exam) && !kiln_run_list_has_check (self->runs))
    end_round (round, KILN_VERDICT_UNCHECKED, NULL);
  else
    start_exam (round);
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
  if (run != NULL && kiln_run_has_findings (run))
    {
      findings = kiln_diagnostic_array_new ();
      for (guint i = 0; i < run->diagnostics->len; i++)
        if (!is_mismatch (run, g_ptr_array_index (run->diagnostics, i)))
          g_ptr_array_add (findings, kiln_diagnostic_ref (g_ptr_array_index (run->diagnostics, i)));
    }

  kiln_problem_list_set_findings (self->problems, work == WORK_CHECK ? "check" : "run",
                                  work == WORK_CHECK ? C_ ("noun", "Check") : C_ ("noun", "Run"),
                                  findings, revision);
}

/* A check that never started, as after a typo in the set-up, has not shown the bug to be gone. */
static gboolean
wants_another_check (const KilnRun *check)
{
  return kiln_run_has_findings (check) || check->status == KILN_RUN_REFUSED ||
         check->status == KILN_RUN_NOT_BUILT;
}

static void
on_started (KilnDevice *device, gpointer user_data)
{
  Round *round = user_data;

  g_set_object (&round->device, device);
  enter_phase (round, round->launcher->state.phase);
}

static void
on_progress (double fraction, gpointer user_data)
{
  Round *round = user_data;

  round->fraction = fraction;
  kiln_launcher_publish (round->launcher);
}

static void
on_ran (KilnRun *run, gpointer user_data)
{
  Round *round = user_data;
  KilnLauncher *self = round->launcher;

  if (run->is_check && !wants_another_check (run))
    self->state.followed &= ~WORK_CHECK;

  if (run->n_dimensions > 0 && round->edition == self->state.edition)
    kiln_setup_form_note_sizes (self->form, run);

  kiln_run_list_put (self->runs, run);
  if (run->is_check || run->status == KILN_RUN_FAULTY || run->device == round->devices->pdata[0])
    kiln_launcher_show_findings (self, run->is_check ? WORK_CHECK : WORK_RUN, run,
                                 round->job.revision);
}

static void
on_series_ended (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnConsensus) consensus = kiln_series_run_finish (result, NULL);
  Round *round = user_data;

  if (is_over (round))
    return;

  if (consensus->runs->len > 1)
    kiln_run_list_put_consensus (round->launcher->runs, consensus);
  if (round->launcher->state.phase == PHASE_RUNNING && round->work & WORK_CHECK)
    start_check (round);
  else
    judge (round);
}

static void
start_series (Round *round, GPtrArray *devices, KilnRunFlags flags)
{
  static const KilnSeriesObserver observer = { on_started, on_progress, on_ran, on_lingers };
  const KilnSeries series = {
    .devices = devices,
    .sources = round->sources,
    .timeout = round->job.timeout,
    .setup = round->setup,
    .flags = flags,
    .look = { .whole_size = KILN_LARGE_BUFFER_SIZE,
              .history =
                  kiln_program_name_history (kiln_setup_form_get_program (round->launcher->form)) },
  };

  round->launcher->state.phase = flags & KILN_RUN_FLAGS_CHECK ? PHASE_CHECKING : PHASE_RUNNING;
  kiln_series_run_async (&series, kiln_scheduler_get_engine (round->launcher->scheduler), &observer,
                         round->cancellable, on_series_ended, round);
}

static void
start_check (Round *round)
{
  KilnLauncher *self = round->launcher;
  g_autoptr (GPtrArray) devices = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;
  KilnDevice *checker =
      kiln_engine_find_checker (kiln_scheduler_get_engine (self->scheduler), &error);

  if (checker == NULL)
    {
      self->state.followed &= ~WORK_CHECK;
      kiln_launcher_fail_preparations (self, G_IO_ERROR_FAILED, error->message);
      end_round (round, KILN_VERDICT_NO_CHECKER, error->message);
      return;
    }

  g_ptr_array_add (devices, checker);
  start_series (round, devices, KILN_RUN_FLAGS_CHECK);
}

void
kiln_launcher_note_files_seen (KilnLauncher *self)
{
  Round *round = self->round;
  Work kept;

  if (self->state.phase != PHASE_LOOKING)
    return;

  give_preparations (round);
  if (round->work == WORK_NONE)
    {
      self->state.phase = PHASE_BUILDING;
      end_round (round, KILN_VERDICT_NONE, NULL);
      return;
    }

  /* Results of other inputs would spoil the verdict. */
  kept = round->work | self->state.done;
  self->state.done &= ~round->work;
  self->state.followed |= round->work;
  kiln_run_list_prune (self->runs, kept & WORK_RUN ? round->devices : NULL, kept & WORK_CHECK);
  if (kiln_run_list_get_length (self->runs) == 0)
    self->state.listed = round->edition;
  if (kept != (WORK_RUN | WORK_CHECK))
    kiln_launcher_show_findings (self, kept ^ (WORK_RUN | WORK_CHECK), NULL, 0);

  g_clear_pointer (&self->sources, kiln_run_sources_unref);
  g_clear_pointer (&self->setup, kiln_setup_free);
  self->sources = kiln_run_sources_ref (round->sources);
  self->setup = kiln_setup_copy (round->setup);

  /* From here on the round belongs to a callback, even if it ends at once. */
  self->state.phase = PHASE_CHECKING;
  if (round->work & WORK_RUN)
    start_series (round, round->devices, KILN_RUN_FLAGS_NONE);
  else
    start_check (round);
}

/* A change that this finds starts the round again, and so does a file that is new to the watch. */
static void
look_at_files (Round *round)
{
  KilnLauncher *self = round->launcher;
  g_auto (GStrv) paths = kiln_setup_dup_data_files (round->setup);

  kiln_file_watch_set_paths (self->data_files, (const char *const *) paths);
  kiln_file_watch_look (self->data_files);
  enter_phase (round, PHASE_LOOKING);
}

/* The kernel may run for long, and it is already known that the program builds. */
static void
forget_build_failures (KilnLauncher *self)
{
  g_clear_pointer (&self->obstacle, g_free);
  if (!is_blocked (self->outcome.verdict))
    return;

  kiln_launcher_set_outcome (self, KILN_VERDICT_NONE, NULL, self->state.edition);
  kiln_run_list_prune_unbuilt (self->runs);
  self->state.done = WORK_NONE;
}

/* Returns why the chosen set-up has no kernel to run, or NULL. */
static const char *
find_obstacle (KilnSetupForm *form)
{
  const KilnSetup *setup = kiln_setup_form_get_setup (form);

  if (kiln_setup_form_get_signature (form) != NULL || (setup != NULL && setup->steps->len > 0))
    return NULL;
  if (kiln_setup_form_get_error (form) != NULL)
    return kiln_setup_form_get_error (form);
  return _ ("The program has no kernel. Write one, starting with “kernel void”.");
}

static void
prepare_runs (Round *round)
{
  KilnLauncher *self = round->launcher;
  g_autoptr (GError) error = NULL;
  const char *obstacle;
  gboolean is_wanted;

  /* The signatures may have brought another kernel, which nobody has let run. */
  round->work = kiln_launcher_get_due_work (self);
  round->edition = self->state.edition;
  is_wanted = round->work != WORK_NONE || self->preparing.length > 0;

  if (is_wanted && kiln_setup_form_get_setup (self->form) != NULL)
    round->setup = kiln_setup_form_dup_launch (self->form, &error);
  obstacle = error != NULL ? error->message : find_obstacle (self->form);

  if (obstacle != NULL)
    block_round (round, obstacle);
  else if (!is_wanted)
    end_round (round, KILN_VERDICT_NONE, NULL);
  else
    {
      /* The cursor must not take the form away from the kernel whose results are on show. */
      kiln_setup_form_choose (self->form, round->setup->name);
      round->setup->has_fixed_tolerances = self->exam != NULL;
      if (round->work != WORK_NONE)
        forget_build_failures (self);
      look_at_files (round);
    }
}

static void
on_sources_gathered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnRunSources) sources = kiln_source_keeper_prepare_finish (result, &error);
  Round *round = user_data;

  if (is_over (round))
    return;

  round->work = kiln_launcher_get_due_work (round->launcher);
  if (round->edition != round->launcher->state.edition)
    gather_sources (round);
  else if (sources == NULL)
    block_round (round, error->message);
  else
    {
      round->sources = g_steal_pointer (&sources);
      prepare_runs (round);
    }
}

/* The other programs may have been edited since the active one was cooked, and the findings will be
 * of the texts as they are now. */
static void
catch_up_with_edits (Round *round)
{
  KilnEditLog *log = get_edit_log (round->launcher);
  guint64 old = round->job.revision;

  round->job.revision = kiln_edit_log_get_revision (log);
  kiln_edit_log_hold (log, round->job.revision);
  kiln_edit_log_release (log, old);
}

static void
gather_sources (Round *round)
{
  KilnLauncher *self = round->launcher;
  const KilnSetup *setup;

  if (self->state.kernel != NULL)
    kiln_setup_form_choose_kernel (self->form, self->state.kernel);

  setup = kiln_setup_form_get_setup (self->form);
  round->edition = self->state.edition;
  if (setup != NULL && kiln_setup_reaches_beyond (setup, kiln_setup_form_get_program (self->form)))
    {
      catch_up_with_edits (round);
      kiln_source_keeper_prepare_async (self->keeper, round->devices->pdata[round->n_unfit],
                                        round->cancellable, on_sources_gathered, round);
    }
  else
    {
      kiln_source_keeper_forget (self->keeper);
      round->sources = kiln_run_sources_new (round->job.cooked, round->job.options);
      prepare_runs (round);
    }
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
      kiln_setup_form_set_signatures (round->launcher->form, signatures, round->job.options);
      gather_sources (round);
    }
  else if (++round->n_unfit < round->devices->len)
    fetch_signatures (round);
  else
    block_round (round, error->message);
}

/* From the first device that can build the program. */
static void
fetch_signatures (Round *round)
{
  const KilnRunTarget target = { g_ptr_array_index (round->devices, round->n_unfit),
                                 round->job.cooked, round->job.options, round->job.timeout };

  kiln_engine_fetch_signatures_async (kiln_scheduler_get_engine (round->launcher->scheduler),
                                      &target, round->cancellable, on_fetched, round);
}

static void
on_text_ready (GObject *scheduler, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnCooked) cooked =
      kiln_scheduler_export_finish (KILN_SCHEDULER (scheduler), result, &error);
  Round *round = user_data;
  KilnLauncher *self = round->launcher;

  if (is_over (round))
    return;

  if (cooked == NULL || kiln_device_selection_get_runners (self->selection)->len == 0)
    {
      g_autofree char *advice = kiln_device_selection_explain_no_runner (self->selection);

      block_round (round, cooked == NULL ? error->message : advice);
      return;
    }

  round->job = *kiln_scheduler_get_job (self->scheduler);
  g_object_ref (round->job.cooked);
  round->job.options = kiln_options_copy (round->job.options);
  kiln_edit_log_hold (get_edit_log (self), round->job.revision);
  round->devices = g_ptr_array_copy (kiln_device_selection_get_runners (self->selection),
                                     (GCopyFunc) (void *) g_object_ref, NULL);

  if (self->surveyed == round->job.cooked)
    gather_sources (round);
  else
    fetch_signatures (round);
}

void
kiln_launcher_start_round (KilnLauncher *self)
{
  self->state.phase = PHASE_BUILDING;
  self->round = g_new0 (Round, 1);
  *self->round =
      (Round){ self, g_cancellable_new (), kiln_launcher_get_due_work (self), self->state.edition };
  kiln_scheduler_export_async (self->scheduler, on_text_ready, self->round);
}
