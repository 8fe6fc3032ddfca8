#include "config.h"

#include "ui/app/kiln-run-places.h"

#include <glib/gi18n.h>

#include "ui/features/run/kiln-output-page.h"
#include "ui/features/run/kiln-run-actions.h"

#define PAGE "output"

static void
show_output (KilnWindow *window)
{
  kiln_window_show_run_panel (window, FALSE);
  kiln_results_panel_show_page (kiln_window_get_results_panel (window), PAGE);
}

static void
show_run (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_window_show_run_panel (window, TRUE);
}

static void
on_cursor_moved (KilnFrontEditor *front, KilnRunActions *actions)
{
  GtkTextView *view = kiln_front_editor_get_view (front);

  kiln_run_actions_note_cursor (actions, view != NULL ? gtk_text_view_get_buffer (view) : NULL);
}

/* The page is made when it is first wanted, which keeps it out of the time to start. */
static void
fill_output_page (AdwBin *page, KilnWindow *window)
{
  KilnWorkspace *workspace = kiln_window_get_workspace (window);

  if (adw_bin_get_child (page) == NULL)
    adw_bin_set_child (page, kiln_output_page_new (kiln_window_get_launcher (window),
                                                   kiln_workspace_get_documents (workspace),
                                                   kiln_workspace_get_programs (workspace)));
}

void
kiln_window_show_difference (KilnWindow *window)
{
  AdwBin *page =
      ADW_BIN (kiln_results_panel_get_page (kiln_window_get_results_panel (window), PAGE));

  fill_output_page (page, window);
  kiln_launcher_run (kiln_window_get_launcher (window));
  kiln_output_page_show_difference (KILN_OUTPUT_PAGE (adw_bin_get_child (page)));
}

void
kiln_run_places_install (KilnWindow *window)
{
  KilnLauncher *launcher = kiln_window_get_launcher (window);
  GActionMap *map = G_ACTION_MAP (window);
  KilnRunActions *actions = kiln_run_actions_install (map, launcher);
  GtkWidget *page = adw_bin_new ();

  g_signal_connect (page, "map", G_CALLBACK (fill_output_page), window);
  kiln_results_panel_add_page (kiln_window_get_results_panel (window), page, PAGE, _ ("Output"));

  g_action_map_add_action_entries (map, &(GActionEntry){ "show-run", show_run }, 1, window);
  g_object_bind_property (g_action_map_lookup_action (map, "run"), "enabled",
                          g_action_map_lookup_action (map, "show-run"), "enabled",
                          G_BINDING_SYNC_CREATE);

  g_signal_connect_object (launcher, "asked", G_CALLBACK (show_output), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_tabs_get_front (kiln_window_get_tabs (window)), "cursor-moved",
                           G_CALLBACK (on_cursor_moved), actions, G_CONNECT_DEFAULT);
  g_signal_connect_object (window, "notify::is-active", G_CALLBACK (kiln_launcher_look_at_files),
                           launcher, G_CONNECT_SWAPPED);
}
