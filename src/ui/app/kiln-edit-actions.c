#include "config.h"

#include "ui/app/kiln-edit-actions.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-settings.h"
#include "ui/base/kiln-widgets.h"
#include "ui/editor/kiln-comment.h"
#include "ui/editor/kiln-snippets.h"
#include "ui/features/search/kiln-symbol-actions.h"

static GtkTextView *
get_view (KilnWindow *window)
{
  return kiln_tabs_get_view (kiln_window_get_tabs (window));
}

static KilnFindBar *
get_find_bar (KilnWindow *window)
{
  return kiln_tabs_get_find_bar (kiln_window_get_tabs (window));
}

static void
find (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_find_bar_open (get_find_bar (window), FALSE);
}

static void
replace (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_find_bar_open (get_find_bar (window), TRUE);
}

static void
find_next (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_find_bar_step (get_find_bar (window), TRUE);
}

static void
find_previous (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_find_bar_step (get_find_bar (window), FALSE);
}

static void
search_program (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_results_panel_show_search (kiln_window_get_results_panel (window), get_view (window));
}

static void
go_to_line (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_line_bar_open (kiln_tabs_get_line_bar (kiln_window_get_tabs (window)), get_view (window));
}

static void
go_to_bracket (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_signal_emit_by_name (get_view (window), "move-to-matching-bracket", FALSE);
}

static void
toggle_comment (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_comment_toggle (gtk_text_view_get_buffer (get_view (window)));
}

static void
insert_snippet (GSimpleAction *action, GVariant *trigger, gpointer window)
{
  gtk_widget_grab_focus (GTK_WIDGET (get_view (window)));
  kiln_snippets_insert (GTK_SOURCE_VIEW (get_view (window)), g_variant_get_string (trigger, NULL));
}

static void
zoom_in (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_settings_step_zoom (kiln_settings_get_default (), 1);
}

static void
zoom_out (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_settings_step_zoom (kiln_settings_get_default (), -1);
}

static void
zoom_reset (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_object_set (kiln_settings_get_default (), "zoom", 100, NULL);
}

static const GActionEntry reading_actions[] = {
  { "find", find },
  { "find-next", find_next },
  { "find-previous", find_previous },
  { "search-program", search_program },
  { "go-to-line", go_to_line },
  { "go-to-bracket", go_to_bracket },
  { "zoom-in", zoom_in },
  { "zoom-out", zoom_out },
  { "zoom-reset", zoom_reset },
};

static const GActionEntry writing_actions[] = {
  { "replace", replace },
  { "toggle-comment", toggle_comment },
  { "insert-snippet", insert_snippet, "s" },
};

static void
update_enabled (KilnWindow *window)
{
  GtkTextView *view = get_view (window);

  for (gsize i = 0; i < G_N_ELEMENTS (reading_actions); i++)
    kiln_action_map_enable (window, reading_actions[i].name, view != NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (writing_actions); i++)
    kiln_action_map_enable (window, writing_actions[i].name,
                            view != NULL && gtk_text_view_get_editable (view));
}

static void
show_references (GtkWidget *panel, gpointer window)
{
  KilnResultsPanel *results = kiln_window_get_results_panel (window);

  if (gtk_widget_get_parent (panel) == NULL)
    kiln_results_panel_add_page (results, panel, "references", _ ("References"));
  kiln_results_panel_show_page (results, "references");
}

void
kiln_edit_actions_install (KilnWindow *window)
{
  KilnWorkspace *workspace = kiln_window_get_workspace (window);

  kiln_symbol_actions_install (
      G_ACTION_MAP (window), GTK_WIDGET (window),
      &(KilnSymbolModels){
          kiln_workspace_get_documents (workspace), kiln_workspace_get_programs (workspace),
          kiln_workspace_get_devices (workspace), kiln_workspace_get_opener (workspace),
          kiln_tabs_get_front (kiln_window_get_tabs (window)),
          kiln_launcher_get_form (kiln_window_get_launcher (window)) },
      show_references);
  g_action_map_add_action_entries (G_ACTION_MAP (window), reading_actions,
                                   G_N_ELEMENTS (reading_actions), window);
  g_action_map_add_action_entries (G_ACTION_MAP (window), writing_actions,
                                   G_N_ELEMENTS (writing_actions), window);
  g_signal_connect_object (kiln_tabs_get_front (kiln_window_get_tabs (window)), "notify::view",
                           G_CALLBACK (update_enabled), window, G_CONNECT_SWAPPED);
  update_enabled (window);
}
