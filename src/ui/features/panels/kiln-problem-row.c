#include "ui/features/panels/kiln-problem-row.h"

#include "ui/base/kiln-widgets.h"

struct _KilnProblemRow
{
  AdwBin parent_instance;

  GtkImage *icon;
  GtkLabel *message;
  GtkLabel *notes;
  GtkLabel *devices;
  GtkLabel *location;
  GtkWidget *debug_button;

  GtkListItem *item;      /* the owner */
  KilnDebugger *debugger; /* the factory's */
};

G_DEFINE_FINAL_TYPE (KilnProblemRow, kiln_problem_row, ADW_TYPE_BIN)

static void
update_location (KilnProblemRow *self, KilnProblem *problem)
{
  g_autofree char *location = kiln_problem_dup_location (problem);
  g_autofree char *description = kiln_problem_dup_description (problem);
  GtkWidget *list_row = gtk_widget_get_parent (GTK_WIDGET (self));

  kiln_label_show_text (self->location, location);

  /* A screen reader reads the list's own row, which has the focus. */
  if (list_row != NULL)
    kiln_set_accessible_name (list_row, description);
}

static void
on_setup (GtkSignalListItemFactory *factory, GtkListItem *item, KilnDebugger *debugger)
{
  KilnProblemRow *self = g_object_new (KILN_TYPE_PROBLEM_ROW, NULL);

  self->item = item;
  self->debugger = debugger;
  gtk_list_item_set_child (item, GTK_WIDGET (self));
}

static void
debug (KilnProblemRow *self)
{
  KilnProblem *problem = gtk_list_item_get_item (self->item);

  if (kiln_debugger_knows_problem (self->debugger, problem))
    kiln_debugger_go_to_problem (self->debugger, problem);
}

static void
update (KilnProblemRow *self, KilnProblem *problem)
{
  g_autofree char *notes = kiln_problem_dup_notes_text (problem);
  g_autofree char *devices = kiln_problem_dup_device_names (problem);

  kiln_image_show_severity (self->icon, kiln_problem_get_severity (problem));
  gtk_label_set_text (self->message, kiln_problem_get_diagnostic (problem)->message);
  kiln_label_show_text (self->notes, notes);
  kiln_label_show_text (self->devices, devices);
  gtk_widget_set_visible (self->debug_button,
                          kiln_debugger_knows_problem (self->debugger, problem));
  update_location (self, problem);
}

static void
on_bind (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  KilnProblemRow *self = KILN_PROBLEM_ROW (gtk_list_item_get_child (item));
  KilnProblem *problem = gtk_list_item_get_item (item);

  g_signal_connect_object (problem, "moved", G_CALLBACK (update_location), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (problem, "replaced", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self, problem);
}

static void
on_unbind (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  g_signal_handlers_disconnect_by_data (gtk_list_item_get_item (item),
                                        gtk_list_item_get_child (item));
}

static void
kiln_problem_row_class_init (KilnProblemRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/panels/kiln-problem-row.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnProblemRow, icon);
  gtk_widget_class_bind_template_child (widget_class, KilnProblemRow, message);
  gtk_widget_class_bind_template_child (widget_class, KilnProblemRow, notes);
  gtk_widget_class_bind_template_child (widget_class, KilnProblemRow, devices);
  gtk_widget_class_bind_template_child (widget_class, KilnProblemRow, location);
  gtk_widget_class_bind_template_child (widget_class, KilnProblemRow, debug_button);
  gtk_widget_class_bind_template_callback (widget_class, debug);
}

static void
kiln_problem_row_init (KilnProblemRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkListItemFactory *
kiln_problem_row_factory_new (KilnDebugger *debugger)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect_data (factory, "setup", G_CALLBACK (on_setup), g_object_ref (debugger),
                         (GClosureNotify) (void *) g_object_unref, G_CONNECT_DEFAULT);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), NULL);
  g_signal_connect (factory, "unbind", G_CALLBACK (on_unbind), NULL);
  return factory;
}
