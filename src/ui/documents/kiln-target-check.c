#include "config.h"

#include "ui/documents/kiln-target-check.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "workbench/files/kiln-writes.h"

typedef struct
{
  KilnProgramFiles *files;
  char *path;
  KilnFileRole replaceable;
  KilnFileRole role;
} Check;

static void
check_free (Check *check)
{
  kiln_program_files_free (check->files);
  g_free (check->path);
  g_free (check);
}

static KilnProgramFiles *
list_files (KilnDocumentList *documents, KilnProgram *program)
{
  KilnProject *project = kiln_program_get_project (program);
  g_autoptr (KilnOptions) options = kiln_program_dup_options (program);
  KilnProgramFiles *files = kiln_program_files_new (
      kiln_unsaved_texts_prepare_cooker (kiln_document_list_get_texts (documents)),
      kiln_program_get_entry (program), project != NULL ? kiln_project_get_folder (project) : NULL,
      options);

  kiln_program_files_add_project (files, kiln_program_get_setups (program));
  return files;
}

/* Any role is a failure, so that a window that waits to close stays for the dialog. */
static void
search_in_thread (GTask *search, gpointer source, gpointer data, GCancellable *cancellable)
{
  Check *check = data;
  GError *error = NULL;

  check->role = kiln_program_files_find_role (check->files, check->path);
  if (kiln_file_role_check (check->role, KILN_FILE_ROLE_NONE, check->path, &error))
    g_task_return_boolean (search, TRUE);
  else
    g_task_return_error (search, error);
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;

  g_task_return_boolean (task, g_str_equal (kiln_ask_finish (result), "replace"));
}

static void
ask (GTask *task, const Check *check)
{
  const KilnResponse responses[] = { { "replace", _ ("_Replace"), ADW_RESPONSE_DESTRUCTIVE },
                                     { NULL } };
  g_autofree char *name = g_filename_display_basename (check->path);
  g_autofree char *body = g_strdup_printf (
      check->role == KILN_FILE_ROLE_SOURCE
          ? _ ("“%s” is a source of the program. What it holds will be lost.")
      : check->role == KILN_FILE_ROLE_PROJECT
          ? _ ("“%s” is a project file. What it holds will be lost.")
          : _ ("A set-up of the program reads or expects “%s”. What it holds will be lost."),
      name);

  kiln_ask_async (g_task_get_source_object (task), _ ("Replace a File of the Program?"), body, NULL,
                  responses, on_answered, g_object_ref (task));
}

static void
on_searched (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  g_autoptr (GError) error = NULL;
  const Check *check = g_task_get_task_data (task);
  GtkWidget *parent = g_task_get_source_object (task);
  GtkRoot *root = gtk_widget_get_root (parent);

  if (g_task_propagate_boolean (G_TASK (result), &error))
    g_task_return_boolean (task, TRUE);
  else if (root == NULL || !gtk_widget_get_visible (GTK_WIDGET (root)))
    g_task_return_boolean (task, FALSE);
  else if (check->role <= check->replaceable)
    ask (task, check);
  else
    {
      kiln_show_error (parent, _ ("Choose Another Name"), error->message);
      g_task_return_boolean (task, FALSE);
    }
}

void
kiln_check_target_async (GtkWidget *parent,
                         KilnDocumentList *documents,
                         KilnProgramList *programs,
                         const char *path,
                         KilnFileRole replaceable,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (parent, NULL, callback, user_data);
  g_autoptr (GTask) search = NULL;
  KilnProgram *program = kiln_program_list_get_active (programs);
  Check *check;

  if (program == NULL)
    {
      g_task_return_boolean (task, TRUE);
      return;
    }

  check = g_new (Check, 1);
  *check = (Check){ list_files (documents, program), g_strdup (path), replaceable };
  g_task_set_task_data (task, check, (GDestroyNotify) check_free);

  search = g_task_new (NULL, NULL, on_searched, g_steal_pointer (&task));
  g_task_set_task_data (search, check, NULL);
  kiln_writes_run (search, search_in_thread);
}

gboolean
kiln_check_target_finish (GAsyncResult *result)
{
  return g_task_propagate_boolean (G_TASK (result), NULL);
}
