#include "config.h"

#include "workbench/runs/kiln-exam.h"

#include <glib/gi18n.h>

#include "core/kiln-error.h"
#include "core/kiln-memory.h"
#include "workbench/runs/kiln-run-list.h"

struct _KilnExam
{
  GObject parent_instance;

  KilnProject *project;
  GPtrArray *setups;
  gboolean needs_check;
};

/* An Attempt is the data of a task. The last of its @results is that of the test at hand. */
typedef struct
{
  KilnSitting *sitting;
  KilnProgram *program;
  GPtrArray *results;
  KilnRunSources *sources;
  gboolean is_checking;
} Attempt;

G_DEFINE_FINAL_TYPE (KilnExam, kiln_exam, G_TYPE_OBJECT)

static void start_next_test (GTask *task);
static void start_series (GTask *task, gboolean is_check);

KilnSitting *
kiln_sitting_copy (const KilnSitting *self)
{
  KilnSitting *copy = g_memdup2 (self, sizeof *self);

  g_object_ref (copy->engine);
  g_object_ref (copy->texts);
  copy->runners = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < self->runners->len; i++)
    g_ptr_array_add (copy->runners, g_object_ref (self->runners->pdata[i]));
  if (copy->checker != NULL)
    g_object_ref (copy->checker);
  copy->allowed = kiln_options_copy (self->allowed);
  return copy;
}

void
kiln_sitting_free (KilnSitting *self)
{
  g_object_unref (self->engine);
  g_object_unref (self->texts);
  g_ptr_array_unref (self->runners);
  g_clear_object (&self->checker);
  kiln_options_free (self->allowed);
  g_free (self);
}

static void
kiln_exam_finalize (GObject *object)
{
  KilnExam *self = KILN_EXAM (object);

  g_object_unref (self->project);
  g_ptr_array_unref (self->setups);

  G_OBJECT_CLASS (kiln_exam_parent_class)->finalize (object);
}

static void
kiln_exam_class_init (KilnExamClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_exam_finalize;
}

static void
kiln_exam_init (KilnExam *self)
{
  self->setups = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_setup_free);
}

KilnExam *
kiln_exam_new (KilnProject *project, const char *data_folder, gboolean needs_check, GError **error)
{
  g_autoptr (KilnExam) self = g_object_new (KILN_TYPE_EXAM, NULL);
  g_auto (GStrv) names = kiln_project_dup_setups (project);
  gboolean judges = FALSE;

  self->project = g_object_ref (project);
  self->needs_check = needs_check;
  for (char **name = names; *name != NULL; name++)
    {
      KilnSetup *setup = kiln_project_dup_setup (project, *name, error);

      if (setup == NULL)
        return NULL;
      if (setup->time_limit == NULL)
        setup->repeat = 1;
      kiln_take_string (&setup->folder, g_strdup (data_folder));
      judges |= setup->expectations->len > 0 || setup->reference != NULL;
      g_ptr_array_add (self->setups, setup);
    }

  if (judges)
    return g_steal_pointer (&self);
  g_set_error_literal (error, KILN_ERROR, KILN_ERROR_PROJECT,
                       _ ("A lesson needs a test, which is a set-up with Expect or Reference."));
  return NULL;
}

GPtrArray *
kiln_exam_get_setups (KilnExam *self)
{
  return self->setups;
}

gboolean
kiln_exam_needs_check (KilnExam *self)
{
  return self->needs_check;
}

static void
result_free (gpointer data)
{
  KilnExamResult *result = data;

  g_free (result->name);
  g_free (result->reason);
  g_clear_pointer (&result->run, kiln_run_unref);
  g_free (result);
}

static void
attempt_free (gpointer data)
{
  Attempt *attempt = data;

  kiln_sitting_free (attempt->sitting);
  g_clear_object (&attempt->program);
  g_ptr_array_unref (attempt->results);
  g_clear_pointer (&attempt->sources, kiln_run_sources_unref);
  g_free (attempt);
}

static KilnExamResult *
get_current (const Attempt *attempt)
{
  return attempt->results->pdata[attempt->results->len - 1];
}

static void
note_entry (KilnExamResult *result, const KilnRunEntry *entry)
{
  gboolean has_passed = kiln_verdict_is_pass (entry->verdict);

  /* The first run stands, unless a later one is the first to fail or finds the failure's cause. */
  if (result->run != NULL &&
      (result->reason != NULL ? entry->verdict != KILN_VERDICT_FAULTY : has_passed))
    return;

  g_clear_pointer (&result->run, kiln_run_unref);
  g_clear_pointer (&result->reason, g_free);
  result->run = kiln_run_ref (entry->run);
  result->verdict = entry->verdict;
  if (!has_passed && (result->reason = kiln_run_entry_dup_details (entry)) == NULL)
    result->reason = g_strdup (entry->status);
}

/* A race gives wrong values in one run and right ones in the next, but a check always finds it. */
static gboolean
is_worth_checking (const KilnExamResult *result)
{
  return result->reason == NULL || result->verdict == KILN_VERDICT_WRONG ||
         result->verdict == KILN_VERDICT_DISAGREE;
}

