#include "ui/features/opening/kiln-open-popover.h"

#include "ui/features/opening/kiln-file-finder.h"
#include "ui/features/opening/kiln-path-row.h"

struct _KilnOpenPopover
{
  GtkPopover parent_instance;

  GtkEditable *entry;
  GtkScrolledWindow *scroller;
  GtkListBox *list;
  GtkWidget *empty;

  KilnFileFinder *finder;
};

G_DEFINE_FINAL_TYPE (KilnOpenPopover, kiln_open_popover, GTK_TYPE_POPOVER)

static void
select_row (KilnOpenPopover *self, int index)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, index);
  graphene_rect_t bounds;

  if (row == NULL)
    return;

  gtk_list_box_select_row (self->list, row);
  if (gtk_widget_compute_bounds (GTK_WIDGET (row), GTK_WIDGET (self->list), &bounds))
    gtk_adjustment_clamp_page (gtk_scrolled_window_get_vadjustment (self->scroller),
                               bounds.origin.y, bounds.origin.y + bounds.size.height);
}

static void
on_paths_changed (KilnOpenPopover *self)
{
  gboolean is_empty = gtk_list_box_get_row_at_index (self->list, 0) == NULL;

  gtk_widget_set_visible (self->empty, is_empty);
  gtk_widget_set_visible (GTK_WIDGET (self->scroller), !is_empty);
  select_row (self, 0);
}

static void
on_text_changed (KilnOpenPopover *self)
{
  kiln_file_finder_set_query (self->finder, gtk_editable_get_text (self->entry));
}

/* The arrows choose a file while the focus stays in the entry. */
static gboolean
on_entry_key (KilnOpenPopover *self, guint keyval)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  if (row == NULL || (keyval != GDK_KEY_Down && keyval != GDK_KEY_Up))
    return GDK_EVENT_PROPAGATE;

  select_row (self, gtk_list_box_row_get_index (row) + (keyval == GDK_KEY_Down ? 1 : -1));
  return GDK_EVENT_STOP;
}

static void
open_selected (KilnOpenPopover *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  if (row != NULL)
    gtk_widget_activate (GTK_WIDGET (row));
}

static void
kiln_open_popover_show (GtkWidget *widget)
{
  KilnOpenPopover *self = KILN_OPEN_POPOVER (widget);

  gtk_editable_set_text (self->entry, "");
  kiln_file_finder_refresh (self->finder);
  on_paths_changed (self);

  GTK_WIDGET_CLASS (kiln_open_popover_parent_class)->show (widget);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

static void
kiln_open_popover_dispose (GObject *object)
{
  g_clear_object (&KILN_OPEN_POPOVER (object)->finder);

  G_OBJECT_CLASS (kiln_open_popover_parent_class)->dispose (object);
}

static void
kiln_open_popover_class_init (KilnOpenPopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_open_popover_dispose;
  widget_class->show = kiln_open_popover_show;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/opening/kiln-open-popover.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnOpenPopover, entry);
  gtk_widget_class_bind_template_child (widget_class, KilnOpenPopover, scroller);
  gtk_widget_class_bind_template_child (widget_class, KilnOpenPopover, list);
  gtk_widget_class_bind_template_child (widget_class, KilnOpenPopover, empty);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_key);
  gtk_widget_class_bind_template_callback (widget_class, on_text_changed);
  gtk_widget_class_bind_template_callback (widget_class, open_selected);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
kiln_open_popover_init (KilnOpenPopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_open_popover_bind (KilnOpenPopover *self, KilnProgramList *programs, KilnRecents *recents)
{
  GListModel *paths;

  self->finder = kiln_file_finder_new (programs, recents);
  paths = G_LIST_MODEL (kiln_file_finder_get_paths (self->finder));
  gtk_list_box_bind_model (self->list, paths, kiln_path_row_create, NULL, NULL);
  g_signal_connect_object (paths, "items-changed", G_CALLBACK (on_paths_changed), self,
                           G_CONNECT_SWAPPED);
}
