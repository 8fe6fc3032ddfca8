#include "config.h"

#include "ui/features/options/kiln-switch-list.h"

#include <glib/gi18n.h>

#include "engine/devices/kiln-device.h"

typedef struct
{
  const KilnSwitch *option;
  GtkWidget *row;
  GtkSwitch *control;
} Row;

static const char *const group_titles[] = {
  [KILN_SWITCH_GROUP_MATH] = N_ ("Math"),
  [KILN_SWITCH_GROUP_WARNINGS] = N_ ("Warnings"),
  [KILN_SWITCH_GROUP_CODE] = N_ ("Code"),
  [KILN_SWITCH_GROUP_VENDOR] = N_ ("Vendor"),
};

struct _KilnSwitchList
{
  AdwBin parent_instance;

  GtkWidget *groups[G_N_ELEMENTS (group_titles)];
  GArray *rows;
  KilnOptionForm *form;
};

G_DEFINE_FINAL_TYPE (KilnSwitchList, kiln_switch_list, ADW_TYPE_BIN)

static void
on_toggled (KilnSwitchList *self, GParamSpec *pspec, GtkSwitch *control)
{
  for (guint i = 0; self->form != NULL && i < self->rows->len; i++)
    {
      const Row *row = &g_array_index (self->rows, Row, i);

      if (row->control == control)
        kiln_option_form_set_switch (self->form, row->option, gtk_switch_get_active (control));
    }
}

static void
add_row (KilnSwitchList *self, const KilnSwitch *option)
{
  g_autofree char *title = g_markup_escape_text (_ (option->title), -1);
  g_autofree char *subtitle =
      g_markup_printf_escaped ("%s\n<tt>%s</tt>", _ (option->description), option->flag);
  Row row = { option, adw_action_row_new (), GTK_SWITCH (gtk_switch_new ()) };

  g_object_set (row.row, "title", title, "subtitle", subtitle, NULL);
  gtk_widget_set_valign (GTK_WIDGET (row.control), GTK_ALIGN_CENTER);

  adw_action_row_add_suffix (ADW_ACTION_ROW (row.row), GTK_WIDGET (row.control));
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row.row), GTK_WIDGET (row.control));
  g_signal_connect_object (row.control, "notify::active", G_CALLBACK (on_toggled), self,
                           G_CONNECT_SWAPPED);

  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self->groups[option->group]), row.row);
  g_array_append_val (self->rows, row);
}

static gboolean
suits_any (const KilnSwitch *option, GPtrArray *devices)
{
  for (guint i = 0; i < devices->len; i++)
    if (kiln_switch_suits_platform (option,
                                    kiln_device_get_platform (g_ptr_array_index (devices, i))))
      return TRUE;
  return option->platform == NULL;
}

static void
kiln_switch_list_finalize (GObject *object)
{
  KilnSwitchList *self = KILN_SWITCH_LIST (object);

  g_array_unref (self->rows);
  g_clear_object (&self->form);

  G_OBJECT_CLASS (kiln_switch_list_parent_class)->finalize (object);
}

static void
kiln_switch_list_class_init (KilnSwitchListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_switch_list_finalize;
}

static void
kiln_switch_list_init (KilnSwitchList *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);
  gsize n_switches;
  const KilnSwitch *switches = kiln_switch_list (&n_switches);

  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  adw_bin_set_child (ADW_BIN (self), box);

  for (gsize i = 0; i < G_N_ELEMENTS (group_titles); i++)
    {
      self->groups[i] =
          g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (group_titles[i]), NULL);
      gtk_box_append (GTK_BOX (box), self->groups[i]);
    }
  for (gsize i = 0; i < n_switches; i++)
    if (!g_str_has_suffix (switches[i].flag, "="))
      add_row (self, &switches[i]);
}

void
kiln_switch_list_update (KilnSwitchList *self, KilnOptionForm *form, GPtrArray *devices)
{
  gboolean in_use[G_N_ELEMENTS (group_titles)] = { FALSE };

  g_set_object (&self->form, form);
  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = &g_array_index (self->rows, Row, i);
      gboolean suits = suits_any (row->option, devices);

      gtk_switch_set_active (row->control, kiln_option_form_get_switch (form, row->option));
      gtk_widget_set_visible (row->row, suits);
      in_use[row->option->group] |= suits;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (group_titles); i++)
    gtk_widget_set_visible (self->groups[i], in_use[i]);
}
