#include "config.h"

#include "ui/features/run/kiln-binding-row.h"

#include <glib/gi18n.h>

#include "core/data/kiln-record-text.h"
#include "core/kiln-memory.h"
#include "core/run/kiln-value.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/run/kiln-buffer-dialogs.h"
#include "ui/features/run/kiln-setup-field.h"
#include "workbench/runs/sequences/kiln-sequence-edits.h"

#define DEFAULT_COUNT "1024"

struct _KilnBindingRow
{
  GtkBox parent_instance;

  GtkLabel *name_label;
  GtkLabel *type_label;
  GtkEditable *entry;
  GtkEditable *tolerance;
  GtkMenuButton *fill_button;
  GtkWidget *file_button;
  GtkLabel *note;
  GMenuModel *fill_section;
  GMenuModel *file_section;
  GMenuModel *buffer_section;

  KilnSetupForm *form;
  KilnBindingRole role;
  guint step;
  char *name;
  guint index; /* of the parameter; G_MAXUINT if there is none */
  char *count; /* the N of its “zeros:N” */

  /* What the set-up had at the last look. */
  char *stored;
  char *stored_tolerance;
  gboolean is_editing;
};

G_DEFINE_FINAL_TYPE (KilnBindingRow, kiln_binding_row, GTK_TYPE_BOX)

static GPtrArray *
get_bindings (KilnBindingRow *self, const KilnSetup *setup)
{
  if (self->role == KILN_BINDING_ARGUMENT)
    return kiln_setup_get_part (setup, self->step)->arguments;
  return self->role == KILN_BINDING_BUFFER ? setup->buffers : setup->expectations;
}

static const KilnParameter *
get_parameter (KilnBindingRow *self)
{
  return self->index != G_MAXUINT ? &kiln_setup_form_find_signature (self->form, self->step, NULL)
                                         ->parameters[self->index]
                                  : NULL;
}

/* Gives the value, and sets @type to what is before it or to NULL. */
static const char *
split_text (KilnBindingRow *self, char **type)
{
  const char *text = gtk_editable_get_text (self->entry);
  gsize length = strspn (text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_:");

  *type = length > 0 && text[length] == '=' && text[length + 1] != '=' ? g_strndup (text, length)
                                                                       : NULL;
  return *type != NULL ? text + length + 1 : text;
}

/* A binding that goes by its parameter's index keeps that name. */
static void
set_binding (KilnBindingRow *self, GPtrArray *bindings, const char *type, const char *value)
{
  const KilnBinding *old = kiln_bindings_find (bindings, self->name, self->index);
  g_autofree char *name = g_strdup (old != NULL ? old->name : self->name);

  kiln_bindings_set (bindings, name, type, value);
}

static void
on_changed (KilnBindingRow *self)
{
  g_autoptr (KilnSetup) setup = NULL;
  g_autofree char *type = NULL;
  g_autofree char *value = NULL;

  if (self->is_editing)
    return;

  setup = kiln_setup_copy (kiln_setup_form_get_setup (self->form));
  kiln_setup_set_text (&value, split_text (self, &type));

  /* A named buffer without a value would be gone. */
  if (value == NULL && self->role == KILN_BINDING_BUFFER)
    value = g_strdup (gtk_entry_get_placeholder_text (GTK_ENTRY (self->entry)));
  set_binding (self, get_bindings (self, setup), type, value);
  if (self->role == KILN_BINDING_EXPECTATION)
    set_binding (self, setup->tolerances, NULL, gtk_editable_get_text (self->tolerance));

  self->is_editing = TRUE;
  kiln_setup_form_edit (self->form, setup);
  self->is_editing = FALSE;
}

static void
on_activated (KilnBindingRow *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.run", NULL);
}

static char *
spell (const char *type, const char *value)
{
  return type != NULL ? g_strconcat (type, "=", value, NULL) : g_strdup (value);
}

/* A named buffer has a type of its own. */
static void
set_value (KilnBindingRow *self, const char *value)
{
  g_autofree char *type = NULL;
  g_autofree char *text = NULL;

  split_text (self, &type);
  text = spell (*value != '&' ? type : NULL, value);
  gtk_editable_set_text (self->entry, text);
  gtk_editable_set_position (self->entry, -1);
}

static gboolean
follows_launch (KilnBindingRow *self)
{
  g_autofree char *type = NULL;
  const char *value = split_text (self, &type);

  return self->role == KILN_BINDING_BUFFER && value[strspn (value, G_CSET_a_2_z)] == '\0';
}

/* A buffer that follows the launch goes on doing so, but one value cannot be given without a size.
 */
static void
fill (GtkWidget *widget, const char *action, GVariant *pattern)
{
  KilnBindingRow *self = KILN_BINDING_ROW (widget);
  g_autoptr (GString) value = g_string_new (g_variant_get_string (pattern, NULL));

  if (follows_launch (self) && !g_str_has_prefix (value->str, "fill:"))
    g_string_truncate (value, strcspn (value->str, ":"));
  else if (g_str_equal (action, "binding.fill"))
    g_string_replace (value, "N", self->count, 1);
  set_value (self, value->str);
}

static void
on_file_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnBindingRow) self = user_data;
  g_autofree char *path = kiln_choose_setup_file_finish (GTK_WIDGET (self), self->form, result);
  g_autofree char *value = path != NULL ? g_strconcat ("@", path, NULL) : NULL;

  if (value != NULL)
    set_value (self, value);
}

