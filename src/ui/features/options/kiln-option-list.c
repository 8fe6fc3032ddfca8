#include "config.h"

#include "ui/features/options/kiln-option-list.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"
#include "ui/features/options/kiln-option-row.h"

struct _KilnOptionList
{
  AdwPreferencesGroup parent_instance;

  GtkWidget *add_button;
  GtkListBox *list;
  GtkWidget *empty_button;
  GtkLabel *placeholder;

  KilnOptionForm *form; /* held by the list's binding */
  KilnOptionKind kind;
};

G_DEFINE_FINAL_TYPE (KilnOptionList, kiln_option_list, ADW_TYPE_PREFERENCES_GROUP)

static const struct
{
  const char *add;
  const char *empty;
} texts[] = {
  [KILN_OPTION_DEFINE] = { N_ ("Add Define"), N_ ("Add a macro, as with -D") },
  [KILN_OPTION_INCLUDE_PATH] = { N_ ("Add Include Path"),
                                 N_ ("Add a folder of headers, as with -I") },
  [KILN_OPTION_INCLUDE_FILE] = { N_ ("Add Forced Include"),
                                 N_ ("Add a file to read before the source") },
};

static GtkWidget *
create_row (gpointer item, gpointer form)
{
  return kiln_option_row_new (form, item);
}

static void
on_add_clicked (KilnOptionList *self)
{
  int position = g_list_model_get_n_items (kiln_option_form_get_items (self->form, self->kind));

  kiln_option_form_add_item (self->form, self->kind, "");
  gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, position)));
}

static void
kiln_option_list_class_init (KilnOptionListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/options/kiln-option-list.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnOptionList, add_button);
  gtk_widget_class_bind_template_child (widget_class, KilnOptionList, list);
  gtk_widget_class_bind_template_child (widget_class, KilnOptionList, placeholder);
  gtk_widget_class_bind_template_child (widget_class, KilnOptionList, empty_button);
  gtk_widget_class_bind_template_callback (widget_class, on_add_clicked);
}

static void
kiln_option_list_init (KilnOptionList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_option_list_set_form (KilnOptionList *self, KilnOptionForm *form, KilnOptionKind kind)
{
  g_return_if_fail (kind < G_N_ELEMENTS (texts) && texts[kind].add != NULL);

  self->form = form;
  self->kind = kind;
  gtk_widget_set_tooltip_text (self->add_button, _ (texts[kind].add));
  kiln_set_accessible_name (self->add_button, _ (texts[kind].add));
  kiln_set_accessible_name (self->list,
                            adw_preferences_group_get_title (ADW_PREFERENCES_GROUP (self)));
  kiln_set_accessible_name (self->empty_button, _ (texts[kind].empty));
  gtk_label_set_text (self->placeholder, _ (texts[kind].empty));

  if (form == NULL)
    gtk_list_box_bind_model (self->list, NULL, NULL, NULL, NULL);
  else
    gtk_list_box_bind_model (self->list, kiln_option_form_get_items (form, kind), create_row,
                             g_object_ref (form), g_object_unref);
}
