#include "ui/features/bars/kiln-result-button.h"

#include "ui/base/kiln-widgets.h"

struct _KilnResultButton
{
  GtkButton parent_instance;

  GtkImage *icon;
  GtkSpinner *spinner;
  GtkLabel *device;
  GtkLabel *brief;
};

G_DEFINE_FINAL_TYPE (KilnResultButton, kiln_result_button, GTK_TYPE_BUTTON)

static void
update (KilnResultButton *self, KilnResult *result)
{
  gboolean building = kiln_result_is_building (result);
  g_autofree char *brief = kiln_result_dup_brief (result);
  g_autofree char *summary = kiln_result_dup_summary (result);
  g_autofree char *name = g_strdup_printf ("%s: %s", gtk_label_get_text (self->device), summary);

  kiln_image_show_result (self->icon, result);
  gtk_widget_set_visible (GTK_WIDGET (self->icon), !building);
  gtk_widget_set_visible (GTK_WIDGET (self->spinner), building);
  gtk_spinner_set_spinning (self->spinner, building);
  gtk_label_set_text (self->brief, brief);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), summary);
  kiln_set_accessible_name (self, name);
}

static void
kiln_result_button_class_init (KilnResultButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/bars/kiln-result-button.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnResultButton, icon);
  gtk_widget_class_bind_template_child (widget_class, KilnResultButton, spinner);
  gtk_widget_class_bind_template_child (widget_class, KilnResultButton, device);
  gtk_widget_class_bind_template_child (widget_class, KilnResultButton, brief);
}

static void
kiln_result_button_init (KilnResultButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
kiln_result_button_new (KilnResult *result)
{
  KilnResultButton *self = g_object_new (KILN_TYPE_RESULT_BUTTON, NULL);
  KilnDevice *device = kiln_result_get_device (result);

  gtk_label_set_text (self->device, kiln_device_get_label (device));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self), "s", kiln_device_get_id (device));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self), "win.show-log");
  g_signal_connect_object (result, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self, result);
  return GTK_WIDGET (self);
}
