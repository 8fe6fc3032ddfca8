#include "config.h"

#include "ui/features/devices/kiln-inspector.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"
#include "ui/features/devices/kiln-comparison.h"
#include "ui/features/devices/kiln-table-row.h"

struct _KilnInspector
{
  AdwWindow parent_instance;

  GtkEditable *search;
  GtkDropDown *first;
  GtkDropDown *second; /* its first item is no device */
  GtkCheckButton *differences;
  GtkStack *stack;
  GtkLabel *empty;
  GtkColumnView *table;
  GListStore *rows;

  GtkColumnViewColumn *columns[2];
  GPtrArray *devices;
};

G_DEFINE_FINAL_TYPE (KilnInspector, kiln_inspector, ADW_TYPE_WINDOW)

static KilnDevice *
get_device (KilnInspector *self, guint index)
{
  return index < self->devices->len ? g_ptr_array_index (self->devices, index) : NULL;
}

static void
update (KilnInspector *self)
{
  KilnDevice *shown[] = {
    get_device (self, gtk_drop_down_get_selected (self->first)),
    get_device (self, gtk_drop_down_get_selected (self->second) - 1),
  };
  g_autoptr (GPtrArray) rows =
      kiln_compare_devices (shown[0], shown[1], gtk_editable_get_text (self->search),
                            gtk_check_button_get_active (self->differences));

  g_list_store_splice (self->rows, 0, g_list_model_get_n_items (G_LIST_MODEL (self->rows)),
                       rows->pdata, rows->len);
  for (gsize i = 0; i < G_N_ELEMENTS (shown); i++)
    {
      gtk_column_view_column_set_visible (self->columns[i], shown[i] != NULL);
      gtk_column_view_column_set_title (self->columns[i],
                                        shown[i] != NULL ? kiln_device_get_label (shown[i]) : "");
    }

  gtk_widget_set_sensitive (GTK_WIDGET (self->differences), shown[1] != NULL);
  gtk_stack_set_visible_child_name (self->stack, rows->len > 0 ? "table" : "empty");
  gtk_label_set_text (
      self->empty,
      shown[0] == NULL
          ? _ ("There is no device to inspect. Install an OpenCL driver, such as PoCL.")
      : *gtk_editable_get_text (self->search) != '\0'
          ? _ ("Nothing matches. Try another word.")
          : _ ("These devices do not differ. Choose another."));
}

static void
kiln_inspector_finalize (GObject *object)
{
  g_ptr_array_unref (KILN_INSPECTOR (object)->devices);

  G_OBJECT_CLASS (kiln_inspector_parent_class)->finalize (object);
}

static void
kiln_inspector_class_init (KilnInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_inspector_finalize;

  g_type_ensure (KILN_TYPE_TABLE_ROW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/devices/kiln-inspector.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnInspector, search);
  gtk_widget_class_bind_template_child (widget_class, KilnInspector, first);
  gtk_widget_class_bind_template_child (widget_class, KilnInspector, second);
  gtk_widget_class_bind_template_child (widget_class, KilnInspector, differences);
  gtk_widget_class_bind_template_child (widget_class, KilnInspector, stack);
  gtk_widget_class_bind_template_child (widget_class, KilnInspector, empty);
  gtk_widget_class_bind_template_child (widget_class, KilnInspector, table);
  gtk_widget_class_bind_template_child (widget_class, KilnInspector, rows);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, gtk_window_close);
}

static void
kiln_inspector_init (KilnInspector *self)
{
  self->devices = g_ptr_array_new_with_free_func (g_object_unref);
  gtk_widget_init_template (GTK_WIDGET (self));
  kiln_list_leave_on_tab (self->table);

  kiln_table_add_column (self->table, _ ("Section"), FALSE);
  kiln_table_add_column (self->table, _ ("Property"), FALSE);
  for (gsize i = 0; i < G_N_ELEMENTS (self->columns); i++)
    self->columns[i] = kiln_table_add_column (self->table, "", TRUE);

  kiln_name_inner_buttons (self->first, _ ("Device"));
  kiln_name_inner_buttons (self->second, _ ("Device to Compare With"));
}

static void
offer_devices (KilnInspector *self, GtkDropDown *chooser, const char *none, gpointer chosen)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new ((const char *[]){ none, NULL });
  guint index;

  for (guint i = 0; i < self->devices->len; i++)
    gtk_string_list_append (labels, kiln_device_get_label (get_device (self, i)));
  gtk_drop_down_set_model (chooser, G_LIST_MODEL (labels));
  if (g_ptr_array_find (self->devices, chosen, &index))
    gtk_drop_down_set_selected (chooser, index + (none != NULL));
}

GtkWindow *
kiln_inspector_new (GtkWindow *parent, KilnDeviceSelection *devices)
{
  KilnInspector *self = g_object_new (KILN_TYPE_INSPECTOR, "transient-for", parent, NULL);
  GListModel *available = G_LIST_MODEL (kiln_device_selection_get_available (devices));
  GPtrArray *chosen = kiln_device_selection_get_devices (devices);

  for (guint i = 0; i < g_list_model_get_n_items (available); i++)
    g_ptr_array_add (self->devices, g_list_model_get_item (available, i));
  offer_devices (self, self->first, NULL, chosen->len > 0 ? chosen->pdata[0] : NULL);
  offer_devices (self, self->second, _ ("No Comparison"),
                 chosen->len > 1 ? chosen->pdata[1] : NULL);
  update (self);
  return GTK_WINDOW (self);
}