static void
on_series_ended (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (KilnConsensus) consensus = kiln_series_run_finish (result, NULL);
  g_autoptr (KilnRunList) runs = kiln_run_list_new ();
  Attempt *attempt = g_task_get_task_data (task);

  if (g_task_return_error_if_cancelled (task))
    return;

  kiln_run_list_put_consensus (runs, consensus);
  note_entry (get_current (attempt), kiln_run_list_get_selected (runs));
  if (is_worth_checking (get_current (attempt)) && !attempt->is_checking &&
      attempt->sitting->checker != NULL)
    start_series (task, TRUE);
  else
    start_next_test (task);
}

static void
on_lingers (const char *hint, gpointer task)
{
  const KilnSitting *sitting = ((const Attempt *) g_task_get_task_data (task))->sitting;

  if (sitting->lingers != NULL)
    sitting->lingers (hint, sitting->linger_data);
}

static void
start_series (GTask *task, gboolean is_check)
{
  static const KilnSeriesObserver observer = { .lingers = on_lingers };
  KilnExam *self = g_task_get_source_object (task);
  Attempt *attempt = g_task_get_task_data (task);
  g_autoptr (GPtrArray) checkers = g_ptr_array_new ();
  g_autoptr (KilnSetup) setup = kiln_setup_copy (self->setups->pdata[attempt->results->len - 1]);
  const KilnSeries series = {
    .devices = is_check ? checkers : attempt->sitting->runners,
    .sources = attempt->sources,
    .timeout = attempt->sitting->timeout,
    .setup = setup,
    .flags = is_check ? KILN_RUN_FLAGS_CHECK : KILN_RUN_FLAGS_NONE,
  };

  setup->has_fixed_tolerances = !attempt->sitting->is_teachers;
  g_ptr_array_add (checkers, attempt->sitting->checker);
  attempt->is_checking = is_check;
  kiln_series_run_async (&series, attempt->sitting->engine, &observer,
                         g_task_get_cancellable (task), on_series_ended, g_object_ref (task));
}

static void
on_cooked (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (GError) error = NULL;
  Attempt *attempt = g_task_get_task_data (task);

  g_clear_pointer (&attempt->sources, kiln_run_sources_unref);
  attempt->sources = kiln_run_sources_cook_finish (result, &error);
  if (g_task_return_error_if_cancelled (task))
    return;

  if (attempt->sources != NULL)
    start_series (task, attempt->sitting->runners->len == 0);
  else
    {
      get_current (attempt)->verdict = KILN_VERDICT_NOT_BUILT;
      get_current (attempt)->reason = g_strdup (error->message);
      start_next_test (task);
    }
}

static void
start_next_test (GTask *task)
{
  KilnExam *self = g_task_get_source_object (task);
  Attempt *attempt = g_task_get_task_data (task);
  guint index = attempt->results->len;
  const KilnSetup *setup;

  if (index == self->setups->len ||
      (index > 0 && get_current (attempt)->reason != NULL && !attempt->sitting->goes_on))
    {
      g_task_return_pointer (task, g_ptr_array_ref (attempt->results),
                             (GDestroyNotify) g_ptr_array_unref);
      return;
    }

  setup = self->setups->pdata[index];
  g_ptr_array_add (attempt->results, g_new0 (KilnExamResult, 1));
  get_current (attempt)->name = g_strdup (setup->name);
  kiln_run_sources_cook_async (attempt->program, attempt->sitting->texts, setup,
                               g_task_get_cancellable (task), on_cooked, g_object_ref (task));
}

/* A stranger's original may have other options than the copy that the user has allowed. */
static gboolean
allow_options (KilnProgram *program, const KilnOptions *allowed, GError **error)
{
  g_autofree char *held_back = kiln_program_dup_held_back (program);
  g_autoptr (KilnOptions) options = NULL;

  if (held_back == NULL)
    return TRUE;

  kiln_program_trust (program);
  options = kiln_program_dup_options (program);
  if (kiln_options_equal (options, allowed))
    return TRUE;

  g_set_error (error, KILN_ERROR, KILN_ERROR_OPTION,
               _ ("The lesson’s tests need options that you have not allowed: %s"), held_back);
  return FALSE;
}

void
kiln_exam_take_async (KilnExam *self,
                      const KilnSitting *sitting,
                      GCancellable *cancellable,
                      GAsyncReadyCallback callback,
                      gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, user_data);
  Attempt *attempt = g_new0 (Attempt, 1);
  GError *error = NULL;

  attempt->sitting = kiln_sitting_copy (sitting);
  attempt->results = g_ptr_array_new_with_free_func (result_free);
  attempt->program = kiln_program_new_for_project (self->project, NULL, NULL, &error);
  g_task_set_task_data (task, attempt, attempt_free);

  if (attempt->program != NULL && allow_options (attempt->program, sitting->allowed, &error))
    start_next_test (task);
  else
    g_task_return_error (task, error);
}

GPtrArray *
kiln_exam_take_finish (KilnExam *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

const KilnExamResult *
kiln_exam_find_failure (GPtrArray *results)
{
  for (guint i = 0; i < results->len; i++)
    if (((const KilnExamResult *) results->pdata[i])->reason != NULL)
      return results->pdata[i];
  return NULL;
}
