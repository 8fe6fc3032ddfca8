#include "config.h"

#include "ui/features/debug/kiln-variables-view.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/debug/kiln-variable-cell.h"
#include "ui/features/run/kiln-controls.h"
#include "workbench/debugging/kiln-line-values.h"

struct _KilnVariablesView
{
  AdwBin parent_instance;

  GtkLabel *status;
  GtkMenuButton *watch_button;
  GtkEditable *watch_entry;
  GtkListView *list;

  KilnDebugger *debugger;
  KilnVariableList *variables;
  GtkSingleSelection *selection; /* the list's */
  char *chosen_key;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (KilnVariablesView, kiln_variables_view, ADW_TYPE_BIN)

static guint chosen_signal;

static void
toggle (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnVariableList *variables = KILN_VARIABLES_VIEW (widget)->variables;
  guint position = g_variant_get_uint32 (parameter);

  kiln_variable_list_expand (variables, position,
                             !kiln_variable_list_get (variables, position)->is_expanded);
}

static void
go_to_store (GtkWidget *widget, const char *action, GVariant *position)
{
  KilnVariablesView *self = KILN_VARIABLES_VIEW (widget);
  const KilnShownVariable *variable =
      kiln_variable_list_get (self->variables, g_variant_get_uint32 (position));

  if (variable->kind == KILN_ROW_VALUE)
    kiln_debugger_go_to_store (self->debugger, &variable->value);
}

static void
remove_watch (GtkWidget *widget, const char *action, GVariant *position)
{
  KilnVariableList *variables = KILN_VARIABLES_VIEW (widget)->variables;
  const KilnShownVariable *variable =
      kiln_variable_list_get (variables, g_variant_get_uint32 (position));

  if (variable->is_watch)
    kiln_variable_list_remove_watch (variables, variable->expression);
}

static void
on_activated (KilnVariablesView *self, guint position)
{
  gtk_widget_activate_action (GTK_WIDGET (self),
                              kiln_variable_list_get (self->variables, position)->has_parts
                                  ? "variables.toggle"
                                  : "variables.go-to-store",
                              "u", position);
}

static gboolean
on_key_pressed (KilnVariablesView *self, guint key, guint code, GdkModifierType modifiers)
{
  guint position = gtk_single_selection_get_selected (self->selection);

  if (position == GTK_INVALID_LIST_POSITION || modifiers & GDK_ALT_MASK)
    return GDK_EVENT_PROPAGATE;

  if (key == GDK_KEY_Right || key == GDK_KEY_Left)
    kiln_variable_list_expand (self->variables, position, key == GDK_KEY_Right);
  else if (key == GDK_KEY_Delete || key == GDK_KEY_BackSpace)
    gtk_widget_activate_action (
        GTK_WIDGET (self), key == GDK_KEY_Delete ? "variables.remove" : "variables.go-to-store",
        "u", position);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_selected (KilnVariablesView *self)
{
  KilnVariableRow *row = gtk_single_selection_get_selected_item (self->selection);
  const KilnShownVariable *variable = row != NULL ? kiln_variable_row_get (row) : NULL;

  if (self->updating || variable == NULL)
    return;

  kiln_take_string (&self->chosen_key, g_strdup (variable->key));
  if (variable->kind == KILN_ROW_VALUE && !variable->is_shadowed)
    g_signal_emit (self, chosen_signal, 0, variable->expression);
}

/* Rows stay in their places while variables come and go. */
static void
follow_chosen (KilnVariablesView *self)
{
  guint length = g_list_model_get_n_items (G_LIST_MODEL (self->variables)), position = 0;

  while (position < length &&
         g_strcmp0 (kiln_variable_list_get (self->variables, position)->key, self->chosen_key) != 0)
    position++;
  self->updating = TRUE;
  gtk_single_selection_set_selected (self->selection,
                                     position < length ? position : GTK_INVALID_LIST_POSITION);
  self->updating = FALSE;
}

static void
on_watch_entered (KilnVariablesView *self)
{
  kiln_variable_list_add_watch (self->variables, gtk_editable_get_text (self->watch_entry));
  follow_chosen (self);
  gtk_editable_set_text (self->watch_entry, "");
  gtk_menu_button_popdown (self->watch_button);
  gtk_widget_activate_action (GTK_WIDGET (self->list), "list.scroll-to-item", "u", 0);
}

/* A long line leaves no room in the editor for what it writes. */
static void
update_status (KilnVariablesView *self)
{
  const KilnTrace *trace = kiln_debugger_get_trace (self->debugger);
  const KilnTraceStep *frame = kiln_debugger_get_frame (self->debugger);
  g_autofree char *written = NULL, *text = NULL;
  guint line;

  if (frame == NULL)
    return;

  line = kiln_debugger_locate (self->debugger, frame).line;
  if (frame == kiln_debugger_get_step (self->debugger))
    written = kiln_line_values_dup_written (trace, frame);
  /* Translators: the values are those before this line runs, in that function */
  text = g_strdup_printf (_ ("before line %u of %s"), line, kiln_trace_get_function (trace, frame));
  if (written != NULL)
    /* Translators: the second part is as “sum = 3” */
    kiln_take_string (&text, g_strdup_printf (_ ("before line %u sets %s"), line, written));
  gtk_label_set_text (self->status, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->status), text);
}

static void
kiln_variables_view_finalize (GObject *object)
{
  g_free (KILN_VARIABLES_VIEW (object)->chosen_key);
  g_clear_object (&KILN_VARIABLES_VIEW (object)->variables);
  g_clear_object (&KILN_VARIABLES_VIEW (object)->debugger);

  G_OBJECT_CLASS (kiln_variables_view_parent_class)->finalize (object);
}

static void
kiln_variables_view_class_init (KilnVariablesViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_variables_view_finalize;

  chosen_signal = g_signal_new ("chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_install_action (widget_class, "variables.toggle", "u", toggle);
  gtk_widget_class_install_action (widget_class, "variables.go-to-store", "u", go_to_store);
  gtk_widget_class_install_action (widget_class, "variables.remove", "u", remove_watch);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/debug/kiln-variables-view.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnVariablesView, status);
  gtk_widget_class_bind_template_child (widget_class, KilnVariablesView, watch_button);
  gtk_widget_class_bind_template_child (widget_class, KilnVariablesView, watch_entry);
  gtk_widget_class_bind_template_child (widget_class, KilnVariablesView, list);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_watch_entered);
}

