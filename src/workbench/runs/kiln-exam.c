#include "workbench/runs/kiln-exam.h"

#include "core/kiln-memory.h"
#include "workbench/runs/kiln-series.h"

struct _KilnExam
{
  GObject parent_instance;

  char *folder;
  char *entry;
  KilnOptions *options;
  KilnSetup *setup;
  gboolean needs_check;
};

typedef struct
{
  KilnEngine *engine;
  GPtrArray *runners;  /* the KilnDevices that are still to run the kernel */
  GPtrArray *checkers; /* and those that are still to check it */
  KilnRunSources *sources;
  double timeout;
} Sitting;

G_DEFINE_FINAL_TYPE (KilnExam, kiln_exam, G_TYPE_OBJECT)

static void take_next_part (GTask *task);

static void
kiln_exam_finalize (GObject *object)
{
  KilnExam *self = KILN_EXAM (object);

  g_free (self->folder);
  g_free (self->entry);
  g_clear_pointer (&self->options, kiln_options_free);
  g_clear_pointer (&self->setup, kiln_setup_free);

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
}

KilnExam *
kiln_exam_new (KilnProject *project, const char *data_folder, gboolean needs_check, GError **error)
{
  g_autoptr (KilnExam) self = g_object_new (KILN_TYPE_EXAM, NULL);

  if ((self->options = kiln_project_dup_options (project, NULL, error)) == NULL ||
      (self->setup = kiln_project_dup_setup (project, NULL, error)) == NULL)
    return NULL;

  self->folder = g_strdup (kiln_project_get_folder (project));
  self->entry = kiln_project_dup_entry (project);
  self->needs_check = needs_check;
  self->setup->repeat = 1;
  kiln_take_string (&self->setup->folder, g_strdup (data_folder));
  return g_steal_pointer (&self);
}

gboolean
kiln_exam_needs_check (KilnExam *self)
{
  return self->needs_check;
}

static void
sitting_free (gpointer data)
{
  Sitting *sitting = data;

  g_object_unref (sitting->engine);
  g_ptr_array_unref (sitting->runners);
  g_ptr_array_unref (sitting->checkers);
  g_clear_pointer (&sitting->sources, kiln_run_sources_unref);
  g_free (sitting);
}

static void
on_part_taken (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (KilnConsensus) consensus = kiln_series_run_finish (result, NULL);
  g_autoptr (KilnRunList) runs = kiln_run_list_new ();
  g_autofree char *details = NULL;
  const KilnRunEntry *gravest;

  if (g_task_return_error_if_cancelled (task))
    return;

  kiln_run_list_put_consensus (runs, consensus);
  gravest = kiln_run_list_get_selected (runs);
  if (kiln_verdict_is_pass (gravest->verdict))
    {
      take_next_part (task);
      return;
    }

  details = kiln_run_entry_dup_details (gravest);
  g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_FAILED, "%s",
                           details != NULL ? details : gravest->status);
}

/* The parts of an exam are the runs, and then the check. */
static void
take_next_part (GTask *task)
{
  KilnExam *self = g_task_get_source_object (task);
  Sitting *sitting = g_task_get_task_data (task);
  gboolean is_check = sitting->runners->len == 0;
  const KilnSeries series = {
    .devices = is_check ? sitting->checkers : sitting->runners,
    .sources = sitting->sources,
    .timeout = sitting->timeout,
    .setup = self->setup,
    .flags = is_check ? KILN_RUN_FLAGS_CHECK : KILN_RUN_FLAGS_NONE,
  };

  if (series.devices->len == 0)
    {
      g_task_return_boolean (task, TRUE);
      return;
    }

  kiln_series_run_async (&series, sitting->engine, NULL, g_task_get_cancellable (task),
                         on_part_taken, g_object_ref (task));
  g_ptr_array_set_size (series.devices, 0);
}

static void
on_cooked (GObject *cooker, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Sitting *sitting = g_task_get_task_data (task);
  GError *error = NULL;
  g_autoptr (KilnCooked) cooked = kiln_cooker_cook_finish (KILN_COOKER (cooker), result, &error);

  if (cooked == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  sitting->sources =
      kiln_run_sources_new (cooked, KILN_EXAM (g_task_get_source_object (task))->options);
  take_next_part (task);
}

void
kiln_exam_take_async (KilnExam *self,
                      KilnEngine *engine,
                      KilnCooker *cooker,
                      KilnRunList *runs,
                      double timeout,
                      GCancellable *cancellable,
                      GAsyncReadyCallback callback,
                      gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);
  Sitting *sitting = g_new0 (Sitting, 1);

  sitting->engine = g_object_ref (engine);
  sitting->runners = g_ptr_array_new_with_free_func (g_object_unref);
  sitting->checkers = g_ptr_array_new_with_free_func (g_object_unref);
  sitting->timeout = timeout;
  for (guint i = 0; i < kiln_run_list_get_length (runs); i++)
    {
      const KilnRun *run = kiln_run_list_get (runs, i)->run;

      g_ptr_array_add (run->is_check ? sitting->checkers : sitting->runners,
                       g_object_ref (run->device));
    }

  g_task_set_task_data (task, sitting, sitting_free);
  kiln_cooker_cook_async (cooker, self->entry, self->folder, self->options, cancellable, on_cooked,
                          task);
}

gboolean
kiln_exam_take_finish (KilnExam *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
