#include "config.h"

#include "ui/features/bars/kiln-device-button.h"

#include <glib/gi18n.h>

#include "core/kiln-sandbox.h"
#include "ui/base/kiln-focus.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/bars/kiln-offline-chooser.h"

struct _KilnDeviceButton
{
  AdwBin parent_instance;

  GtkMenuButton *button;
  GtkLabel *label;
  GtkBox *devices;
  GtkLabel *remarks;
  GtkWidget *copy_command;

  KilnDeviceSelection *selection;
  GPtrArray *listed; /* the KilnDevice of each child of @devices */
};

G_DEFINE_FINAL_TYPE (KilnDeviceButton, kiln_device_button, ADW_TYPE_BIN)

static void
on_toggled (KilnDeviceButton *self, GtkCheckButton *check)
{
  guint index = 0;

  for (GtkWidget *other = GTK_WIDGET (check);
       (other = gtk_widget_get_prev_sibling (other)) != NULL;)
    index++;
  kiln_device_selection_set_chosen (self->selection, g_ptr_array_index (self->listed, index),
                                    gtk_check_button_get_active (check));
}

static void
append_label (GtkWidget *box, const char *text, gboolean is_detail)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "max-width-chars", 44, NULL);

  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_END);
  if (is_detail)
    gtk_widget_set_css_classes (label, (const char *[]){ "caption", "dim-label", NULL });
  gtk_box_append (GTK_BOX (box), label);
}

static void
add_device (KilnDeviceButton *self, KilnDevice *device)
{
  g_autofree char *details =
      g_strdup_printf ("%s · %s", kiln_device_get_id (device), kiln_device_get_name (device));
  GtkWidget *check = gtk_check_button_new ();
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  append_label (box, kiln_device_get_label (device), FALSE);
  append_label (box, details, TRUE);
  gtk_check_button_set_child (GTK_CHECK_BUTTON (check), box);
  gtk_widget_set_tooltip_text (check, kiln_device_get_name (device));
  kiln_set_accessible_name (check, kiln_device_get_label (device));
  g_signal_connect_object (check, "toggled", G_CALLBACK (on_toggled), self, G_CONNECT_SWAPPED);

  gtk_box_append (self->devices, check);
  g_ptr_array_add (self->listed, g_object_ref (device));
}

static void
add_offered (KilnDeviceButton *self, GPtrArray *offered, KilnDeviceList *list)
{
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (list)); i++)
    {
      g_autoptr (KilnDevice) device = g_list_model_get_item (G_LIST_MODEL (list), i);

      /* Of the many offline devices, only those that have been ticked are listed. */
      if (kiln_device_can (device, KILN_CAN_RUN) ||
          kiln_device_selection_has (self->selection, device) ||
          g_ptr_array_find (self->listed, device, NULL))
        g_ptr_array_add (offered, device);
    }
}

static gboolean
list_is_current (KilnDeviceButton *self, const GPtrArray *offered)
{
  for (guint i = 0; i < MIN (self->listed->len, offered->len); i++)
    if (offered->pdata[i] != self->listed->pdata[i])
      return FALSE;
  return self->listed->len == offered->len;
}

static void
update_list (KilnDeviceButton *self)
{
  KilnDeviceList *available = kiln_device_selection_get_available (self->selection);
  g_autoptr (GPtrArray) offered = g_ptr_array_new ();
  GtkWidget *check;

  add_offered (self, offered, available);
  add_offered (self, offered, kiln_device_list_get_offline (available));
  if (!list_is_current (self, offered))
    {
      kiln_box_remove_all (self->devices);
      g_ptr_array_set_size (self->listed, 0);
      for (guint i = 0; i < offered->len; i++)
        add_device (self, offered->pdata[i]);
    }

  check = gtk_widget_get_first_child (GTK_WIDGET (self->devices));
  for (guint i = 0; check != NULL; i++, check = gtk_widget_get_next_sibling (check))
    gtk_check_button_set_active (
        GTK_CHECK_BUTTON (check),
        kiln_device_selection_has (self->selection, g_ptr_array_index (self->listed, i)));
}

static void
add_remark (GString *text, const char *subject, const char *remark)
{
  g_string_append_printf (text, "%s%s: %s", text->len > 0 ? "\n\n" : "", subject, remark);
}

