#include "ui/features/bars/kiln-result-button.h"

#include "ui/base/kiln-widgets.h"

struct _KilnResultButton
{
  GtkButton parent_instance;

  GtkImage *icon;
  GtkSpinner *spinner;
  GtkLabel *device;
  GtkLabel *brief;

  KilnResult *result;
  KilnOverview *overview;
};

G_DEFINE_FINAL_TYPE (KilnResultButton, kiln_result_button, GTK_TYPE_BUTTON)

/* A green tick would speak for the whole project, so it waits until all the programs build. */
static void
qualify_tick (KilnResultButton *self)
{
  GtkWidget *icon = GTK_WIDGET (self->icon);

  if (!gtk_widget_has_css_class (icon, "success"))
    return;

  if (kiln_overview_count_broken (self->overview) > 0)
    gtk_widget_set_visible (icon, FALSE);
  else if (kiln_overview_count_unbuilt (self->overview) > 0)
    gtk_widget_set_css_classes (icon, (const char *[]){ "dim-label", NULL });
}

static void
update (KilnResultButton *self)
{
  KilnResult *result = self->result;
  gboolean building = kiln_result_is_building (result);
  g_autofree char *brief = kiln_result_dup_brief (result);
  g_autofree char *summary = kiln_result_dup_summary (result);
  g_autofree char *name = g_strdup_printf ("%s: %s", gtk_label_get_text (self->device), summary);

  kiln_image_show_result (self->icon, result);
  gtk_widget_set_visible (GTK_WIDGET (self->icon), !building);
  qualify_tick (self);
  gtk_widget_set_visible (GTK_WIDGET (self->spinner), building);
  gtk_spinner_set_spinning (self->spinner, building);
  gtk_label_set_text (self->brief, brief);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), summary);
  kiln_set_accessible_name (self, name);
}

static void
kiln_result_button_finalize (GObject *object)
{
  g_object_unref (KILN_RESULT_BUTTON (object)->result);
  g_object_unref (KILN_RESULT_BUTTON (object)->overview);

  G_OBJECT_CLASS (kiln_result_button_parent_class)->finalize (object);
}

static void
kiln_result_button_class_init (KilnResultButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_result_button_finalize;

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
kiln_result_button_new (KilnResult *result, KilnOverview *overview)
{
  KilnResultButton *self = g_object_new (KILN_TYPE_RESULT_BUTTON, NULL);
  KilnDevice *device = kiln_result_get_device (result);

  self->result = g_object_ref (result);
  self->overview = g_object_ref (overview);
  gtk_label_set_text (self->device, kiln_device_get_label (device));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self), "s", kiln_device_get_id (device));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self), "win.show-log");
  g_signal_connect_object (result, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (overview, "notify::n-broken", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (overview, "notify::n-unbuilt", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
