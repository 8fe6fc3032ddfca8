#include "config.h"

#include "ui/features/run/kiln-output-save.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"
#include "ui/documents/kiln-target-check.h"
#include "workbench/files/kiln-writes.h"
#include "workbench/runs/sequences/kiln-result-files.h"

typedef struct
{
  /* These are let go before the thread starts. */
  GtkWidget *parent;
  KilnDocumentList *documents;
  KilnProgramList *programs;

  KilnArray *array;
  KilnShape picture;
  char *path;
} Save;

static void
save_free (Save *save)
{
  g_clear_object (&save->parent);
  g_clear_object (&save->documents);
  g_clear_object (&save->programs);
  kiln_array_unref (save->array);
  g_free (save->path);
  g_free (save);
}

static void
save_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Save *save = data;
  GError *error = NULL;

  if (kiln_buffer_write_file (save->array, save->picture, save->path, &error))
    g_task_return_pointer (task, g_filename_display_basename (save->path), g_free);
  else
    g_task_return_error (task, error);
}

static void
on_saved (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) parent = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *name = g_task_propagate_pointer (G_TASK (result), &error);

  if (gtk_widget_get_root (parent) == NULL)
    return;
  if (name != NULL)
    kiln_show_toast (parent, _ ("Saved “%s”"), name);
  else
    kiln_show_error (parent, _ ("Could Not Save the Output"), error->message);
}

static void
on_target_checked (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = NULL;
  Save *save = user_data;

  if (!kiln_check_target_finish (result))
    {
      save_free (save);
      return;
    }

  g_clear_object (&save->documents);
  g_clear_object (&save->programs);
  task = g_task_new (NULL, NULL, on_saved, g_steal_pointer (&save->parent));
  g_task_set_task_data (task, save, (GDestroyNotify) save_free);
  kiln_writes_run (task, save_in_thread);
}

static void
on_path_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_auto (GStrv) paths = kiln_choose_finish (result);
  Save *save = user_data;

  if (paths == NULL)
    {
      save_free (save);
      return;
    }

  save->path = g_strdup (paths[0]);
  kiln_check_target_async (save->parent, save->documents, save->programs, save->path,
                           KILN_FILE_ROLE_DATA, on_target_checked, save);
}

void
kiln_output_save (GtkWidget *parent,
                  KilnDocumentList *documents,
                  KilnProgramList *programs,
                  const KilnRunBuffer *buffer,
                  KilnArray *array,
                  const char *folder,
                  const char *extension)
{
  /* Translators: the name of a buffer */
  g_autofree char *title = g_strdup_printf (_ ("Save %s"), buffer->name);
  g_autofree char *proposal = g_strdup_printf ("%s/%s.%s", folder, buffer->name, extension);
  Save *save = g_new0 (Save, 1);

  *save = (Save){ g_object_ref (parent), g_object_ref (documents), g_object_ref (programs),
                  kiln_array_ref (array), buffer->picture };
  kiln_choose_async (parent, KILN_CHOOSE_NEW_FILE, title, proposal, on_path_chosen, save);
}
