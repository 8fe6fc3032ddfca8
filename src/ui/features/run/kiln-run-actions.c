#include "config.h"

#include "ui/features/run/kiln-run-actions.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"
#include "ui/features/run/kiln-output-page.h"

static void
show_output (KilnWindow *window)
{
  kiln_window_show_run_panel (window, FALSE);
  kiln_bottom_panel_show_page (kiln_window_get_bottom_panel (window), "output");
}

static void
run (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_launcher_run (kiln_window_get_launcher (window));
  show_output (window);
}

static void
check (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_launcher_check (kiln_window_get_launcher (window));
  show_output (window);
}

static void
cancel_run (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_launcher_cancel (kiln_window_get_launcher (window));
}

static void
show_run (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_window_show_run_panel (window, TRUE);
}

static void
update_enabled (KilnWindow *window)
{
  gboolean has_program = kiln_workspace_get_program (kiln_window_get_workspace (window)) != NULL;

  kiln_action_map_enable (window, "run", has_program);
  kiln_action_map_enable (window, "check", has_program);
  kiln_action_map_enable (window, "show-run", has_program);
  kiln_action_map_enable (window, "cancel-run",
                          kiln_launcher_is_busy (kiln_window_get_launcher (window)));
}

/* The page is made when it is first wanted, which keeps it out of the time to start. */
static void
on_output_mapped (AdwBin *page, KilnWindow *window)
{
  if (adw_bin_get_child (page) != NULL)
    return;

  adw_bin_set_child (page, kiln_output_page_new (kiln_window_get_launcher (window)));
}

void
kiln_run_actions_install (KilnWindow *window)
{
  static const GActionEntry entries[] = {
    { "run", run },
    { "check", check },
    { "cancel-run", cancel_run },
    { "show-run", show_run },
  };
  GtkWidget *page = adw_bin_new ();

  g_signal_connect (page, "map", G_CALLBACK (on_output_mapped), window);
  kiln_bottom_panel_add_page (kiln_window_get_bottom_panel (window), page, "output", _ ("Output"));

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect_object (kiln_window_get_launcher (window), "changed",
                           G_CALLBACK (update_enabled), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (window, "notify::is-active", G_CALLBACK (kiln_launcher_look_at_files),
                           kiln_window_get_launcher (window), G_CONNECT_SWAPPED);
  update_enabled (window);
}
