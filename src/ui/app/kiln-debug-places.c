#include "config.h"

#include "ui/app/kiln-debug-places.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/debug/kiln-debug-actions.h"
#include "ui/features/debug/kiln-debug-editor.h"
#include "ui/features/debug/kiln-debug-page.h"

#define PAGE "debugger"

typedef struct
{
  KilnDock *dock; /* the window's */
  KilnDebugger *debugger;
  KilnVariableList *variables;
  KilnDebugEditor *editor;
  char *page_before; /* This is NULL if the results were hidden. */
} Places;

static Places *
get_places (gpointer window)
{
  return g_object_get_data (window, PAGE);
}

KilnDebugger *
kiln_window_get_debugger (KilnWindow *window)
{
  return get_places (window)->debugger;
}

static GtkWidget *
get_page (KilnWindow *window)
{
  return kiln_results_panel_get_page (kiln_window_get_results_panel (window), PAGE);
}

static void
show_page (KilnWindow *window)
{
  KilnResultsPanel *panel = kiln_window_get_results_panel (window);
  Places *places = get_places (window);

  if (get_page (window) == NULL)
    {
      kiln_take_string (&places->page_before,
                        gtk_widget_get_mapped (GTK_WIDGET (panel))
                            ? g_strdup (kiln_results_panel_get_page_name (panel))
                            : NULL);
      kiln_window_add_tool_page (window,
                                 kiln_debug_page_new (places->debugger, places->variables,
                                                      kiln_window_get_opener (window)),
                                 PAGE, _ ("Debugger"));
    }
  if (gtk_widget_get_mapped (get_page (window)))
    return;

  kiln_results_panel_show_page (panel, PAGE);
  kiln_tabs_focus_editor (kiln_window_get_tabs (window));
}

static void
remove_page (KilnWindow *window)
{
  KilnResultsPanel *panel = kiln_window_get_results_panel (window);
  Places *places = get_places (window);
  gboolean was_on_show = gtk_widget_get_mapped (get_page (window));

  kiln_window_remove_tool_page (window, PAGE);
  if (was_on_show && places->page_before == NULL)
    g_object_set (places->dock, "show-results", FALSE, NULL);
  else if (was_on_show && kiln_results_panel_get_page (panel, places->page_before) != NULL)
    kiln_results_panel_show_page (panel, places->page_before);
}

static void
on_changed (KilnWindow *window, KilnDebugger *debugger)
{
  kiln_action_map_enable (window, "show-debugger", kiln_debugger_is_open (debugger));
  kiln_action_map_enable (window, "choose-item", kiln_debugger_get_trace (debugger) != NULL);
  kiln_action_map_enable (window, "add-watch", kiln_debugger_get_trace (debugger) != NULL);
  if (!kiln_debugger_is_open (debugger) && get_page (window) != NULL)
    remove_page (window);
}

static void
show_debugger (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gboolean had_focus = gtk_widget_get_focus_child (get_page (window)) != NULL;

  show_page (window);
  if (had_focus)
    kiln_tabs_focus_editor (kiln_window_get_tabs (window));
  else
    kiln_debug_page_take_focus (KILN_DEBUG_PAGE (get_page (window)));
}

static void
choose_item (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  show_page (window);
  kiln_debug_page_ask_for_item (KILN_DEBUG_PAGE (get_page (window)));
}

static void
add_watch (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  show_page (window);
  kiln_debug_page_ask_for_watch (KILN_DEBUG_PAGE (get_page (window)));
}

static void
on_renamed (KilnBreakpoints *breakpoints, KilnDocument *document, const char *old_path)
{
  kiln_breakpoints_move (breakpoints, old_path, kiln_document_get_path (document));
}

/* A recording that ended later would find no widgets. */
static void
on_unrealized (KilnWindow *window)
{
  g_signal_handlers_disconnect_by_data (kiln_window_get_debugger (window), window);
  kiln_debugger_end (kiln_window_get_debugger (window));
}

static void
places_free (gpointer data)
{
  Places *places = data;

  g_object_unref (places->editor);
  g_object_unref (places->variables);
  g_object_unref (places->debugger);
  g_free (places->page_before);
  g_free (places);
}

void
kiln_debug_places_install (KilnWindow *window, KilnDock *dock)
{
  static const GActionEntry entries[] = {
    { "show-debugger", show_debugger },
    { "choose-item", choose_item },
    { "add-watch", add_watch },
  };
  KilnWorkspace *workspace = kiln_window_get_workspace (window);
  KilnFrontEditor *front = kiln_tabs_get_front (kiln_window_get_tabs (window));
  KilnDebugger *debugger = kiln_debugger_new (kiln_window_get_launcher (window),
                                              kiln_workspace_get_scheduler (workspace));
  Places *places = g_new (Places, 1);

  *places = (Places){ dock, debugger, kiln_variable_list_new (debugger),
                      kiln_debug_editor_new (debugger, front, kiln_window_get_opener (window)) };
  g_object_set_data_full (G_OBJECT (window), PAGE, places, places_free);

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  kiln_debug_actions_install (
      G_ACTION_MAP (window),
      &(KilnDebugModels){ debugger, front, kiln_workspace_get_problems (workspace) });
  kiln_results_panel_offer_debugging (kiln_window_get_results_panel (window), debugger);

  g_signal_connect_object (debugger, "asked", G_CALLBACK (show_page), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (debugger, "changed", G_CALLBACK (on_changed), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_workspace_get_documents (workspace), "renamed",
                           G_CALLBACK (on_renamed), kiln_debugger_get_breakpoints (debugger),
                           G_CONNECT_SWAPPED);
  g_signal_connect (window, "unrealize", G_CALLBACK (on_unrealized), NULL);
  on_changed (window, debugger);
}
