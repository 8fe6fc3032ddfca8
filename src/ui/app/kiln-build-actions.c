#include "config.h"

#include "ui/app/kiln-build-actions.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/devices/kiln-inspector.h"

static KilnScheduler *
get_scheduler (KilnWindow *window)
{
  return kiln_workspace_get_scheduler (kiln_window_get_workspace (window));
}

static KilnDeviceSelection *
get_devices (KilnWindow *window)
{
  return kiln_workspace_get_devices (kiln_window_get_workspace (window));
}

static KilnOverview *
get_overview (KilnWindow *window)
{
  return kiln_workspace_get_overview (kiln_window_get_workspace (window));
}

static KilnMatrixPanel *
get_builds (KilnWindow *window)
{
  return kiln_results_panel_get_builds (kiln_window_get_results_panel (window));
}

static KilnMatrix *
get_matrix (KilnWindow *window)
{
  return kiln_matrix_panel_get_matrix (get_builds (window));
}

static void
build (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_scheduler_build (get_scheduler (window), KILN_BUILD_FLAGS_NO_CACHE);
  kiln_overview_resume (get_overview (window));
  if (kiln_device_selection_get_devices (get_devices (window))->len == 0 &&
      !kiln_device_selection_is_searching (get_devices (window)))
    kiln_show_toast (window, _ ("There is no device to build on"));
}

static void
cancel_build (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_overview_cancel (get_overview (window));
  kiln_scheduler_cancel (get_scheduler (window));
  kiln_matrix_cancel (get_matrix (window));
}

static void
on_cache_cleared (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) window = user_data;
  g_autoptr (GError) error = NULL;
  gboolean cleared = kiln_engine_clear_cache_finish (KILN_ENGINE (source), result, &error);

  if (!gtk_widget_get_visible (window))
    return;
  if (cleared)
    kiln_show_toast (window, _ ("Cleared the build cache"));
  else
    kiln_show_error (window, _ ("Could Not Clear the Build Cache"), error->message);
}

static void
clear_cache (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_engine_clear_cache_async (kiln_workspace_get_engine (kiln_window_get_workspace (window)),
                                 NULL, on_cache_cleared, g_object_ref (window));
}

static void
find_devices (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_device_selection_search (get_devices (window));
}

static void
inspect_devices (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GtkWidget *focus = gtk_root_get_focus (window);
  GtkWidget *popover = focus != NULL ? gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) : NULL;

  /* The device chooser would keep its grab. */
  if (popover != NULL)
    gtk_popover_popdown (GTK_POPOVER (popover));
  gtk_window_present (kiln_inspector_new (window, get_devices (window)));
}

static void
next_problem (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_results_panel_step_problem (kiln_window_get_results_panel (window), TRUE);
}

static void
previous_problem (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_results_panel_step_problem (kiln_window_get_results_panel (window), FALSE);
}

static void
show_builds (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_results_panel_show_builds (kiln_window_get_results_panel (window));
}

static void
show_matrix (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_results_panel_show_builds (kiln_window_get_results_panel (window));
  kiln_matrix_panel_focus_selected (get_builds (window));
}

static void
repeat_build (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_results_panel_show_builds (kiln_window_get_results_panel (window));
  kiln_matrix_panel_repeat_selected (get_builds (window));
}

static void
show_log (GSimpleAction *action, GVariant *device_id, gpointer window)
{
  kiln_results_panel_show_log (kiln_window_get_results_panel (window),
                               g_variant_get_string (device_id, NULL));
}

static void
toggle_cooked (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_tabs_toggle_cooked (kiln_window_get_tabs (window));
}

static void
update_enabled (KilnWindow *window)
{
  gboolean has_program = kiln_program_list_get_active (kiln_workspace_get_programs (
                             kiln_window_get_workspace (window))) != NULL;
  KilnMatrix *matrix = get_matrix (window);

  kiln_action_map_enable (window, "build", has_program);
  kiln_action_map_enable (window, "toggle-cooked", has_program);
  kiln_action_map_enable (window, "cancel-build",
                          kiln_scheduler_is_busy (get_scheduler (window)) ||
                              kiln_overview_is_busy (get_overview (window)) ||
                              (matrix != NULL && kiln_matrix_is_busy (matrix)));
  kiln_action_map_enable (window, "repeat-build",
                          kiln_scheduler_has_build (get_scheduler (window)));
}

/* The panels get their models after the actions are installed. */
static void
follow_matrix (KilnWindow *window)
{
  g_signal_connect_object (get_matrix (window), "changed", G_CALLBACK (update_enabled), window,
                           G_CONNECT_SWAPPED);
}

void
kiln_build_actions_install (KilnWindow *window)
{
  static const GActionEntry entries[] = {
    { "build", build },
    { "cancel-build", cancel_build },
    { "clear-cache", clear_cache },
    { "find-devices", find_devices },
    { "inspect-devices", inspect_devices },
    { "next-problem", next_problem },
    { "previous-problem", previous_problem },
    { "repeat-build", repeat_build },
    { "show-builds", show_builds },
    { "show-log", show_log, "s" },
    { "show-matrix", show_matrix },
    { "toggle-cooked", toggle_cooked },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect_object (get_scheduler (window), "notify::program", G_CALLBACK (update_enabled),
                           window, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_scheduler (window), "notify::busy", G_CALLBACK (update_enabled),
                           window, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_scheduler (window), "notify::has-build", G_CALLBACK (update_enabled),
                           window, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_overview (window), "notify::busy", G_CALLBACK (update_enabled),
                           window, G_CONNECT_SWAPPED);
  g_signal_connect (window, "realize", G_CALLBACK (follow_matrix), NULL);
  update_enabled (window);
}