static void
choose_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnBindingRow *self = KILN_BINDING_ROW (widget);
  g_autofree char *title =
      g_strdup_printf (self->role == KILN_BINDING_EXPECTATION ? _ ("Choose What to Expect of %s")
                                                              : _ ("Choose the Input for %s"),
                       self->name);

  kiln_choose_setup_file_async (widget, self->form, title, on_file_chosen);
}

/* The new buffer takes the value that the argument has, or else its default. */
static void
name_buffer (GtkWidget *widget, const char *action, GVariant *parameter)
{
  KilnBindingRow *self = KILN_BINDING_ROW (widget);
  g_autoptr (KilnSetup) setup = kiln_setup_copy (kiln_setup_form_get_setup (self->form));
  g_autofree char *name = kiln_sequence_dup_free_name (setup, self->name);
  g_autofree char *reference = g_strconcat ("&", name, NULL);
  const char *usual = gtk_entry_get_placeholder_text (GTK_ENTRY (self->entry));
  g_autofree char *type = NULL;
  g_autofree char *value = NULL;

  kiln_setup_set_text (&value, split_text (self, &type));
  if (value == NULL && kiln_bindings_find (setup->arguments, self->name, self->index) != NULL)
    kiln_setup_set_text (&value, usual);
  else if (value == NULL && usual != NULL)
    value = kiln_sequence_dup_default (usual);
  if (value == NULL || *value == '\0' || *value == '&' || g_str_equal (value, "null"))
    kiln_setup_set_text (&value, "zeros");
  kiln_bindings_set (setup->buffers, name, type, value);
  set_binding (self, get_bindings (self, setup), NULL, reference);
  kiln_setup_form_edit (self->form, setup);
}

static void
rename_buffer (GtkWidget *widget, const char *action, GVariant *parameter)
{
  kiln_ask_for_buffer_name (gtk_widget_get_parent (widget), KILN_BINDING_ROW (widget)->form,
                            KILN_BINDING_ROW (widget)->name);
}

static void
remove_buffer (GtkWidget *widget, const char *action, GVariant *parameter)
{
  kiln_ask_to_remove_buffer (gtk_widget_get_parent (widget), KILN_BINDING_ROW (widget)->form,
                             KILN_BINDING_ROW (widget)->name);
}

