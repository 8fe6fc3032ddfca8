#include "ui/features/run/kiln-exam.h"

#include "core/kiln-memory.h"
#include "engine/run/kiln-runner.h"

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
  GPtrArray *runs; /* the KilnRuns that are still to be repeated */
  KilnCooked *cooked;
  double timeout;
} Sitting;

G_DEFINE_FINAL_TYPE (KilnExam, kiln_exam, G_TYPE_OBJECT)

static void repeat_next_run (GTask *task);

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
  g_ptr_array_unref (sitting->runs);
  g_clear_object (&sitting->cooked);
  g_free (sitting);
}

static void
on_ran (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (KilnRun) run = kiln_engine_run_finish (KILN_ENGINE (engine), result);
  g_autofree char *details = NULL;

  if (g_task_return_error_if_cancelled (task))
    return;
  if (run->status == KILN_RUN_OK)
    {
      repeat_next_run (task);
      return;
    }

  details = kiln_run_entry_dup_details (&(KilnRunEntry){ .run = run });
  g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_FAILED, "%s",
                           details != NULL ? details : kiln_run_status_describe (run->status));
}

static void
repeat_next_run (GTask *task)
{
  KilnExam *self = g_task_get_source_object (task);
  Sitting *sitting = g_task_get_task_data (task);
  g_autoptr (KilnRun) run = NULL;

  if (sitting->runs->len == 0)
    {
      g_task_return_boolean (task, TRUE);
      return;
    }

  run = g_ptr_array_steal_index (sitting->runs, 0);
  kiln_engine_run_async (
      sitting->engine,
      &(KilnRunTarget){ run->device, sitting->cooked, self->options, sitting->timeout },
      self->setup, run->is_check ? KILN_RUN_FLAGS_CHECK : KILN_RUN_FLAGS_NONE, NULL,
      g_task_get_cancellable (task), on_ran, g_object_ref (task));
}

static void
on_cooked (GObject *cooker, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Sitting *sitting = g_task_get_task_data (task);
  GError *error = NULL;

  sitting->cooked = kiln_cooker_cook_finish (KILN_COOKER (cooker), result, &error);
  if (sitting->cooked == NULL)
    g_task_return_error (task, error);
  else
    repeat_next_run (task);
}

void
kiln_exam_take_async (KilnExam *self,
                      KilnWorkspace *workspace,
                      KilnRunList *runs,
                      double timeout,
                      GCancellable *cancellable,
                      GAsyncReadyCallback callback,
                      gpointer user_data)
{
  GTask *task = g_task_new (self, cancellable, callback, user_data);
  Sitting *sitting = g_new0 (Sitting, 1);

  sitting->engine = g_object_ref (kiln_workspace_get_engine (workspace));
  sitting->runs = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_run_unref);
  sitting->timeout = timeout;
  for (guint i = 0; i < kiln_run_list_get_length (runs); i++)
    g_ptr_array_add (sitting->runs, kiln_run_ref (kiln_run_list_get (runs, i)->run));

  g_task_set_task_data (task, sitting, sitting_free);
  kiln_cooker_cook_async (
      kiln_document_list_prepare_cooker (kiln_workspace_get_documents (workspace)), self->entry,
      self->folder, self->options, cancellable, on_cooked, task);
}

gboolean
kiln_exam_take_finish (KilnExam *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
