#include "ui/features/report/kiln-report-actions.h"

#include "ui/base/kiln-widgets.h"
#include "ui/features/report/kiln-report-dialog.h"

static void
report (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (KilnReportDraft) draft = kiln_report_draft_new (kiln_window_get_workspace (window));

  kiln_report_dialog_show (window, draft);
}

static void
update_enabled (KilnWindow *window)
{
  kiln_action_map_enable (window, "report",
                          kiln_workspace_get_program (kiln_window_get_workspace (window)) != NULL);
}

void
kiln_report_actions_install (KilnWindow *window)
{
  static const GActionEntry entries[] = { { "report", report } };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect_object (kiln_window_get_workspace (window), "program-changed",
                           G_CALLBACK (update_enabled), window, G_CONNECT_SWAPPED);
  update_enabled (window);
}
