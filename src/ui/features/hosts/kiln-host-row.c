#include "config.h"

#include "ui/features/hosts/kiln-host-row.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"

struct _KilnHostRow
{
  AdwActionRow parent_instance;

  GtkStack *state;
  GtkSpinner *spinner;
  GtkWidget *retry;
  GtkWidget *remove;

  char *host;
  KilnSettings *settings;
  KilnDeviceSelection *devices;
};

G_DEFINE_FINAL_TYPE (KilnHostRow, kiln_host_row, ADW_TYPE_ACTION_ROW)

/* A line for each of the host's devices. */
static guint
describe_devices (KilnHostRow *self, GListModel *available, GString *text)
{
  guint count = 0;

  for (guint i = 0; i < g_list_model_get_n_items (available); i++)
    {
      g_autoptr (KilnDevice) device = g_list_model_get_item (available, i);

      if (g_strcmp0 (kiln_device_get_host (device), self->host) == 0)
        g_string_append_printf (text, "%s%s", count++ > 0 ? "\n" : "",
                                kiln_device_get_name (device));
    }
  return count;
}

static void
update (KilnHostRow *self)
{
  KilnDeviceList *available = kiln_device_selection_get_available (self->devices);
  const char *problem = kiln_device_list_find_host_problem (available, self->host);
  gboolean is_connecting = kiln_device_selection_is_connecting (self->devices, self->host);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *markup = NULL;
  guint n_devices = describe_devices (self, G_LIST_MODEL (available), text);

  if (is_connecting)
    g_string_assign (text, _ ("Connecting…"));
  else if (n_devices == 0)
    g_string_assign (text, problem != NULL
                               ? problem
                               : _ ("None of its drivers has a device. The device list says why."));

  markup = g_markup_escape_text (text->str, -1);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self), markup);
  gtk_spinner_set_spinning (self->spinner, is_connecting);
  gtk_stack_set_visible_child_name (self->state, is_connecting   ? "connecting"
                                                 : n_devices > 0 ? "connected"
                                                                 : "failed");
}

static void
on_retry_clicked (KilnHostRow *self)
{
  kiln_device_selection_search_host (self->devices, self->host);
}

static void
on_remove_clicked (KilnHostRow *self)
{
  g_autoptr (KilnHostRow) kept = g_object_ref (self);

  kiln_settings_remove_host (kept->settings, kept->host);
}

static void
kiln_host_row_finalize (GObject *object)
{
  KilnHostRow *self = KILN_HOST_ROW (object);

  g_free (self->host);
  g_object_unref (self->settings);
  g_object_unref (self->devices);

  G_OBJECT_CLASS (kiln_host_row_parent_class)->finalize (object);
}

static void
kiln_host_row_class_init (KilnHostRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_host_row_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/hosts/kiln-host-row.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnHostRow, state);
  gtk_widget_class_bind_template_child (widget_class, KilnHostRow, spinner);
  gtk_widget_class_bind_template_child (widget_class, KilnHostRow, retry);
  gtk_widget_class_bind_template_child (widget_class, KilnHostRow, remove);
  gtk_widget_class_bind_template_callback (widget_class, on_retry_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_remove_clicked);
}

static void
kiln_host_row_init (KilnHostRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
name_button (GtkWidget *button, char *name)
{
  gtk_widget_set_tooltip_text (button, name);
  kiln_set_accessible_name (button, name);
  g_free (name);
}

GtkWidget *
kiln_host_row_new (const char *host, KilnSettings *settings, KilnDeviceSelection *devices)
{
  KilnHostRow *self = g_object_new (KILN_TYPE_HOST_ROW, "title", host, NULL);

  self->host = g_strdup (host);
  self->settings = g_object_ref (settings);
  self->devices = g_object_ref (devices);
  name_button (self->retry, g_strdup_printf (_ ("Look Again on %s"), host));
  name_button (self->remove, g_strdup_printf (_ ("Remove %s"), host));
  g_signal_connect_object (devices, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
