#include "config.h"

#include "ui/features/tune/kiln-ranking-save.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"
#include "ui/documents/kiln-target-check.h"
#include "workbench/files/kiln-disk.h"

typedef struct
{
  GtkWidget *parent;
  KilnDocumentList *documents;
  KilnProgramList *programs;
  GBytes *contents;
  GStrv paths;
} Save;

static void
save_free (Save *save)
{
  g_object_unref (save->parent);
  g_object_unref (save->documents);
  g_object_unref (save->programs);
  g_bytes_unref (save->contents);
  g_strfreev (save->paths);
  g_free (save);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Save, save_free)

static void
on_saved (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (Save) save = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = kiln_disk_write_finish (result, &error);
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;

  if (gtk_widget_get_root (save->parent) == NULL)
    return;
  if (name != NULL)
    kiln_show_toast (save->parent, _ ("Saved “%s”"), name);
  else
    kiln_show_error (save->parent, _ ("Could Not Save the Results"), error->message);
}

static void
on_target_checked (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Save *save = user_data;

  if (kiln_check_target_finish (result))
    kiln_disk_write_async (save->paths[0], save->contents, on_saved, save);
  else
    save_free (save);
}

static void
on_path_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Save *save = user_data;

  if ((save->paths = kiln_choose_finish (result)) != NULL &&
      gtk_widget_get_root (save->parent) != NULL)
    kiln_check_target_async (save->parent, save->documents, save->programs, save->paths[0],
                             KILN_FILE_ROLE_NONE, on_target_checked, save);
  else
    save_free (save);
}

void
kiln_ranking_save (GtkWidget *parent,
                   KilnDocumentList *documents,
                   KilnProgramList *programs,
                   const char *proposal,
                   char *text)
{
  Save *save = g_new (Save, 1);

  *save = (Save){ g_object_ref (parent), g_object_ref (documents), g_object_ref (programs),
                  g_bytes_new_take (text, strlen (text)) };
  kiln_choose_async (parent, KILN_CHOOSE_NEW_FILE, _ ("Export the Results"), proposal,
                     on_path_chosen, save);
}
