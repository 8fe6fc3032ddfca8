#include "config.h"

#include "ui/app/kiln-assembly-places.h"

#include <glib/gi18n.h>

#include "ui/features/assembly/kiln-asm-page.h"
#include "ui/features/assembly/kiln-spill-marks.h"

#define PAGE "assembly"
#define MARKS_KEY "spill-marks"

KilnAsmWatch *
kiln_window_get_asm_watch (KilnWindow *window)
{
  return g_object_get_data (G_OBJECT (window), PAGE);
}

static void
show_assembly (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  KilnResultsPanel *panel = kiln_window_get_results_panel (window);

  if (kiln_results_panel_get_page (panel, PAGE) == NULL)
    kiln_window_add_tool_page (
        window,
        kiln_asm_page_new (kiln_window_get_asm_watch (window),
                           kiln_tabs_get_front (kiln_window_get_tabs (window)),
                           kiln_window_get_opener (window)),
        PAGE, _ ("Assembly"));
  kiln_results_panel_show_page (panel, PAGE);
}

static void
hide_assembly (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_tabs_focus_editor (kiln_window_get_tabs (window));
  kiln_window_remove_tool_page (window, PAGE);
}

/* The marks would outlive the editors that they paint in. */
static void
on_unrealized (GObject *window)
{
  g_object_set_data (window, MARKS_KEY, NULL);
}

void
kiln_assembly_places_install (KilnWindow *window)
{
  static const GActionEntry entries[] = {
    { "show-assembly", show_assembly },
    { "hide-assembly", hide_assembly },
  };
  KilnWorkspace *workspace = kiln_window_get_workspace (window);
  KilnScheduler *scheduler = kiln_workspace_get_scheduler (workspace);
  KilnAsmWatch *watch = kiln_asm_watch_new (scheduler, kiln_workspace_get_devices (workspace));

  g_object_set_data_full (G_OBJECT (window), PAGE, watch, g_object_unref);
  g_object_set_data_full (
      G_OBJECT (window), MARKS_KEY,
      kiln_spill_marks_new (kiln_tabs_get_front (kiln_window_get_tabs (window)), scheduler, watch),
      g_object_unref);
  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_object_bind_property (g_action_map_lookup_action (G_ACTION_MAP (window), "show-files"),
                          "enabled",
                          g_action_map_lookup_action (G_ACTION_MAP (window), "show-assembly"),
                          "enabled", G_BINDING_SYNC_CREATE);
  g_signal_connect (window, "unrealize", G_CALLBACK (on_unrealized), NULL);
}
