#include "config.h"

#include "ui/app/kiln-file-actions.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"
#include "ui/documents/kiln-project-watch.h"
#include "ui/documents/kiln-saver.h"
#include "workbench/projects/kiln-example.h"

static void
new_tab (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_opener_open_untitled (kiln_window_get_opener (window));
}

static void
on_files_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnOpener) opener = user_data;
  g_auto (GStrv) paths = kiln_choose_finish (result);

  if (paths != NULL)
    kiln_opener_open (opener, (const char *const *) paths);
}

static void
open_files (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  KilnDocument *document = kiln_tabs_get_document (kiln_window_get_tabs (window));

  kiln_choose_async (window, KILN_CHOOSE_SOURCES, _ ("Open"),
                     document != NULL ? kiln_document_get_path (document) : NULL, on_files_chosen,
                     g_object_ref (kiln_window_get_opener (window)));
}

static void
open_folder (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  GtkWidget *popover = focus != NULL ? gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) : NULL;

  if (popover != NULL)
    gtk_popover_popdown (GTK_POPOVER (popover));
  kiln_choose_async (window, KILN_CHOOSE_FOLDER, _ ("Open Folder"), NULL, on_files_chosen,
                     g_object_ref (kiln_window_get_opener (window)));
}

static void
on_example_copied (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnWindow) window = user_data;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = kiln_example_copy_finish (result, &error);

  if (!gtk_widget_get_visible (GTK_WIDGET (window)))
    return;
  if (path != NULL)
    kiln_opener_open (kiln_window_get_opener (window), (const char *[]){ path, NULL });
  else
    kiln_show_error (GTK_WIDGET (window), _ ("Could Not Copy the Example"), error->message);
}

static void
open_example (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_example_copy_async (on_example_copied, g_object_ref (window));
}

static void
save_document (KilnWindow *window, gboolean ask_for_path)
{
  kiln_saver_save_async (
      kiln_workspace_get_saver (kiln_window_get_workspace (window)), GTK_WIDGET (window),
      kiln_tabs_get_document (kiln_window_get_tabs (window)), ask_for_path, NULL, NULL);
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  save_document (window, FALSE);
}

static void
save_as (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  save_document (window, TRUE);
}

/* A project has no tab to show that it is saved, and a folder gets its file without a chooser. */
static void
on_project_saved (GObject *window, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnProgram) program = user_data;
  KilnProject *project = kiln_program_get_project (program);
  g_autofree char *name = NULL;

  if (!kiln_saver_save_finish (result) || project == NULL ||
      !gtk_widget_get_visible (GTK_WIDGET (window)))
    return;

  name = g_filename_display_basename (kiln_project_get_path (project));
  kiln_show_toast (GTK_WIDGET (window), _ ("Saved “%s”"), name);
}

static void
save_project (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  KilnWorkspace *workspace = kiln_window_get_workspace (window);
  KilnProgram *program = kiln_program_list_get_active (kiln_workspace_get_programs (workspace));

  kiln_saver_save_async (kiln_workspace_get_saver (workspace), window, program, FALSE,
                         on_project_saved, g_object_ref (program));
}

static void
close_tab (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_tabs_close_selected (kiln_window_get_tabs (window));
}

static void
update_enabled (KilnWindow *window)
{
  KilnProgram *program = kiln_program_list_get_active (
      kiln_workspace_get_programs (kiln_window_get_workspace (window)));
  gboolean has_document = kiln_tabs_get_document (kiln_window_get_tabs (window)) != NULL;
  gboolean has_project = program != NULL && kiln_program_get_project (program) != NULL;

  kiln_action_map_enable (window, "save", has_document);
  kiln_action_map_enable (window, "save-as", has_document);
  kiln_action_map_enable (window, "save-project", has_project);
  kiln_action_map_enable (window, "save-as-project", program != NULL && !has_project);
}

static void
on_open_warned (GtkWidget *window, const char *message)
{
  kiln_show_lasting_toast (window, message, NULL, NULL);
}

static void
on_open_failed (GtkWidget *window, const char *path, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *heading = g_strdup_printf (_ ("Could Not Open “%s”"), name);

  kiln_show_error (window, heading, error->message);
}

static void
on_reload_failed (GtkWidget *window, const char *path, const GError *error)
{
  /* Translators: %s is a sentence that says why. */
  kiln_show_toast (window, _ ("The project was not reloaded. %s"), error->message);
}

/* A network file system tells nothing of what other machines write. */
static void
on_active_changed (KilnWindow *window, GParamSpec *pspec, KilnProjectWatch *projects)
{
  if (!gtk_window_is_active (GTK_WINDOW (window)))
    return;

  kiln_outside_changes_look (
      kiln_workspace_get_outside_changes (kiln_window_get_workspace (window)));
  kiln_project_watch_look (projects);
}

static void
watch_files (KilnWindow *window)
{
  KilnProjectWatch *watch =
      kiln_project_watch_new (kiln_workspace_get_programs (kiln_window_get_workspace (window)));

  g_object_set_data_full (G_OBJECT (window), "project-watch", watch, g_object_unref);
  g_signal_connect_object (watch, "failed", G_CALLBACK (on_reload_failed), window,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (window, "notify::is-active", G_CALLBACK (on_active_changed), watch, 0);
}

void
kiln_file_actions_install (KilnWindow *window)
{
  static const GActionEntry entries[] = {
    { "new", new_tab },
    { "open", open_files },
    { "open-folder", open_folder },
    { "open-example", open_example },
    { "save", save },
    { "save-as", save_as },
    { "save-project", save_project },
    { "save-as-project", save_project },
    { "close-tab", close_tab },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect_object (kiln_window_get_opener (window), "warned", G_CALLBACK (on_open_warned),
                           window, G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_window_get_opener (window), "failed", G_CALLBACK (on_open_failed),
                           window, G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_workspace_get_programs (kiln_window_get_workspace (window)),
                           "active-changed", G_CALLBACK (update_enabled), window,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_tabs_get_front (kiln_window_get_tabs (window)), "notify::document",
                           G_CALLBACK (update_enabled), window, G_CONNECT_SWAPPED);
  update_enabled (window);
  watch_files (window);
}
