#include "config.h"

#include "ui/features/bars/kiln-offline-chooser.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"

#define DEVICE_KEY "kiln-device"

struct _KilnOfflineChooser
{
  AdwBin parent_instance;

  GtkWidget *search;
  GtkLabel *remarks;
  GtkBox *rows; /* @rows holds a heading for each compiler, and a check button for each device. */

  KilnDeviceSelection *selection;
};

G_DEFINE_FINAL_TYPE (KilnOfflineChooser, kiln_offline_chooser, ADW_TYPE_BIN)

static KilnDeviceList *
get_devices (KilnOfflineChooser *self)
{
  return kiln_device_list_get_offline (kiln_device_selection_get_available (self->selection));
}

static gboolean
matches (KilnDevice *device, const char *search)
{
  g_autofree char *words =
      g_strjoin (" ", kiln_device_get_label (device), kiln_device_get_name (device), NULL);
  g_autofree char *folded_words = g_utf8_casefold (words, -1);
  g_autofree char *folded_search = g_utf8_casefold (search, -1);

  return strstr (folded_words, g_strstrip (folded_search)) != NULL;
}

static void
update_remarks (KilnOfflineChooser *self, gboolean has_match)
{
  GPtrArray *problems = kiln_device_list_get_problems (get_devices (self));
  g_autoptr (GString) text = g_string_new (NULL);

  if (kiln_device_selection_is_searching_offline (self->selection))
    g_string_append (text, _ ("Looking for compilers…"));
  else if (!has_match && gtk_widget_get_first_child (GTK_WIDGET (self->rows)) != NULL)
    g_string_append (text, _ ("The installed compilers know no such GPU."));
  else
    g_string_append (
        text,
        _ ("Kiln builds for these GPUs, and shows their registers and assembly. It cannot run kernels on them."));

  for (guint i = 0; i < problems->len; i++)
    g_string_append_printf (text, "\n\n%s",
                            ((const KilnDriverProblem *) problems->pdata[i])->reason);
  gtk_label_set_text (self->remarks, text->str);
}

static void
update (KilnOfflineChooser *self)
{
  const char *search = gtk_editable_get_text (GTK_EDITABLE (self->search));
  gboolean group_has_match = FALSE, has_match = FALSE;

  /* Going backwards, each heading comes after its devices. */
  for (GtkWidget *row = gtk_widget_get_last_child (GTK_WIDGET (self->rows)); row != NULL;
       row = gtk_widget_get_prev_sibling (row))
    {
      KilnDevice *device = g_object_get_data (G_OBJECT (row), DEVICE_KEY);
      gboolean is_shown = device != NULL ? matches (device, search) : group_has_match;

      gtk_widget_set_visible (row, is_shown);
      has_match |= is_shown;
      group_has_match = device != NULL && (group_has_match || is_shown);
      if (device != NULL)
        gtk_check_button_set_active (GTK_CHECK_BUTTON (row),
                                     kiln_device_selection_has (self->selection, device));
    }
  update_remarks (self, has_match);
}

static void
on_toggled (KilnOfflineChooser *self, GtkCheckButton *check)
{
  kiln_device_selection_set_chosen (self->selection,
                                    g_object_get_data (G_OBJECT (check), DEVICE_KEY),
                                    gtk_check_button_get_active (check));
}

/* The user may have installed what the remarks ask for. */
static void
look_again (KilnOfflineChooser *self)
{
  kiln_device_selection_search (self->selection);
}

static void
add_heading (KilnOfflineChooser *self, KilnDevice *device)
{
  g_autofree char *title = g_strjoin (" · ", kiln_device_get_platform (device),
                                      kiln_device_get_driver_version (device), NULL);
  GtkWidget *heading = g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "wrap", TRUE,
                                     "margin-top", 12, "margin-bottom", 3, NULL);

  gtk_widget_add_css_class (heading, "heading");
  gtk_box_append (self->rows, heading);
}

static void
list_devices (KilnOfflineChooser *self)
{
  GListModel *devices = G_LIST_MODEL (get_devices (self));
  const char *platform = "";

  kiln_box_remove_all (self->rows);
  for (guint i = 0; i < g_list_model_get_n_items (devices); i++)
    {
      KilnDevice *device = g_list_model_get_item (devices, i);
      GtkWidget *check = gtk_check_button_new_with_label (kiln_device_get_name (device));

      if (!g_str_equal (platform, kiln_device_get_platform (device)))
        add_heading (self, device);
      platform = kiln_device_get_platform (device);

      g_object_set_data_full (G_OBJECT (check), DEVICE_KEY, device, g_object_unref);
      g_signal_connect_object (check, "toggled", G_CALLBACK (on_toggled), self, G_CONNECT_SWAPPED);
      gtk_box_append (self->rows, check);
    }
  update (self);
}

static void
kiln_offline_chooser_finalize (GObject *object)
{
  g_object_unref (KILN_OFFLINE_CHOOSER (object)->selection);

  G_OBJECT_CLASS (kiln_offline_chooser_parent_class)->finalize (object);
}

static void
kiln_offline_chooser_class_init (KilnOfflineChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_offline_chooser_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/bars/kiln-offline-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnOfflineChooser, search);
  gtk_widget_class_bind_template_child (widget_class, KilnOfflineChooser, remarks);
  gtk_widget_class_bind_template_child (widget_class, KilnOfflineChooser, rows);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, look_again);
  gtk_widget_class_bind_template_callback (widget_class, kiln_close_dialog);
}

static void
kiln_offline_chooser_init (KilnOfflineChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_offline_chooser_show (GtkWidget *parent, KilnDeviceSelection *selection)
{
  KilnOfflineChooser *self = g_object_new (KILN_TYPE_OFFLINE_CHOOSER, NULL);

  self->selection = g_object_ref (selection);
  kiln_device_selection_search_offline (selection);
  g_signal_connect_object (get_devices (self), "items-changed", G_CALLBACK (list_devices), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  list_devices (self);

  kiln_show_dialog (parent, _ ("GPUs That Are Not Here"), GTK_WIDGET (self), 440, 520);
  gtk_widget_grab_focus (self->search);
}
