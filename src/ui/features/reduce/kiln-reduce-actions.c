#include "ui/features/reduce/kiln-reduce-actions.h"

#include "ui/features/reduce/kiln-reduce-dialog.h"

#define MODELS_KEY "kiln-reduce-models"

static void
reduce (GObject *action, GVariant *parameter, GtkWidget *parent)
{
  kiln_reduce_dialog_show (parent, g_object_get_data (action, MODELS_KEY));
}

/* The scheduler may outlive the other models, so this asks nothing of them. */
static void
update_enabled (GSimpleAction *action)
{
  const KilnReduceModels *models = g_object_get_data (G_OBJECT (action), MODELS_KEY);
  GListModel *results = kiln_scheduler_get_results (models->scheduler);

  g_simple_action_set_enabled (action, kiln_scheduler_get_program (models->scheduler) != NULL &&
                                           g_list_model_get_n_items (results) > 0);
}

void
kiln_reduce_actions_install (GActionMap *actions, GtkWidget *parent, const KilnReduceModels *models)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new ("reduce", NULL);

  g_object_set_data_full (G_OBJECT (action), MODELS_KEY, g_memdup2 (models, sizeof *models),
                          g_free);
  g_signal_connect_object (action, "activate", G_CALLBACK (reduce), parent, G_CONNECT_DEFAULT);
  g_signal_connect_object (models->scheduler, "notify::program", G_CALLBACK (update_enabled),
                           action, G_CONNECT_SWAPPED);
  g_signal_connect_object (kiln_scheduler_get_results (models->scheduler), "items-changed",
                           G_CALLBACK (update_enabled), action, G_CONNECT_SWAPPED);
  update_enabled (action);
  g_action_map_add_action (actions, G_ACTION (action));
}
