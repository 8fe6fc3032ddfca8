#include "config.h"

#include "ui/app/kiln-marks-places.h"

#include <glib/gi18n.h>

#include "ui/app/kiln-dock.h"
#include "ui/features/marking/kiln-marks-page.h"

#define PAGE "marks"

static void
show_marks (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  KilnResultsPanel *panel = kiln_window_get_results_panel (window);
  KilnWorkspace *workspace = kiln_window_get_workspace (window);
  const KilnMarksModels models = { kiln_workspace_get_scheduler (workspace),
                                   kiln_workspace_get_devices (workspace),
                                   kiln_workspace_get_opener (workspace),
                                   kiln_workspace_get_programs (workspace) };

  if (kiln_results_panel_get_page (panel, PAGE) == NULL)
    {
      kiln_window_add_tool_page (window, kiln_marks_page_new (&models), PAGE, _ ("Marks"));

      /* Below the code, the table would show two students of a class. */
      kiln_dock_lend_height (
          KILN_DOCK (gtk_widget_get_ancestor (GTK_WIDGET (panel), KILN_TYPE_DOCK)));
    }
  kiln_results_panel_show_page (panel, PAGE);
  gtk_widget_child_focus (kiln_results_panel_get_page (panel, PAGE), GTK_DIR_TAB_FORWARD);
}

static void
hide_marks (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_window_remove_tool_page (window, PAGE);
}

void
kiln_marks_places_install (KilnWindow *window)
{
  static const GActionEntry entries[] = {
    { "mark", show_marks },
    { "hide-marks", hide_marks },
  };
  GActionMap *map = G_ACTION_MAP (window);

  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), window);
  g_object_bind_property (g_action_map_lookup_action (map, "show-files"), "enabled",
                          g_action_map_lookup_action (map, "mark"), "enabled",
                          G_BINDING_SYNC_CREATE);
}
