#include "config.h"

#include "ui/features/debug/kiln-variable-cell.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-shorten.h"
#include "ui/base/kiln-widgets.h"

#define INDENT 14

/* Laying out all of a long value would take most of a step's time. */
#define MAX_CHARACTERS 160

struct _KilnVariableCell
{
  AdwBin parent_instance;

  GtkButton *arrow;
  GtkLabel *name;
  GtkLabel *value;
  GtkLabel *type;
  GtkWidget *store;
  GtkWidget *remove;

  GtkListItem *item; /* the owner */
};

G_DEFINE_FINAL_TYPE (KilnVariableCell, kiln_variable_cell, ADW_TYPE_BIN)

static void
act (KilnVariableCell *self, const char *action)
{
  gtk_widget_activate_action (GTK_WIDGET (self), action, "u",
                              gtk_list_item_get_position (self->item));
}

static void
toggle (KilnVariableCell *self)
{
  act (self, "variables.toggle");
}

static void
go_to_store (KilnVariableCell *self)
{
  act (self, "variables.go-to-store");
}

static void
remove_watch (KilnVariableCell *self)
{
  act (self, "variables.remove");
}

static void
update (KilnVariableCell *self, KilnVariableRow *row)
{
  const KilnShownVariable *variable = kiln_variable_row_get (row);
  gboolean has_value = variable->kind == KILN_ROW_VALUE;
  const char *icon = variable->is_expanded ? "pan-down-symbolic" : "pan-end-symbolic";
  g_autofree char *head =
      kiln_dup_shortened (variable->text, strlen (variable->text), MAX_CHARACTERS);
  g_autofree char *whole = g_strdup_printf ("%s = %s", variable->name, variable->text);
  g_autofree char *spoken =
      /* Translators: a variable with its value, as in “sum = 3” */
      variable->has_changed ? g_strdup_printf (_ ("%s, changed"), whole) : g_strdup (whole);

  gtk_widget_set_margin_start (GTK_WIDGET (self), (int) variable->depth * INDENT);
  gtk_widget_set_child_visible (GTK_WIDGET (self->arrow), variable->has_parts);
  if (g_strcmp0 (gtk_button_get_icon_name (self->arrow), icon) != 0)
    gtk_button_set_icon_name (self->arrow, icon);
  kiln_label_show_text (self->name, variable->name);
  kiln_label_show_text (self->value, head);
  gtk_label_set_text (self->type, has_value ? variable->value.type->name : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->value), whole);
  gtk_widget_set_child_visible (self->store, has_value && !variable->value.is_detached);
  gtk_widget_set_visible (self->remove, variable->is_watch);

  kiln_widget_set_style (self->name, "watch", variable->is_watch);
  kiln_widget_set_style (self->name, "dim-label", variable->is_shadowed);
  kiln_widget_set_style (self->value, "dim-label", !has_value);
  kiln_widget_set_style (self->value, "changed", variable->has_changed);

  /* A screen reader reads the list's own row, which has the focus. */
  if (gtk_widget_get_parent (GTK_WIDGET (self)) != NULL)
    kiln_set_accessible_name (gtk_widget_get_parent (GTK_WIDGET (self)), spoken);
}

static void
on_setup (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  KilnVariableCell *self = g_object_new (KILN_TYPE_VARIABLE_CELL, NULL);

  self->item = item;
  gtk_list_item_set_child (item, GTK_WIDGET (self));
}

static void
on_bind (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  KilnVariableCell *self = KILN_VARIABLE_CELL (gtk_list_item_get_child (item));

  g_signal_connect_object (gtk_list_item_get_item (item), "replaced", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self, gtk_list_item_get_item (item));
}

static void
on_unbind (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  g_signal_handlers_disconnect_by_data (gtk_list_item_get_item (item),
                                        gtk_list_item_get_child (item));
}

static void
kiln_variable_cell_class_init (KilnVariableCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/debug/kiln-variable-cell.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnVariableCell, arrow);
  gtk_widget_class_bind_template_child (widget_class, KilnVariableCell, name);
  gtk_widget_class_bind_template_child (widget_class, KilnVariableCell, value);
  gtk_widget_class_bind_template_child (widget_class, KilnVariableCell, type);
  gtk_widget_class_bind_template_child (widget_class, KilnVariableCell, store);
  gtk_widget_class_bind_template_child (widget_class, KilnVariableCell, remove);
  gtk_widget_class_bind_template_callback (widget_class, toggle);
  gtk_widget_class_bind_template_callback (widget_class, go_to_store);
  gtk_widget_class_bind_template_callback (widget_class, remove_watch);
}

static void
kiln_variable_cell_init (KilnVariableCell *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkListItemFactory *
kiln_variable_cell_factory_new (void)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), NULL);
  return factory;
}