static void
add_host_remarks (KilnDeviceButton *self, GString *text)
{
  KilnDeviceList *available = kiln_device_selection_get_available (self->selection);
  const char *outside = kiln_device_list_find_host_problem (available, KILN_HOST_OUTSIDE);

  if (outside != NULL)
    add_remark (text, kiln_host_get_title (KILN_HOST_OUTSIDE), outside);
  gtk_widget_set_visible (self->copy_command,
                          outside != NULL &&
                              strstr (outside, KILN_SANDBOX_OPENING_COMMAND) != NULL);

  for (const char *const *host = kiln_device_selection_get_hosts (self->selection); *host != NULL;
       host++)
    {
      const char *reason = kiln_device_list_find_host_problem (available, *host);

      if (kiln_device_selection_is_connecting (self->selection, *host))
        add_remark (text, *host, _ ("Connecting…"));
      else if (reason != NULL)
        add_remark (text, *host, reason);
    }
}

static void
update_remarks (KilnDeviceButton *self)
{
  GPtrArray *problems =
      kiln_device_list_get_problems (kiln_device_selection_get_available (self->selection));
  g_autoptr (GString) text = g_string_new (NULL);

  if (kiln_device_selection_is_searching (self->selection))
    g_string_append (text, _ ("Looking for devices…"));
  else if (self->listed->len == 0)
    g_string_append (text, _ ("Install an OpenCL driver, such as PoCL, and look again."));

  add_host_remarks (self, text);
  for (guint i = 0; i < problems->len; i++)
    {
      const KilnDriverProblem *problem = g_ptr_array_index (problems, i);
      g_autofree char *name = g_filename_display_name (problem->name);

      add_remark (text, name, problem->reason);
    }
  kiln_label_show_text (self->remarks, text->str);
}

static char *
dup_label (KilnDeviceButton *self)
{
  GPtrArray *chosen = kiln_device_selection_get_devices (self->selection);

  if (chosen->len == 1)
    return g_strdup (kiln_device_get_label (g_ptr_array_index (chosen, 0)));
  if (chosen->len > 1)
    return g_strdup_printf (ngettext ("%u Device", "%u Devices", chosen->len), chosen->len);
  return g_strdup (kiln_device_selection_is_searching (self->selection) ? _ ("Looking…")
                                                                        : _ ("No Device"));
}

static void
update (KilnDeviceButton *self)
{
  g_autofree char *label = dup_label (self);

  gtk_label_set_text (self->label, label);
  update_list (self);
  update_remarks (self);
}

static void
on_copy_command_clicked (KilnDeviceButton *self)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)),
                          KILN_SANDBOX_OPENING_COMMAND);
  gtk_menu_button_popdown (self->button);
  kiln_show_toast (GTK_WIDGET (self), _ ("Copied the command. Run it in a terminal."));
}

static void
on_offline_clicked (KilnDeviceButton *self)
{
  gtk_menu_button_popdown (self->button);
  kiln_offline_chooser_show (GTK_WIDGET (self), self->selection);
}

static void
on_add_host_clicked (KilnDeviceButton *self)
{
  gtk_menu_button_popdown (self->button);
  gtk_widget_activate_action (GTK_WIDGET (self), "app.add-host", NULL);
}

static void
kiln_device_button_dispose (GObject *object)
{
  KilnDeviceButton *self = KILN_DEVICE_BUTTON (object);

  g_clear_pointer (&self->listed, g_ptr_array_unref);
  g_clear_object (&self->selection);

  G_OBJECT_CLASS (kiln_device_button_parent_class)->dispose (object);
}

static void
kiln_device_button_class_init (KilnDeviceButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_device_button_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/bars/kiln-device-button.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnDeviceButton, button);
  gtk_widget_class_bind_template_child (widget_class, KilnDeviceButton, label);
  gtk_widget_class_bind_template_child (widget_class, KilnDeviceButton, devices);
  gtk_widget_class_bind_template_child (widget_class, KilnDeviceButton, remarks);
  gtk_widget_class_bind_template_child (widget_class, KilnDeviceButton, copy_command);
  gtk_widget_class_bind_template_callback (widget_class, on_copy_command_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_add_host_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_offline_clicked);
}

static void
kiln_device_button_init (KilnDeviceButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->listed = g_ptr_array_new_with_free_func (g_object_unref);
}

void
kiln_device_button_bind (KilnDeviceButton *self, KilnDeviceSelection *selection)
{
  self->selection = g_object_ref (selection);
  g_signal_connect_object (selection, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

void
kiln_device_button_popup (KilnDeviceButton *self)
{
  kiln_focus_visit_menu (self->button);
}
