#include "ui/features/debug/kiln-debug-actions.h"

#include "ui/base/kiln-widgets.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/features/debug/kiln-condition-popover.h"

#define KEY "kiln-debug-models"

typedef struct
{
  const char *name;
  KilnMove move;
  KilnDirection direction;
} Step;

static const Step steps[] = {
  { "step-over", KILN_MOVE_OVER, KILN_FORWARDS },
  { "step-back", KILN_MOVE_OVER, KILN_BACKWARDS },
  { "step-into", KILN_MOVE_INTO, KILN_FORWARDS },
  { "step-back-into", KILN_MOVE_INTO, KILN_BACKWARDS },
  { "step-out", KILN_MOVE_OUT, KILN_FORWARDS },
  { "step-back-out", KILN_MOVE_OUT, KILN_BACKWARDS },
};

static KilnDebugModels *
get_models (gpointer map)
{
  return g_object_get_data (map, KEY);
}

static gboolean
is_named (GSimpleAction *action, const char *name)
{
  return g_str_equal (g_action_get_name (G_ACTION (action)), name);
}

static guint
get_cursor_line (const KilnDebugModels *models)
{
  return kiln_cursor_get_position (kiln_front_editor_get_view (models->front)).line;
}

static void
debug (GSimpleAction *action, GVariant *parameter, gpointer map)
{
  kiln_debugger_start (get_models (map)->debugger);
}

static void
debug_cell (GSimpleAction *action, GVariant *parameter, gpointer map)
{
  const char *cell;
  gboolean has_moment;
  KilnMoment moment;

  g_variant_get (parameter, "(&sbuu)", &cell, &has_moment, &moment.rounds, &moment.step);
  kiln_debugger_find_writer (get_models (map)->debugger, cell, has_moment ? &moment : NULL);
}

/* Returns the finding that the user has visited last, or else the next one, or NULL. */
static KilnProblem *
dup_finding (const KilnDebugModels *models)
{
  guint length = g_list_model_get_n_items (G_LIST_MODEL (models->problems));
  guint current = kiln_problem_list_get_current (models->problems);

  for (guint i = 0; i < length; i++)
    {
      g_autoptr (KilnProblem) problem = g_list_model_get_item (
          G_LIST_MODEL (models->problems), (i + (current < length ? current : 0)) % length);

      if (kiln_debugger_knows_problem (models->debugger, problem))
        return g_steal_pointer (&problem);
    }
  return NULL;
}

static void
debug_problem (GSimpleAction *action, GVariant *parameter, gpointer map)
{
  g_autoptr (KilnProblem) problem = dup_finding (get_models (map));

  if (problem != NULL)
    kiln_debugger_go_to_problem (get_models (map)->debugger, problem);
}

/* Returns whether there is a record. If there is not even one on its way, it starts the session. */
static gboolean
ensure_record (KilnDebugger *debugger)
{
  if (kiln_debugger_get_trace (debugger) == NULL && !kiln_debugger_is_recording (debugger))
    kiln_debugger_start (debugger);
  return kiln_debugger_get_trace (debugger) != NULL;
}

static void
step (GSimpleAction *action, GVariant *parameter, gpointer map)
{
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    if (is_named (action, steps[i].name) && ensure_record (get_models (map)->debugger))
      kiln_debugger_move (get_models (map)->debugger, steps[i].move, steps[i].direction);
}

static void
resume (GSimpleAction *action, GVariant *parameter, gpointer map)
{
  if (ensure_record (get_models (map)->debugger))
    kiln_debugger_continue (get_models (map)->debugger,
                            is_named (action, "continue") ? KILN_FORWARDS : KILN_BACKWARDS);
}

static void
continue_to_cursor (GSimpleAction *action, GVariant *parameter, gpointer map)
{
  const KilnDebugModels *models = get_models (map);

  kiln_debugger_continue_to (
      models->debugger, kiln_document_get_path (kiln_front_editor_get_document (models->front)),
      get_cursor_line (models));
}

static void
switch_item (GSimpleAction *action, GVariant *parameter, gpointer map)
{
  KilnDebugger *debugger = get_models (map)->debugger;
  guint n_items = kiln_debugger_get_trace (debugger)->n_items;

  kiln_debugger_switch_item (debugger, (kiln_debugger_get_step (debugger)->item +
                                        (is_named (action, "next-item") ? 1 : n_items - 1)) %
                                           n_items);
}

static void
toggle_breakpoint (GSimpleAction *action, GVariant *parameter, gpointer map)
{
  const KilnDebugModels *models = get_models (map);

  kiln_toggle_breakpoint (kiln_debugger_get_breakpoints (models->debugger),
                          GTK_TEXT_BUFFER (kiln_front_editor_get_document (models->front)),
                          get_cursor_line (models));
}

