#include "ui/features/reduce/kiln-reduce-actions.h"

#include "ui/base/kiln-widgets.h"
#include "ui/features/reduce/kiln-reduce-dialog.h"

static void
reduce (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  kiln_reduce_dialog_show (window);
}

static void
update_enabled (KilnWindow *window)
{
  KilnWorkspace *workspace = kiln_window_get_workspace (window);
  GListModel *results = kiln_scheduler_get_results (kiln_workspace_get_scheduler (workspace));

  kiln_action_map_enable (window, "reduce",
                          kiln_workspace_get_program (workspace) != NULL &&
                              g_list_model_get_n_items (results) > 0);
}

void
kiln_reduce_actions_install (KilnWindow *window)
{
  static const GActionEntry entries[] = { { "reduce", reduce } };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
  g_signal_connect_object (kiln_workspace_get_scheduler (kiln_window_get_workspace (window)),
                           "changed", G_CALLBACK (update_enabled), window, G_CONNECT_SWAPPED);
  update_enabled (window);
}
