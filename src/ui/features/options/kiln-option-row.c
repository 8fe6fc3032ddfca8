#include "config.h"

#include "ui/features/options/kiln-option-row.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-focus.h"
#include "ui/base/kiln-widgets.h"

struct _KilnOptionRow
{
  GtkListBoxRow parent_instance;

  GtkWidget *undefine_label;
  GtkEntry *entry;
  GtkWidget *browse_button;
  GtkLabel *error_label;

  KilnOptionForm *form;
  KilnOptionItem *item;
};

G_DEFINE_FINAL_TYPE (KilnOptionRow, kiln_option_row, GTK_TYPE_LIST_BOX_ROW)

static const struct
{
  const char *name;
  const char *example;
} texts[] = {
  /* Translators: a noun, for a -D option */
  [KILN_OPTION_DEFINE] = { N_ ("Define"), N_ ("NAME=VALUE") },
  /* Translators: a noun, for a -U option */
  [KILN_OPTION_UNDEFINE] = { N_ ("Undefine"), N_ ("NAME") },
  [KILN_OPTION_INCLUDE_PATH] = { N_ ("Include path"), N_ ("Folder") },
  [KILN_OPTION_INCLUDE_FILE] = { N_ ("Forced include"), N_ ("File") },
};

static void
update_error (KilnOptionRow *self)
{
  kiln_entry_show_error (GTK_WIDGET (self->entry), self->error_label,
                         kiln_option_item_get_error (self->item));
}

static void
on_folder_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnOptionItem) item = user_data;
  g_auto (GStrv) paths = kiln_choose_finish (result);

  if (paths != NULL)
    kiln_option_item_set_text (item, paths[0]);
}

static void
on_browse_clicked (KilnOptionRow *self)
{
  kiln_choose_async (GTK_WIDGET (self), KILN_CHOOSE_FOLDER, _ ("Choose Include Path"), NULL,
                     on_folder_chosen, g_object_ref (self->item));
}

static void
on_remove_clicked (KilnOptionRow *self)
{
  kiln_option_form_remove_item (self->form, self->item);
}

static gboolean
kiln_option_row_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (KILN_OPTION_ROW (widget)->entry));
}

static void
kiln_option_row_dispose (GObject *object)
{
  KilnOptionRow *self = KILN_OPTION_ROW (object);

  g_clear_object (&self->item);
  g_clear_object (&self->form);

  G_OBJECT_CLASS (kiln_option_row_parent_class)->dispose (object);
}

static void
kiln_option_row_class_init (KilnOptionRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_option_row_dispose;
  widget_class->grab_focus = kiln_option_row_grab_focus;
  widget_class->focus = kiln_focus_children;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/options/kiln-option-row.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnOptionRow, undefine_label);
  gtk_widget_class_bind_template_child (widget_class, KilnOptionRow, entry);
  gtk_widget_class_bind_template_child (widget_class, KilnOptionRow, browse_button);
  gtk_widget_class_bind_template_child (widget_class, KilnOptionRow, error_label);
  gtk_widget_class_bind_template_callback (widget_class, on_browse_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_remove_clicked);
}

static void
kiln_option_row_init (KilnOptionRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
kiln_option_row_new (KilnOptionForm *form, KilnOptionItem *item)
{
  KilnOptionRow *self = g_object_new (KILN_TYPE_OPTION_ROW, NULL);
  KilnOptionKind kind = kiln_option_item_get_kind (item);

  self->form = g_object_ref (form);
  self->item = g_object_ref (item);

  kiln_set_accessible_name (self, _ (texts[kind].name));
  kiln_set_accessible_name (self->entry, _ (texts[kind].name));
  gtk_entry_set_placeholder_text (self->entry, _ (texts[kind].example));
  gtk_widget_set_visible (self->undefine_label, kind == KILN_OPTION_UNDEFINE);
  gtk_widget_set_visible (self->browse_button, kind == KILN_OPTION_INCLUDE_PATH);

  g_object_bind_property (item, "text", self->entry, "text",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  g_signal_connect_object (item, "notify::error", G_CALLBACK (update_error), self,
                           G_CONNECT_SWAPPED);
  update_error (self);
  return GTK_WIDGET (self);
}