static void
kiln_variables_view_init (KilnVariablesView *self)
{
  g_autoptr (GtkListItemFactory) factory = kiln_variable_cell_factory_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_view_set_factory (self->list, factory);
  kiln_list_leave_on_tab (self->list);
  kiln_name_inner_buttons (self->watch_button, _ ("Add a Watch"));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self->list), keys);
}

void
kiln_variables_view_bind (KilnVariablesView *self,
                          KilnDebugger *debugger,
                          KilnVariableList *variables)
{
  g_autoptr (GtkSingleSelection) selection =
      g_object_new (GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect", TRUE, "model",
                    variables, NULL);

  self->debugger = g_object_ref (debugger);
  self->variables = g_object_ref (variables);
  self->selection = selection;
  gtk_list_view_set_model (self->list, GTK_SELECTION_MODEL (selection));
  g_signal_connect_object (selection, "selection-changed", G_CALLBACK (on_selected), self,
                           G_CONNECT_SWAPPED);
  kiln_widget_follow (self, debugger, "moved", G_CALLBACK (follow_chosen));
  kiln_widget_follow (self, debugger, "moved", G_CALLBACK (update_status));
}

void
kiln_variables_view_ask_for_watch (KilnVariablesView *self)
{
  gtk_menu_button_popup (self->watch_button);
}

void
kiln_variables_view_take_focus (KilnVariablesView *self)
{
  if (!gtk_widget_child_focus (GTK_WIDGET (self->list), GTK_DIR_TAB_FORWARD))
    gtk_widget_grab_focus (GTK_WIDGET (self->watch_button));
}
