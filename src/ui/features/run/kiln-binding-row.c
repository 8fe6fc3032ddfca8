#include "config.h"

#include "ui/features/run/kiln-binding-row.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"

struct _KilnBindingRow
{
  GtkBox parent_instance;

  GtkLabel *name_label;
  GtkLabel *type_label;
  GtkEditable *entry;
  GtkWidget *fill_button;
  GtkWidget *file_button;
  GtkLabel *note;

  KilnSetupForm *form;
  char *name;
  guint index; /* of the parameter; G_MAXUINT if there is none */
  gboolean is_expectation;
  char *count; /* the N of its “zeros:N” */
};

G_DEFINE_FINAL_TYPE (KilnBindingRow, kiln_binding_row, GTK_TYPE_BOX)

static GPtrArray *
get_bindings (KilnBindingRow *self, const KilnSetup *setup)
{
  return self->is_expectation ? setup->expectations : setup->arguments;
}

/* Gives the value, and sets @type to what is before it or to NULL. */
static const char *
split_text (KilnBindingRow *self, char **type)
{
  const char *text = gtk_editable_get_text (self->entry);
  gsize length = strspn (text, G_CSET_a_2_z G_CSET_DIGITS "_");

  *type = length > 0 && text[length] == '=' ? g_strndup (text, length) : NULL;
  return *type != NULL ? text + length + 1 : text;
}

static void
on_changed (KilnBindingRow *self)
{
  g_autoptr (KilnSetup) setup = kiln_setup_copy (kiln_setup_form_get_setup (self->form));
  GPtrArray *bindings = get_bindings (self, setup);
  const KilnBinding *old = kiln_bindings_find (bindings, self->name, self->index);
  g_autofree char *name = g_strdup (old != NULL ? old->name : self->name);
  g_autofree char *type = NULL;
  const char *value = split_text (self, &type);

  kiln_bindings_set (bindings, name, type, value);
  kiln_setup_form_edit (self->form, setup);
}

static void
on_activated (KilnBindingRow *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.run", NULL);
}

static void
set_text (KilnBindingRow *self, const char *type, const char *value)
{
  g_autofree char *text = type != NULL ? g_strconcat (type, "=", value, NULL) : g_strdup (value);

  gtk_editable_set_text (self->entry, text);
}

static void
set_value (KilnBindingRow *self, const char *value)
{
  g_autofree char *type = NULL;

  split_text (self, &type);
  set_text (self, type, value);
  gtk_editable_set_position (self->entry, -1);
}

static void
fill (GtkWidget *widget, const char *action, GVariant *pattern)
{
  KilnBindingRow *self = KILN_BINDING_ROW (widget);
  g_autoptr (GString) value = g_string_new (g_variant_get_string (pattern, NULL));

  g_string_replace (value, "N", self->count, 1);
  set_value (self, value->str);
}

static void
on_file_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnBindingRow) self = user_data;
  g_auto (GStrv) paths = kiln_choose_finish (result);
  g_autofree char *path = NULL;
  g_autofree char *relative = NULL;
  g_autofree char *value = NULL;

  if (paths == NULL || gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;

  path = kiln_path_normalize (paths[0], NULL);
  relative = kiln_path_relative (path, kiln_setup_form_get_setup (self->form)->folder);
  value = g_strconcat ("@", relative, NULL);
  if (g_utf8_validate (value, -1, NULL))
    set_value (self, value);
  else
    kiln_show_toast (GTK_WIDGET (self), _ ("Rename the file first: its name is not UTF-8"));
}

static void
choose_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnBindingRow *self = KILN_BINDING_ROW (widget);
  g_autofree char *title = g_strdup_printf (self->is_expectation ? _ ("Choose What to Expect of %s")
                                                                 : _ ("Choose the Input for %s"),
                                            self->name);

  kiln_choose_async (widget, KILN_CHOOSE_FILE, title,
                     kiln_program_get_entry (kiln_setup_form_get_program (self->form)),
                     on_file_chosen, g_object_ref (self));
}

