#include "config.h"

#include "ui/app/kiln-capture-places.h"

#include <glib/gi18n.h>

#include "ui/app/kiln-explain-actions.h"
#include "ui/app/kiln-run-places.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/capture/kiln-capture-actions.h"
#include "ui/features/capture/kiln-capture-page.h"

#define PAGE "capture"

static void
show_capture (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  KilnResultsPanel *panel = kiln_window_get_results_panel (window);

  kiln_results_panel_show_page (panel, PAGE);
  gtk_widget_grab_focus (kiln_results_panel_get_page (panel, PAGE));
}

static void
on_switched (KilnWindow *window, KilnCaptureBrowser *browser)
{
  KilnResultsPanel *panel = kiln_window_get_results_panel (window);
  gboolean has_capture = kiln_capture_browser_get_current (browser) != NULL;

  kiln_action_map_enable (window, "show-capture", has_capture);
  if (!has_capture)
    {
      kiln_results_panel_remove_page (panel, PAGE);
      return;
    }

  if (kiln_results_panel_get_page (panel, PAGE) == NULL)
    kiln_results_panel_add_page (panel, kiln_capture_page_new (browser), PAGE,
                                 C_ ("noun", "Capture"));
  kiln_results_panel_show_page (panel, PAGE);
}

/* A launch that differs has been run by the user's replay, so it may be run again unasked. */
static void
on_launch_opened (KilnWindow *window, gboolean differs)
{
  kiln_window_show_run_panel (window, FALSE);
  if (differs)
    kiln_window_show_difference (window);
}

static void
on_kernel_shown (GActionGroup *window, const char *name)
{
  if (g_action_group_has_action (window, "seek-function"))
    g_action_group_activate_action (window, "seek-function", g_variant_new_string (name));
}

static void
on_log_wanted (KilnWindow *window, const char *path)
{
  kiln_foreign_log_load (kiln_window_get_foreign_log (window), path);
}

static void
on_failed (GtkWidget *window, const char *message)
{
  kiln_show_toast (window, "%s", message);
}

void
kiln_capture_places_install (KilnWindow *window)
{
  KilnWorkspace *workspace = kiln_window_get_workspace (window);
  GActionMap *map = G_ACTION_MAP (window);
  KilnCaptureBrowser *browser = kiln_capture_browser_new (&(KilnCaptureModels){
      kiln_workspace_get_programs (workspace), kiln_workspace_get_devices (workspace),
      kiln_workspace_get_scheduler (workspace), kiln_workspace_get_problems (workspace),
      kiln_workspace_get_opener (workspace),
      kiln_launcher_get_form (kiln_window_get_launcher (window)) });

  g_object_set_data_full (G_OBJECT (window), PAGE, browser, g_object_unref);
  g_signal_connect_object (browser, "switched", G_CALLBACK (on_switched), window,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (browser, "launch-opened", G_CALLBACK (on_launch_opened), window,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (browser, "kernel-shown", G_CALLBACK (on_kernel_shown), window,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (browser, "log-wanted", G_CALLBACK (on_log_wanted), window,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (browser, "failed", G_CALLBACK (on_failed), window, G_CONNECT_SWAPPED);

  g_action_map_add_action_entries (map, &(GActionEntry){ "show-capture", show_capture }, 1, window);
  kiln_action_map_enable (map, "show-capture", FALSE);
  kiln_capture_actions_install (map, GTK_WINDOW (window), kiln_workspace_get_opener (workspace));
}
