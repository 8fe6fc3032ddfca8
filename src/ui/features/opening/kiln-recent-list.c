#include "ui/features/opening/kiln-recent-list.h"

#include "ui/features/opening/kiln-path-row.h"

struct _KilnRecentList
{
  GtkBox parent_instance;

  GtkListBox *list;
  GtkSliceListModel *latest;
};

G_DEFINE_FINAL_TYPE (KilnRecentList, kiln_recent_list, GTK_TYPE_BOX)

static void
update_visible (KilnRecentList *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self),
                          g_list_model_get_n_items (G_LIST_MODEL (self->latest)) > 0);
}

static void
kiln_recent_list_class_init (KilnRecentListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/opening/kiln-recent-list.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnRecentList, list);
  gtk_widget_class_bind_template_child (widget_class, KilnRecentList, latest);
}

static void
kiln_recent_list_init (KilnRecentList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_box_bind_model (self->list, G_LIST_MODEL (self->latest), kiln_path_row_create, NULL,
                           NULL);
  g_signal_connect_object (self->latest, "items-changed", G_CALLBACK (update_visible), self,
                           G_CONNECT_SWAPPED);
}

void
kiln_recent_list_bind (KilnRecentList *self, KilnRecents *recents)
{
  gtk_slice_list_model_set_model (self->latest, G_LIST_MODEL (kiln_recents_get_paths (recents)));
}
