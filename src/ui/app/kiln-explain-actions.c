#include "config.h"

#include "ui/app/kiln-explain-actions.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/features/explain/kiln-explain-panel.h"

#define PAGE "foreign-log"

/* The page is made when it is first wanted, as its tab takes room. */
static GtkWidget *
ensure_page (KilnWindow *window)
{
  KilnResultsPanel *panel = kiln_window_get_results_panel (window);
  GtkWidget *page = kiln_results_panel_get_page (panel, PAGE);

  if (page == NULL)
    {
      KilnWorkspace *workspace = kiln_window_get_workspace (window);

      page = kiln_explain_panel_new (kiln_window_get_foreign_log (window),
                                     kiln_workspace_get_documents (workspace),
                                     kiln_workspace_get_scheduler (workspace));
      kiln_results_panel_add_page (panel, page, PAGE, _ ("Explain"));
    }
  return page;
}

void
kiln_window_add_explain_page (KilnWindow *window, gboolean show)
{
  ensure_page (window);
  if (show)
    kiln_results_panel_show_page (kiln_window_get_results_panel (window), PAGE);
}

static void
show_page (KilnWindow *window)
{
  kiln_window_add_explain_page (window, TRUE);
}

static void
explain_log (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  show_page (window);
  gtk_widget_grab_focus (ensure_page (window));
}

static void
on_failed (GtkWidget *window, const char *path, const GError *error)
{
  kiln_show_error (window, _ ("Could Not Open the Log"), error->message);
}

KilnForeignLog *
kiln_window_get_foreign_log (KilnWindow *window)
{
  return g_object_get_data (G_OBJECT (window), PAGE);
}

void
kiln_explain_actions_install (KilnWindow *window)
{
  KilnWorkspace *workspace = kiln_window_get_workspace (window);
  KilnForeignLog *log = kiln_foreign_log_new (
      kiln_workspace_get_documents (workspace), kiln_workspace_get_programs (workspace),
      kiln_workspace_get_scheduler (workspace), kiln_workspace_get_problems (workspace),
      kiln_workspace_get_opener (workspace));

  g_object_set_data_full (G_OBJECT (window), PAGE, log, g_object_unref);
  g_signal_connect_object (log, "loaded", G_CALLBACK (show_page), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (log, "failed", G_CALLBACK (on_failed), window, G_CONNECT_SWAPPED);
  g_action_map_add_action_entries (G_ACTION_MAP (window),
                                   &(GActionEntry){ "explain-log", explain_log }, 1, window);
}
