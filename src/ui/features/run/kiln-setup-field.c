#include "config.h"

#include "ui/features/run/kiln-setup-field.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-widgets.h"

#define FIELD(name) G_STRUCT_OFFSET (KilnSetup, name)

static const struct
{
  const char *key;
  glong offset;
} fields[] = {
  { "global", FIELD (global) },       { "local", FIELD (local) },
  { "offset", FIELD (offset) },       { "rounds", FIELD (rounds) },
  { "loop", FIELD (loop) },           { "swap", FIELD (swap) },
  { "tolerance", FIELD (tolerance) }, { "time-limit", FIELD (time_limit) },
  { "repeat", FIELD (repeat) },       { "reference", FIELD (reference) },
};

struct _KilnSetupField
{
  GtkBox parent_instance;

  GtkLabel *label;
  GtkEditable *entry;
  GtkWidget *file_button;

  glong offset;
  KilnSetupForm *form;
  guint step;
  char *stored; /* what the set-up had at the last look */
  gboolean is_editing;
};

G_DEFINE_FINAL_TYPE (KilnSetupField, kiln_setup_field, GTK_TYPE_BOX)

enum
{
  PROP_KEY = 1,
  PROP_LABEL,
  PROP_PLACEHOLDER,
  N_PROPERTIES
};

void
kiln_choose_setup_file_async (GtkWidget *parent,
                              KilnSetupForm *form,
                              const char *title,
                              GAsyncReadyCallback callback)
{
  kiln_choose_async (parent, KILN_CHOOSE_FILE, title,
                     kiln_program_get_entry (kiln_setup_form_get_program (form)), callback,
                     g_object_ref (parent));
}

char *
kiln_choose_setup_file_finish (GtkWidget *parent, KilnSetupForm *form, GAsyncResult *result)
{
  g_auto (GStrv) paths = kiln_choose_finish (result);
  g_autofree char *path = NULL;
  g_autofree char *relative = NULL;

  if (paths == NULL || gtk_widget_get_root (parent) == NULL ||
      kiln_setup_form_get_setup (form) == NULL)
    return NULL;

  path = kiln_path_normalize (paths[0], NULL);
  relative = kiln_path_relative (path, kiln_setup_form_get_setup (form)->folder);
  if (g_utf8_validate (relative, -1, NULL))
    return g_steal_pointer (&relative);

  kiln_show_toast (parent, _ ("Rename the file first: its name is not UTF-8"));
  return NULL;
}

static guint
read_count (KilnSetupField *self)
{
  const char *text = gtk_editable_get_text (self->entry);
  guint64 count = 0;

  if (*text != '\0' && !g_ascii_string_to_unsigned (text, 10, 1, G_MAXINT, &count, NULL))
    gtk_widget_add_css_class (GTK_WIDGET (self->entry), "error");
  return count;
}

static void
on_changed (KilnSetupField *self)
{
  g_autoptr (KilnSetup) setup = NULL;

  gtk_widget_remove_css_class (GTK_WIDGET (self->entry), "error");
  if (self->is_editing)
    return;

  setup = kiln_setup_copy (kiln_setup_form_get_setup (self->form));
  if (self->offset == FIELD (repeat))
    setup->repeat = read_count (self);
  else
    kiln_setup_set_text (G_STRUCT_MEMBER_P (kiln_setup_get_part (setup, self->step), self->offset),
                         gtk_editable_get_text (self->entry));

  self->is_editing = TRUE;
  kiln_setup_form_edit (self->form, setup);
  self->is_editing = FALSE;
}

static void
on_activated (KilnSetupField *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.run", NULL);
}

static void
on_file_chosen (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (KilnSetupField) self = user_data;
  g_autofree char *path = kiln_choose_setup_file_finish (GTK_WIDGET (self), self->form, result);

  if (path != NULL)
    gtk_editable_set_text (self->entry, path);
}

static void
choose_file (KilnSetupField *self)
{
  kiln_choose_setup_file_async (GTK_WIDGET (self), self->form, gtk_label_get_text (self->label),
                                on_file_chosen);
}

static void
kiln_setup_field_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KilnSetupField *self = KILN_SETUP_FIELD (object);
  const char *text = g_value_get_string (value);

  if (id == PROP_KEY)
    {
      for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
        if (g_str_equal (fields[i].key, text))
          self->offset = fields[i].offset;
      gtk_widget_set_visible (self->file_button, self->offset == FIELD (reference));
    }
  else if (id == PROP_LABEL)
    {
      gtk_label_set_text (self->label, text);
      kiln_set_accessible_name (self->entry, text);
    }
  else
    gtk_entry_set_placeholder_text (GTK_ENTRY (self->entry), text);
}

static void
kiln_setup_field_finalize (GObject *object)
{
  KilnSetupField *self = KILN_SETUP_FIELD (object);

  g_clear_object (&self->form);
  g_free (self->stored);

  G_OBJECT_CLASS (kiln_setup_field_parent_class)->finalize (object);
}

static void
kiln_setup_field_class_init (KilnSetupFieldClass *klass)
{
  static const char *const names[] = { NULL, "key", "label", "placeholder" };
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = kiln_setup_field_set_property;
  object_class->finalize = kiln_setup_field_finalize;
  for (guint id = PROP_KEY; id < N_PROPERTIES; id++)
    g_object_class_install_property (
        object_class, id,
        g_param_spec_string (names[id], NULL, NULL, NULL,
                             G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/run/kiln-setup-field.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnSetupField, label);
  gtk_widget_class_bind_template_child (widget_class, KilnSetupField, entry);
  gtk_widget_class_bind_template_child (widget_class, KilnSetupField, file_button);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, choose_file);
}

static void
kiln_setup_field_init (KilnSetupField *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static char *
dup_stored (KilnSetupField *self)
{
  const KilnSetup *part = kiln_setup_get_part (kiln_setup_form_get_setup (self->form), self->step);

  if (self->offset == FIELD (repeat))
    return part->repeat > 0 ? g_strdup_printf ("%u", part->repeat) : NULL;
  return g_strdup (G_STRUCT_MEMBER (const char *, part, self->offset));
}

/* What the user has typed stays as it is, spaces and all, until something else changes the text. */
void
kiln_setup_field_show (KilnSetupField *self, KilnSetupForm *form, guint step)
{
  g_autofree char *old = g_steal_pointer (&self->stored);

  g_set_object (&self->form, form);
  self->step = step;
  self->stored = dup_stored (self);
  if (self->is_editing || g_strcmp0 (old, self->stored) == 0)
    return;

  self->is_editing = TRUE;
  gtk_editable_set_text (self->entry, self->stored != NULL ? self->stored : "");
  self->is_editing = FALSE;
}