static void
append_buffers (GMenu *menu, const KilnSetup *setup)
{
  g_autoptr (GMenu) section = g_menu_new ();

  for (guint i = 0; i < setup->buffers->len; i++)
    {
      g_autofree char *value =
          g_strconcat ("&", ((const KilnBinding *) setup->buffers->pdata[i])->name, NULL);

      kiln_menu_append_text (section, value, "binding.set", g_variant_new_string (value));
    }
  g_menu_append (section, _ ("_New Named Buffer"), "binding.name-buffer");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
}

static void
append_fields (GMenu *menu, const KilnRecord *record)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (_ ("_List the Fields"), NULL);
  g_autofree char *value = kiln_record_dup_zero (record);

  g_menu_item_set_action_and_target (item, "binding.set", "s", value);
  g_menu_append_item (menu, item);
}

/* The menu is made as it opens, since the named buffers come and go. */
static void
make_menu (GtkMenuButton *button, gpointer user_data)
{
  KilnBindingRow *self = user_data;
  const KilnSetup *setup = kiln_setup_form_get_setup (self->form);
  const KilnParameter *parameter = get_parameter (self);
  gboolean holds_array = parameter == NULL || kiln_parameter_is_memory (parameter);
  g_autoptr (GMenu) menu = g_menu_new ();

  if (self->role == KILN_BINDING_ARGUMENT && holds_array && kiln_sequence_is_begun (setup))
    append_buffers (menu, setup);
  if (holds_array)
    g_menu_append_section (menu, NULL, self->fill_section);
  if (parameter != NULL && parameter->record != NULL)
    append_fields (menu, parameter->record);
  g_menu_append_section (menu, NULL, self->file_section);
  if (self->role == KILN_BINDING_BUFFER)
    g_menu_append_section (menu, NULL, self->buffer_section);
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
kiln_binding_row_finalize (GObject *object)
{
  KilnBindingRow *self = KILN_BINDING_ROW (object);

  g_object_unref (self->form);
  g_free (self->name);
  g_free (self->count);
  g_free (self->stored);
  g_free (self->stored_tolerance);

  G_OBJECT_CLASS (kiln_binding_row_parent_class)->finalize (object);
}

static void
kiln_binding_row_class_init (KilnBindingRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_binding_row_finalize;

  gtk_widget_class_install_action (widget_class, "binding.set", "s", fill);
  gtk_widget_class_install_action (widget_class, "binding.fill", "s", fill);
  gtk_widget_class_install_action (widget_class, "binding.choose-file", NULL, choose_file);
  gtk_widget_class_install_action (widget_class, "binding.name-buffer", NULL, name_buffer);
  gtk_widget_class_install_action (widget_class, "binding.rename", NULL, rename_buffer);
  gtk_widget_class_install_action (widget_class, "binding.remove", NULL, remove_buffer);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/run/kiln-binding-row.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnBindingRow, name_label);
  gtk_widget_class_bind_template_child (widget_class, KilnBindingRow, type_label);
  gtk_widget_class_bind_template_child (widget_class, KilnBindingRow, entry);
  gtk_widget_class_bind_template_child (widget_class, KilnBindingRow, tolerance);
  gtk_widget_class_bind_template_child (widget_class, KilnBindingRow, fill_button);
  gtk_widget_class_bind_template_child (widget_class, KilnBindingRow, file_button);
  gtk_widget_class_bind_template_child (widget_class, KilnBindingRow, note);
  gtk_widget_class_bind_template_child (widget_class, KilnBindingRow, fill_section);
  gtk_widget_class_bind_template_child (widget_class, KilnBindingRow, file_section);
  gtk_widget_class_bind_template_child (widget_class, KilnBindingRow, buffer_section);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
kiln_binding_row_init (KilnBindingRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->fill_button, make_menu, self, NULL);
}