static void
edit_breakpoint (GSimpleAction *action, GVariant *parameter, gpointer map)
{
  const KilnDebugModels *models = get_models (map);

  kiln_condition_popover_open (kiln_debugger_get_breakpoints (models->debugger),
                               kiln_front_editor_get_view (models->front),
                               get_cursor_line (models));
}

static void
clear_breakpoints (GSimpleAction *action, GVariant *parameter, gpointer map)
{
  kiln_breakpoints_clear (kiln_debugger_get_breakpoints (get_models (map)->debugger));
}

static void
record_again (GSimpleAction *action, GVariant *parameter, gpointer map)
{
  kiln_debugger_record_again (get_models (map)->debugger);
}

static void
cancel_recording (GSimpleAction *action, GVariant *parameter, gpointer map)
{
  kiln_debugger_cancel (get_models (map)->debugger);
}

static void
end_debugging (GSimpleAction *action, GVariant *parameter, gpointer map)
{
  kiln_debugger_end (get_models (map)->debugger);
}

static void
update_enabled (GActionMap *map)
{
  const KilnDebugModels *models = get_models (map);
  gboolean can_run = g_action_get_enabled (g_action_map_lookup_action (map, "run"));
  gboolean has_record = kiln_debugger_get_trace (models->debugger) != NULL;
  gboolean is_open = kiln_debugger_is_open (models->debugger);
  gboolean has_document = kiln_front_editor_get_document (models->front) != NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    kiln_action_map_enable (map, steps[i].name, has_record);
  kiln_action_map_enable (map, "debug", can_run);
  kiln_action_map_enable (map, "step-over", has_record || can_run);
  kiln_action_map_enable (map, "continue", has_record || can_run);
  kiln_action_map_enable (map, "continue-back", has_record);
  kiln_action_map_enable (map, "continue-to-cursor", has_record && has_document);
  kiln_action_map_enable (map, "next-item", has_record);
  kiln_action_map_enable (map, "previous-item", has_record);
  kiln_action_map_enable (map, "toggle-breakpoint", has_document);
  kiln_action_map_enable (map, "edit-breakpoint", has_document);
  kiln_action_map_enable (map, "record-again", is_open && can_run);
  kiln_action_map_enable (map, "end-debugging", is_open);
}

static void
update_finding (GActionMap *map)
{
  g_autoptr (KilnProblem) problem = dup_finding (get_models (map));

  kiln_action_map_enable (map, "debug-problem", problem != NULL);
}

static void
free_models (gpointer data)
{
  KilnDebugModels *models = data;

  g_object_unref (models->debugger);
  g_object_unref (models->front);
  g_object_unref (models->problems);
  g_free (models);
}

static void
follow (GActionMap *map, gpointer model, const char *signal, void (*handler) (GActionMap *))
{
  g_signal_connect_object (model, signal, G_CALLBACK (handler), map, G_CONNECT_SWAPPED);
  handler (map);
}

void
kiln_debug_actions_install (GActionMap *map, const KilnDebugModels *models)
{
  static const GActionEntry entries[] = {
    { "debug", debug },
    { "debug-cell", debug_cell, "(sbuu)" },
    { "debug-problem", debug_problem },
    { "continue", resume },
    { "continue-back", resume },
    { "continue-to-cursor", continue_to_cursor },
    { "next-item", switch_item },
    { "previous-item", switch_item },
    { "toggle-breakpoint", toggle_breakpoint },
    { "edit-breakpoint", edit_breakpoint },
    { "clear-breakpoints", clear_breakpoints },
    { "record-again", record_again },
    { "cancel-recording", cancel_recording },
    { "end-debugging", end_debugging },
  };
  KilnDebugModels *own = g_new (KilnDebugModels, 1);

  *own = (KilnDebugModels){ g_object_ref (models->debugger), g_object_ref (models->front),
                            g_object_ref (models->problems) };
  g_object_set_data_full (G_OBJECT (map), KEY, own, free_models);
  g_action_map_add_action_entries (map, entries, G_N_ELEMENTS (entries), map);
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    g_action_map_add_action_entries (map, &(GActionEntry){ steps[i].name, step }, 1, map);

  follow (map, models->debugger, "changed", update_enabled);
  follow (map, models->front, "notify::document", update_enabled);
  follow (map, g_action_map_lookup_action (map, "run"), "notify::enabled", update_enabled);
  follow (map, models->problems, "changed", update_finding);
}
