#include "ui/features/bars/kiln-program-finder.h"

struct _KilnProgramFinder
{
  GtkPopover parent_instance;

  GtkSearchEntry *entry;
  GtkStringFilter *filter;
  GtkFilterListModel *matches;
  GtkSingleSelection *selection;
  GtkWidget *list;
  GtkWidget *scroller;
  GtkWidget *no_match;

  KilnProgramList *programs; /* The button that holds the finder holds these too. */
};

G_DEFINE_FINAL_TYPE (KilnProgramFinder, kiln_program_finder, GTK_TYPE_POPOVER)

static void
choose (KilnProgramFinder *self, guint position)
{
  g_autoptr (KilnProgram) program = g_list_model_get_item (G_LIST_MODEL (self->matches), position);

  if (program == NULL)
    return;

  kiln_program_list_activate (self->programs, program);
  gtk_popover_popdown (GTK_POPOVER (self));
}

static void
choose_selected (KilnProgramFinder *self)
{
  choose (self, gtk_single_selection_get_selected (self->selection));
}

static void
select_match (KilnProgramFinder *self, guint position)
{
  if (position >= g_list_model_get_n_items (G_LIST_MODEL (self->matches)))
    return;

  gtk_single_selection_set_selected (self->selection, position);
  gtk_widget_activate_action (self->list, "list.scroll-to-item", "u", position);
}

static void
search (KilnProgramFinder *self)
{
  gboolean has_match;

  gtk_string_filter_set_search (self->filter, gtk_editable_get_text (GTK_EDITABLE (self->entry)));
  has_match = g_list_model_get_n_items (G_LIST_MODEL (self->matches)) > 0;
  gtk_widget_set_visible (self->scroller, has_match);
  gtk_widget_set_visible (self->no_match, !has_match);
  select_match (self, 0);
}

/* The arrows move through the list while the focus stays in the entry. */
static gboolean
on_key (KilnProgramFinder *self, guint key)
{
  if (key != GDK_KEY_Up && key != GDK_KEY_Down)
    return GDK_EVENT_PROPAGATE;

  select_match (self,
                gtk_single_selection_get_selected (self->selection) + (key == GDK_KEY_Up ? -1 : 1));
  return GDK_EVENT_STOP;
}

static void
start_afresh (KilnProgramFinder *self)
{
  g_autoptr (GListModel) all = kiln_program_list_dup_all (self->programs);

  gtk_filter_list_model_set_model (self->matches, all);
  gtk_editable_set_text (GTK_EDITABLE (self->entry), "");
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

static void
set_up_row (KilnProgramFinder *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_MIDDLE, NULL));
}

static void
bind_row (KilnProgramFinder *self, GtkListItem *item)
{
  g_autofree char *title = kiln_program_dup_label (gtk_list_item_get_item (item));

  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)), title);
}

static void
kiln_program_finder_class_init (KilnProgramFinderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/bars/kiln-program-finder.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnProgramFinder, entry);
  gtk_widget_class_bind_template_child (widget_class, KilnProgramFinder, filter);
  gtk_widget_class_bind_template_child (widget_class, KilnProgramFinder, matches);
  gtk_widget_class_bind_template_child (widget_class, KilnProgramFinder, selection);
  gtk_widget_class_bind_template_child (widget_class, KilnProgramFinder, list);
  gtk_widget_class_bind_template_child (widget_class, KilnProgramFinder, scroller);
  gtk_widget_class_bind_template_child (widget_class, KilnProgramFinder, no_match);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_bind_template_callback (widget_class, choose);
  gtk_widget_class_bind_template_callback (widget_class, choose_selected);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
  gtk_widget_class_bind_template_callback (widget_class, on_key);
  gtk_widget_class_bind_template_callback (widget_class, search);
  gtk_widget_class_bind_template_callback (widget_class, set_up_row);
  gtk_widget_class_bind_template_callback (widget_class, start_afresh);
}

static void
kiln_program_finder_init (KilnProgramFinder *self)
{
  g_autoptr (GtkExpression) title = gtk_cclosure_expression_new (
      G_TYPE_STRING, NULL, 0, NULL, G_CALLBACK (kiln_program_dup_label), NULL, NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_string_filter_set_expression (self->filter, title);
}

GtkWidget *
kiln_program_finder_new (KilnProgramList *programs)
{
  KilnProgramFinder *self = g_object_new (KILN_TYPE_PROGRAM_FINDER, NULL);

  self->programs = programs;
  return GTK_WIDGET (self);
}
