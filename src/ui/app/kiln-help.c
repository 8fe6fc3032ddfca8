#include "config.h"

#include "ui/app/kiln-help.h"

#include <glib/gi18n.h>

#include "engine/processes/kiln-install.h"
#include "ui/app/kiln-tabs.h"
#include "ui/base/kiln-dialogs.h"

static void
on_launched (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkApplication) application = user_data;
  GtkWindow *window = gtk_application_get_active_window (application);
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;
  g_autofree char *name = NULL;
  g_autofree char *body = NULL;

  /* The portal reports a cancellation if the user closes its list of applications. */
  if (g_app_info_launch_default_for_uri_finish (result, &error) ||
      g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) || window == NULL)
    return;

  path = kiln_install_find_manual ();
  name = g_filename_display_name (path);
  /* Translators: The first %s is the reason for the failure, and the second is a path. */
  body = g_strdup_printf (_ ("%s\n\nThe manual is the file “%s”, which opens in any web browser."),
                          error->message, name);
  kiln_show_error (GTK_WIDGET (window), _ ("Could Not Open the Manual"), body);
}

static void
open_manual (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  g_autofree char *path = kiln_install_find_manual ();
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (GAppLaunchContext) context =
      G_APP_LAUNCH_CONTEXT (gdk_display_get_app_launch_context (gdk_display_get_default ()));

  g_app_info_launch_default_for_uri_async (uri, context, NULL, on_launched,
                                           g_object_ref (application));
}

static gboolean
is_editor (GtkWidget *widget)
{
  return GTK_IS_TEXT_VIEW (widget) && gtk_widget_get_ancestor (widget, KILN_TYPE_TABS) != NULL;
}

static void
give_context_help (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  GtkWindow *window = gtk_application_get_active_window (application);
  GtkWidget *focus = window != NULL ? gtk_window_get_focus (window) : NULL;

  /* The window has no such action if Kiln was built without libclang. */
  if (!is_editor (focus) || !gtk_widget_activate_action (focus, "win.describe", NULL))
    open_manual (action, parameter, application);
}

void
kiln_help_add_actions (GtkApplication *application)
{
  static const GActionEntry entries[] = {
    { "context-help", give_context_help },
    { "help", open_manual },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (application), entries, G_N_ELEMENTS (entries),
                                   application);
}