static KilnBindingRow *
row_new (KilnSetupForm *form, KilnBindingRole role, const char *name)
{
  KilnBindingRow *self = g_object_new (KILN_TYPE_BINDING_ROW, NULL);
  /* Translators: the field for the right values of the parameter %s */
  g_autofree char *expected = g_strdup_printf (_ ("Expected %s"), name);
  /* Translators: the field for the first values of the named buffer %s */
  g_autofree char *buffer = g_strdup_printf (_ ("Buffer %s"), name);
  g_autofree char *tolerance = g_strdup_printf (_ ("Tolerance of %s"), name);
  /* Translators: a button that chooses the values of the parameter %s */
  g_autofree char *fill_name = g_strdup_printf (_ ("Fill %s"), name);
  const char *labels[] = { name, buffer, expected };

  self->form = g_object_ref (form);
  self->role = role;
  self->name = g_strdup (name);

  gtk_label_set_text (self->name_label, name);
  kiln_set_accessible_name (self->entry, labels[role]);
  kiln_set_accessible_name (self->tolerance, tolerance);
  kiln_set_accessible_name (self->fill_button, fill_name);
  kiln_name_inner_buttons (self->fill_button, fill_name);
  gtk_widget_set_visible (self->file_button, role == KILN_BINDING_EXPECTATION);
  return self;
}

static void
show_parameter (KilnBindingRow *self, gboolean is_stray)
{
  const KilnParameter *parameter = get_parameter (self);
  gboolean is_argument = parameter != NULL && self->role == KILN_BINDING_ARGUMENT;
  g_autofree char *type = is_argument ? kiln_parameter_describe_type (parameter) : NULL;
  g_autofree char *values = parameter != NULL ? kiln_parameter_describe_values (parameter) : NULL;
  g_autofree char *layout = is_argument && parameter->record != NULL
                                ? kiln_record_describe (parameter->record, FALSE)
                                : NULL;

  gtk_widget_set_tooltip_text (GTK_WIDGET (self->entry), values);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->note), layout);
  gtk_label_set_text (self->type_label, type);
  gtk_widget_set_visible (
      GTK_WIDGET (self->fill_button),
      self->role == KILN_BINDING_BUFFER ||
          (is_argument && (kiln_parameter_is_memory (parameter) || parameter->is_raw)));
  if (is_stray)
    kiln_label_show_text (self->note, _ ("The kernel has no such parameter. Clear this field."));
  else if (is_argument && (parameter->is_raw || parameter->kind == KILN_PARAMETER_UNSUPPORTED))
    kiln_label_show_text (self->note, layout != NULL ? layout : values);
  else
    kiln_label_show_text (self->note, NULL);
}

/* A capture has only the bytes of a number. */
static char *
dup_readable_value (KilnBindingRow *self, const KilnBinding *binding)
{
  char *readable = self->role == KILN_BINDING_ARGUMENT && get_parameter (self) != NULL &&
                           kiln_setup_form_is_recorded (self->form)
                       ? kiln_value_respell_bytes (binding->value, get_parameter (self))
                       : NULL;

  return readable != NULL ? readable : g_strdup (binding->value);
}

/* What the user has typed stays as it is, until something else changes the binding. */
static void
show_binding (KilnBindingRow *self, GPtrArray *bindings, GtkEditable *entry, char **stored)
{
  const KilnBinding *binding = kiln_bindings_find (bindings, self->name, self->index);
  g_autofree char *old = *stored;
  g_autofree char *value = binding != NULL ? dup_readable_value (self, binding) : NULL;

  *stored = binding != NULL ? spell (binding->type, value) : NULL;
  if (self->is_editing || g_strcmp0 (old, *stored) == 0)
    return;

  self->is_editing = TRUE;
  gtk_editable_set_text (entry, *stored != NULL ? *stored : "");
  self->is_editing = FALSE;
}

