#include "config.h"

#include "kiln-result-row.h"

#include <glib/gi18n.h>

#include "kiln-widgets.h"

struct _KilnResultRow
{
  GtkListBoxRow parent_instance;

  GtkImage *icon;
  GtkLabel *device;
  GtkLabel *summary;
  GtkLabel *options;
  GtkLabel *hints;
  GtkActionable *log_button;
  GtkActionable *binary_button;
};

G_DEFINE_FINAL_TYPE (KilnResultRow, kiln_result_row, GTK_TYPE_LIST_BOX_ROW)

static void
update (KilnResultRow *self, KilnResult *result)
{
  const KilnBuild *build = kiln_result_get_build (result);
  g_autofree char *summary = kiln_result_dup_summary (result);
  g_autofree char *hints = kiln_result_dup_hints (result);
  g_autofree char *name = g_strjoin (", ", gtk_label_get_text (self->device), summary, hints, NULL);

  kiln_image_show_result (self->icon, result);
  gtk_label_set_text (self->summary, summary);
  kiln_label_show_text (self->options, build != NULL ? build->options : NULL);
  kiln_label_show_text (self->hints, hints);
  gtk_widget_set_visible (GTK_WIDGET (self->binary_button),
                          build != NULL && build->status == KILN_BUILD_OK);
  kiln_set_accessible_name (self, name);
}

static void
kiln_result_row_class_init (KilnResultRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/clkiln/panels/kiln-result-row.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnResultRow, icon);
  gtk_widget_class_bind_template_child (widget_class, KilnResultRow, device);
  gtk_widget_class_bind_template_child (widget_class, KilnResultRow, summary);
  gtk_widget_class_bind_template_child (widget_class, KilnResultRow, options);
  gtk_widget_class_bind_template_child (widget_class, KilnResultRow, hints);
  gtk_widget_class_bind_template_child (widget_class, KilnResultRow, log_button);
  gtk_widget_class_bind_template_child (widget_class, KilnResultRow, binary_button);
}

static void
kiln_result_row_init (KilnResultRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
kiln_result_row_new (KilnResult *result)
{
  KilnResultRow *self = g_object_new (KILN_TYPE_RESULT_ROW, NULL);
  KilnDevice *device = kiln_result_get_device (result);
  g_autofree char *log_name = g_strdup_printf (_ ("Log of %s"), kiln_device_get_label (device));

  gtk_label_set_text (self->device, kiln_device_get_label (device));
  kiln_set_accessible_name (self->log_button, log_name);
  gtk_actionable_set_action_target (self->log_button, "s", kiln_device_get_id (device));
  gtk_actionable_set_action_name (self->log_button, "win.show-log");
  gtk_actionable_set_action_target (self->binary_button, "s", kiln_device_get_id (device));
  gtk_actionable_set_action_name (self->binary_button, "win.save-binary");
  g_signal_connect_object (result, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self, result);
  return GTK_WIDGET (self);
}
