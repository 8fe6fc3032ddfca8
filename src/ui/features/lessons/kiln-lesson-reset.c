#include "ui/features/lessons/kiln-lesson-reset.h"

#include "core/kiln-paths.h"
#include "ui/features/lessons/kiln-solved.h"
#include "workbench/files/kiln-disk.h"
#include "workbench/lessons/kiln-lesson-copy.h"

/* The data of a task, whose source is the lesson. */
typedef struct
{
  KilnProgramList *programs;
  KilnDocumentList *documents;
} Models;

static void
models_free (gpointer data)
{
  Models *models = data;

  g_object_unref (models->programs);
  g_object_unref (models->documents);
  g_free (models);
}

static void
reload_documents (GListModel *documents, const char *folder)
{
  for (guint i = 0; i < g_list_model_get_n_items (documents); i++)
    {
      g_autoptr (KilnDocument) document = g_list_model_get_item (documents, i);

      /* One that cannot be read says so in its own tab. */
      if (!kiln_document_is_untitled (document) &&
          kiln_path_below (kiln_document_get_path (document), folder) != NULL)
        kiln_document_reload_async (document, NULL, NULL);
    }
}

static void
on_project_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Models *models = g_task_get_task_data (task);
  GError *error = NULL;
  g_autoptr (KilnProject) project = kiln_disk_read_project_finish (result, &error);
  g_autoptr (KilnProgram) program =
      project != NULL ? kiln_program_new_for_project (project, NULL, NULL, &error) : NULL;
  KilnProgram *old;

  if (program == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  old = kiln_program_list_find_project (models->programs, kiln_project_get_path (project));
  if (old != NULL)
    kiln_program_list_replace (models->programs, old, program);
  reload_documents (G_LIST_MODEL (models->documents), kiln_project_get_folder (project));
  kiln_lesson_set_solved (g_task_get_source_object (task), FALSE);
  g_task_return_boolean (task, TRUE);
}

static void
on_copied (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  GError *error = NULL;
  g_autofree char *path = kiln_lesson_copy_finish (result, &error);

  if (path == NULL)
    g_task_return_error (task, error);
  else
    kiln_disk_read_project_async (path, on_project_read, g_steal_pointer (&task));
}

void
kiln_lesson_reset_async (KilnLesson *lesson,
                         KilnProgramList *programs,
                         KilnDocumentList *documents,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  GTask *task = g_task_new (lesson, NULL, callback, user_data);
  Models models = { g_object_ref (programs), g_object_ref (documents) };

  g_task_set_task_data (task, g_memdup2 (&models, sizeof models), models_free);
  kiln_lesson_restore_async (lesson, on_copied, task);
}

gboolean
kiln_lesson_reset_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