/* @completed is NULL while the kernel is unknown. */
static void
show_default (KilnBindingRow *self, const KilnSetup *setup, const KilnSetup *completed)
{
  GPtrArray *bindings = self->role == KILN_BINDING_ARGUMENT && completed != NULL
                            ? completed->arguments
                            : get_bindings (self, setup);
  const KilnBinding *binding = kiln_bindings_find (bindings, self->name, self->index);
  const char *value = binding != NULL ? binding->value : "";
  g_auto (GStrv) parts = g_strsplit (value, ":", 3);

  if (*value != '@' && g_strv_length (parts) > 1 && *parts[1] != '\0')
    kiln_take_string (&self->count, g_strdup (parts[1]));
  else
    kiln_take_string (&self->count,
                      g_strdup (completed != NULL ? completed->global : DEFAULT_COUNT));

  if (self->role == KILN_BINDING_EXPECTATION)
    value = setup->reference != NULL ? _ ("The reference’s") : _ ("Anything");
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->entry),
                                  self->role == KILN_BINDING_BUFFER ? "zeros" : value);
}

static void
row_show (KilnBindingRow *self, guint step, const KilnSetup *completed)
{
  const KilnSetup *setup = kiln_setup_form_get_setup (self->form);
  const KilnSignature *signature = kiln_setup_form_find_signature (self->form, step, NULL);
  gboolean is_named = self->role != KILN_BINDING_ARGUMENT &&
                      kiln_bindings_lookup (setup->buffers, self->name) != NULL;

  self->step = step;
  if (is_named || signature == NULL ||
      !kiln_signature_find (signature, self->name, &self->index, NULL))
    self->index = G_MAXUINT;

  show_parameter (self, !is_named && signature != NULL && self->index == G_MAXUINT);
  show_binding (self, get_bindings (self, setup), self->entry, &self->stored);
  show_default (self, setup, completed);
  if (self->role != KILN_BINDING_EXPECTATION)
    return;

  show_binding (self, setup->tolerances, self->tolerance, &self->stored_tolerance);
  gtk_widget_set_visible (
      GTK_WIDGET (self->tolerance),
      self->stored != NULL || self->stored_tolerance != NULL || setup->reference != NULL ||
          (self->is_editing && gtk_widget_get_focus_child (GTK_WIDGET (self->tolerance)) != NULL));
}

static KilnBindingRow *
find_row (GtkWidget *first, const char *name)
{
  for (GtkWidget *row = first; row != NULL; row = gtk_widget_get_next_sibling (row))
    if (g_str_equal (KILN_BINDING_ROW (row)->name, name))
      return KILN_BINDING_ROW (row);
  return NULL;
}

static GtkWidget *
get_next (GtkBox *box, GtkWidget *previous)
{
  return previous != NULL ? gtk_widget_get_next_sibling (previous)
                          : gtk_widget_get_first_child (GTK_WIDGET (box));
}

void
kiln_binding_rows_show (GtkBox *box,
                        KilnSetupForm *form,
                        KilnBindingRole role,
                        guint step,
                        GPtrArray *names)
{
  gboolean has_steps = kiln_setup_form_get_setup (form)->steps->len > 0;
  g_autoptr (KilnSetup) completed =
      kiln_setup_form_dup_completed (form, role == KILN_BINDING_BUFFER && has_steps ? 0 : step);
  GtkWidget *previous = NULL, *rest;

  for (guint i = 0; i < names->len; i++)
    {
      KilnBindingRow *row = find_row (get_next (box, previous), names->pdata[i]);

      if (row == NULL)
        gtk_box_insert_child_after (box, GTK_WIDGET (row = row_new (form, role, names->pdata[i])),
                                    previous);
      else if (GTK_WIDGET (row) != get_next (box, previous))
        gtk_box_reorder_child_after (box, GTK_WIDGET (row), previous);
      row_show (row, step, completed);
      previous = GTK_WIDGET (row);
    }

  /* A row whose text has just been cleared may be about to get another. */
  while ((rest = get_next (box, previous)) != NULL)
    if (KILN_BINDING_ROW (rest)->is_editing)
      row_show (KILN_BINDING_ROW (previous = rest), step, completed);
    else
      gtk_box_remove (box, rest);
  gtk_widget_set_visible (GTK_WIDGET (box), previous != NULL);
}
