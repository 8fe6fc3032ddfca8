#include "config.h"

#include "ui/app/kiln-cost-places.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"
#include "ui/features/cost/kiln-cost-gutter.h"
#include "ui/features/cost/kiln-cost-page.h"

#define PAGE "costs"

KilnCosting *
kiln_window_get_costing (KilnWindow *window)
{
  return g_object_get_data (G_OBJECT (window), PAGE);
}

static void
reveal_costs (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  KilnResultsPanel *panel = kiln_window_get_results_panel (window);

  if (kiln_results_panel_get_page (panel, PAGE) == NULL)
    kiln_window_add_tool_page (
        window,
        kiln_cost_page_new (kiln_window_get_costing (window), kiln_window_get_opener (window)),
        PAGE, _ ("Costs"));
  kiln_results_panel_show_page (panel, PAGE);
}

static void
show_costs (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_costing_start (kiln_window_get_costing (window));
  reveal_costs (NULL, NULL, window);
}

static void
hide_costs (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_tabs_focus_editor (kiln_window_get_tabs (window));
  kiln_costing_close (kiln_window_get_costing (window));
}

static void
on_changed (KilnWindow *window, KilnCosting *costing)
{
  kiln_action_map_enable (window, "hide-costs", kiln_costing_is_open (costing));
  kiln_action_map_enable (window, "reveal-costs", kiln_costing_is_open (costing));
  if (!kiln_costing_is_open (costing))
    kiln_window_remove_tool_page (window, PAGE);
}

/* Work that ended later would find no widgets. */
static void
on_unrealized (KilnWindow *window)
{
  g_signal_handlers_disconnect_by_data (kiln_window_get_costing (window), window);
  kiln_costing_close (kiln_window_get_costing (window));
}

void
kiln_cost_places_install (KilnWindow *window)
{
  static const GActionEntry entries[] = {
    { "show-costs", show_costs },
    { "reveal-costs", reveal_costs },
    { "hide-costs", hide_costs },
  };
  KilnWorkspace *workspace = kiln_window_get_workspace (window);
  GActionMap *map = G_ACTION_MAP (window);
  KilnCosting *costing =
      kiln_costing_new (kiln_window_get_launcher (window), kiln_workspace_get_scheduler (workspace),
                        kiln_workspace_get_devices (workspace));

  g_object_set_data_full (G_OBJECT (window), PAGE, costing, g_object_unref);
  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), window);
  g_object_bind_property (g_action_map_lookup_action (map, "run"), "enabled",
                          g_action_map_lookup_action (map, "show-costs"), "enabled",
                          G_BINDING_SYNC_CREATE);
  kiln_cost_gutter_install (kiln_tabs_get_front (kiln_window_get_tabs (window)), costing);
  g_signal_connect_object (costing, "changed", G_CALLBACK (on_changed), window, G_CONNECT_SWAPPED);
  g_signal_connect (window, "unrealize", G_CALLBACK (on_unrealized), NULL);
  on_changed (window, costing);
}