static void
kiln_binding_row_finalize (GObject *object)
{
  KilnBindingRow *self = KILN_BINDING_ROW (object);

  g_object_unref (self->form);
  g_free (self->name);
  g_free (self->count);

  G_OBJECT_CLASS (kiln_binding_row_parent_class)->finalize (object);
}

static void
kiln_binding_row_class_init (KilnBindingRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_binding_row_finalize;

  gtk_widget_class_install_action (widget_class, "binding.fill", "s", fill);
  gtk_widget_class_install_action (widget_class, "binding.choose-file", NULL, choose_file);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/run/kiln-binding-row.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnBindingRow, name_label);
  gtk_widget_class_bind_template_child (widget_class, KilnBindingRow, type_label);
  gtk_widget_class_bind_template_child (widget_class, KilnBindingRow, entry);
  gtk_widget_class_bind_template_child (widget_class, KilnBindingRow, fill_button);
  gtk_widget_class_bind_template_child (widget_class, KilnBindingRow, file_button);
  gtk_widget_class_bind_template_child (widget_class, KilnBindingRow, note);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
kiln_binding_row_init (KilnBindingRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
show_parameter (KilnBindingRow *self, const KilnParameter *parameter)
{
  g_autofree char *type = kiln_parameter_describe_type (parameter);
  g_autofree char *values = kiln_parameter_describe_values (parameter);
  /* Translators: a button that chooses the values of the parameter %s */
  g_autofree char *fill_name = g_strdup_printf (_ ("Fill %s"), self->name);
  gboolean holds_array = kiln_parameter_is_memory (parameter);

  gtk_widget_set_tooltip_text (GTK_WIDGET (self->entry), values);
  if (self->is_expectation)
    return;

  gtk_label_set_text (self->type_label, type);
  gtk_widget_set_visible (self->fill_button, holds_array);
  gtk_widget_set_visible (self->file_button, !holds_array && parameter->is_raw);
  kiln_set_accessible_name (self->fill_button, fill_name);
  kiln_name_inner_buttons (self->fill_button, fill_name);
  if (parameter->is_raw || parameter->kind == KILN_PARAMETER_UNSUPPORTED)
    kiln_label_show_text (self->note, values);
}

GtkWidget *
kiln_binding_row_new (KilnSetupForm *form, const char *name, gboolean is_expectation)
{
  KilnBindingRow *self = g_object_new (KILN_TYPE_BINDING_ROW, NULL);
  const KilnSignature *signature = kiln_setup_form_get_signature (form);
  g_autofree char *label =
      /* Translators: the field for the right values of the parameter %s */
      is_expectation ? g_strdup_printf (_ ("Expected %s"), name) : g_strdup (name);
  const KilnBinding *binding;

  self->form = g_object_ref (form);
  self->name = g_strdup (name);
  self->is_expectation = is_expectation;

  gtk_label_set_text (self->name_label, name);
  kiln_set_accessible_name (self->entry, label);
  if (kiln_signature_find (signature, name, &self->index, NULL))
    {
      show_parameter (self, &signature->parameters[self->index]);
    }
  else
    {
      self->index = G_MAXUINT;
      kiln_label_show_text (self->note, _ ("The kernel has no such parameter. Clear this field."));
    }

  binding =
      kiln_bindings_find (get_bindings (self, kiln_setup_form_get_setup (form)), name, self->index);
  if (binding != NULL)
    set_text (self, binding->type, binding->value);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (on_changed), self);
  return GTK_WIDGET (self);
}

void
kiln_binding_row_show_default (KilnBindingRow *self, const KilnSetup *completed)
{
  const KilnBinding *binding = kiln_bindings_find (completed->arguments, self->name, self->index);
  const char *value = binding != NULL ? binding->value : "";
  g_auto (GStrv) parts = g_strsplit (value, ":", 3);
  gboolean has_count = *value != '@' && g_strv_length (parts) > 1;

  gtk_entry_set_placeholder_text (GTK_ENTRY (self->entry),
                                  self->is_expectation ? _ ("Anything") : value);
  kiln_take_string (&self->count, g_strdup (has_count ? parts[1] : completed->global));
}
