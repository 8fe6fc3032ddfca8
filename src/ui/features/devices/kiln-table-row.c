#include "ui/features/devices/kiln-table-row.h"

struct _KilnTableRow
{
  GObject parent_instance;

  GPtrArray *texts;
};

G_DEFINE_FINAL_TYPE (KilnTableRow, kiln_table_row, G_TYPE_OBJECT)

static void
kiln_table_row_finalize (GObject *object)
{
  g_ptr_array_unref (KILN_TABLE_ROW (object)->texts);

  G_OBJECT_CLASS (kiln_table_row_parent_class)->finalize (object);
}

static void
kiln_table_row_class_init (KilnTableRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_table_row_finalize;
}

static void
kiln_table_row_init (KilnTableRow *self)
{
  self->texts = g_ptr_array_new_with_free_func (g_free);
}

KilnTableRow *
kiln_table_row_new (void)
{
  return g_object_new (KILN_TYPE_TABLE_ROW, NULL);
}

void
kiln_table_row_add (KilnTableRow *self, char *text)
{
  g_ptr_array_add (self->texts, text);
}

const char *
kiln_table_row_get (KilnTableRow *self, guint index)
{
  return index < self->texts->len ? g_ptr_array_index (self->texts, index) : NULL;
}

static void
set_up_cell (GtkListItemFactory *factory, GtkListItem *item, gpointer expands)
{
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "yalign", 0.0, "wrap",
                                               expands != NULL, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                               "max-width-chars", expands != NULL ? 24 : -1, NULL));
}

static void
bind_cell (GtkListItemFactory *factory, GtkListItem *item, gpointer index)
{
  const char *text = kiln_table_row_get (gtk_list_item_get_item (item), GPOINTER_TO_UINT (index));

  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)), text != NULL ? text : "—");
}

GtkColumnViewColumn *
kiln_table_add_column (GtkColumnView *view, const char *title, gboolean expands)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (title, factory);
  guint index = g_list_model_get_n_items (gtk_column_view_get_columns (view));

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_cell), GINT_TO_POINTER (expands));
  g_signal_connect (factory, "bind", G_CALLBACK (bind_cell), GUINT_TO_POINTER (index));
  gtk_column_view_column_set_expand (column, expands);
  gtk_column_view_append_column (view, column);
  return column;
}
