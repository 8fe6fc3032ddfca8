#include "config.h"

#include "ui/app/kiln-tune-places.h"

#include <glib/gi18n.h>

#include "ui/features/tune/kiln-tune-page.h"

#define PAGE "tune"

static void
show_tune (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  KilnResultsPanel *panel = kiln_window_get_results_panel (window);
  KilnWorkspace *workspace = kiln_window_get_workspace (window);

  if (kiln_results_panel_get_page (panel, PAGE) == NULL)
    {
      g_autoptr (KilnTuning) tuning = kiln_tuning_new (kiln_window_get_launcher (window),
                                                       kiln_workspace_get_scheduler (workspace),
                                                       kiln_workspace_get_devices (workspace));

      kiln_window_add_tool_page (window,
                                 kiln_tune_page_new (tuning,
                                                     kiln_workspace_get_documents (workspace),
                                                     kiln_workspace_get_programs (workspace)),
                                 PAGE, C_ ("page", "Tune"));
    }
  kiln_results_panel_show_page (panel, PAGE);
  gtk_widget_grab_focus (kiln_results_panel_get_page (panel, PAGE));
}

static void
hide_tune (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_tabs_focus_editor (kiln_window_get_tabs (window));
  kiln_window_remove_tool_page (window, PAGE);
}

void
kiln_tune_places_install (KilnWindow *window)
{
  static const GActionEntry entries[] = {
    { "show-tune", show_tune },
    { "hide-tune", hide_tune },
  };
  GActionMap *map = G_ACTION_MAP (window);

  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), window);
  g_object_bind_property (g_action_map_lookup_action (map, "run"), "enabled",
                          g_action_map_lookup_action (map, "show-tune"), "enabled",
                          G_BINDING_SYNC_CREATE);
}
