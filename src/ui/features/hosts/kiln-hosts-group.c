#include "ui/features/hosts/kiln-hosts-group.h"

#include "ui/base/kiln-widgets.h"
#include "ui/features/hosts/kiln-host-row.h"

struct _KilnHostsGroup
{
  AdwPreferencesGroup parent_instance;

  GtkListBox *list;
  GtkWidget *entry;
  GtkWidget *add;
  GtkLabel *error;

  KilnSettings *settings;
  KilnDeviceSelection *devices;
};

G_DEFINE_FINAL_TYPE (KilnHostsGroup, kiln_hosts_group, ADW_TYPE_PREFERENCES_GROUP)

static void
update_rows (KilnHostsGroup *self)
{
  g_auto (GStrv) hosts = kiln_settings_dup_hosts (self->settings);

  if (gtk_widget_get_focus_child (GTK_WIDGET (self->list)) != NULL)
    gtk_widget_grab_focus (self->entry);

  kiln_list_box_remove_from (self->list, 0);
  for (char **host = hosts; *host != NULL; host++)
    gtk_list_box_append (self->list, kiln_host_row_new (*host, self->settings, self->devices));
  gtk_widget_set_visible (GTK_WIDGET (self->list), *hosts != NULL);
}

static char *
dup_name (KilnHostsGroup *self)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));
}

static void
on_name_changed (KilnHostsGroup *self)
{
  g_autofree char *name = dup_name (self);

  gtk_widget_set_sensitive (self->add, *name != '\0');
  kiln_entry_show_error (self->entry, self->error, NULL);
}

static void
on_add (KilnHostsGroup *self)
{
  g_autofree char *name = dup_name (self);
  g_autoptr (GError) error = NULL;

  if (*name == '\0')
    return;

  gtk_entry_grab_focus_without_selecting (GTK_ENTRY (self->entry));
  if (kiln_settings_add_host (self->settings, name, &error))
    gtk_editable_set_text (GTK_EDITABLE (self->entry), "");
  else
    kiln_entry_show_error (self->entry, self->error, error->message);
}

static gboolean
scroll_to_end (gpointer scrolling)
{
  gtk_adjustment_set_value (scrolling, gtk_adjustment_get_upper (scrolling));
  return G_SOURCE_REMOVE;
}

/* The entry ends the page, and is pushed down as the hosts answer. Scrolling has no effect while
 * the page is being laid out. */
static void
on_page_resized (KilnHostsGroup *self, GtkAdjustment *scrolling)
{
  if (gtk_widget_get_focus_child (self->entry) != NULL)
    g_idle_add_full (G_PRIORITY_DEFAULT, scroll_to_end, g_object_ref (scrolling), g_object_unref);
}

static void
kiln_hosts_group_realize (GtkWidget *widget)
{
  GtkWidget *page = gtk_widget_get_ancestor (widget, GTK_TYPE_SCROLLED_WINDOW);

  GTK_WIDGET_CLASS (kiln_hosts_group_parent_class)->realize (widget);
  g_signal_connect_object (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (page)),
                           "changed", G_CALLBACK (on_page_resized), widget, G_CONNECT_SWAPPED);
}

static void
kiln_hosts_group_finalize (GObject *object)
{
  KilnHostsGroup *self = KILN_HOSTS_GROUP (object);

  g_object_unref (self->settings);
  g_object_unref (self->devices);

  G_OBJECT_CLASS (kiln_hosts_group_parent_class)->finalize (object);
}

static void
kiln_hosts_group_class_init (KilnHostsGroupClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_hosts_group_finalize;
  widget_class->realize = kiln_hosts_group_realize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/hosts/kiln-hosts-group.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnHostsGroup, list);
  gtk_widget_class_bind_template_child (widget_class, KilnHostsGroup, entry);
  gtk_widget_class_bind_template_child (widget_class, KilnHostsGroup, add);
  gtk_widget_class_bind_template_child (widget_class, KilnHostsGroup, error);
  gtk_widget_class_bind_template_callback (widget_class, on_name_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_add);
}

static void
kiln_hosts_group_init (KilnHostsGroup *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
kiln_hosts_group_new (KilnSettings *settings, KilnDeviceSelection *devices)
{
  KilnHostsGroup *self = g_object_new (KILN_TYPE_HOSTS_GROUP, NULL);

  self->settings = g_object_ref (settings);
  self->devices = g_object_ref (devices);
  g_signal_connect_object (settings, "notify::hosts", G_CALLBACK (update_rows), self,
                           G_CONNECT_SWAPPED);
  update_rows (self);
  return GTK_WIDGET (self);
}

void
kiln_hosts_group_ask_for_name (KilnHostsGroup *self)
{
  gtk_widget_grab_focus (self->entry);
}
