#include "config.h"

#include "ui/features/tune/kiln-sweep-form.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-focus.h"
#include "ui/base/kiln-widgets.h"
#include "ui/features/run/kiln-controls.h"

struct _KilnSweepForm
{
  AdwBin parent_instance;

  GtkWidget *absence;
  GtkWidget *fields;
  GtkLabel *title;
  GtkWidget *values_view;
  GtkTextBuffer *values;
  GtkLabel *values_error;
  GtkEditable *condition;
  GtkEditable *budget;
  GtkWidget *device_field;
  GtkDropDown *device;

  KilnTuning *tuning;
  KilnSetupForm *form;
  char *shown; /* This spells the set-up's sweep as it was at the last look. */
  gboolean is_editing;
  gboolean is_ready;
};

G_DEFINE_FINAL_TYPE (KilnSweepForm, kiln_sweep_form, ADW_TYPE_BIN)

enum
{
  PROP_READY = 1,
  N_PROPERTIES
};

static GParamSpec *properties[N_PROPERTIES];

static void
show_error (KilnSweepForm *self, const GError *error)
{
  const KilnSetup *setup = kiln_setup_form_get_setup (self->form);
  gboolean is_ready = error == NULL && setup != NULL && setup->tries->len > 0;

  kiln_label_show_text (self->values_error, error != NULL ? error->message : NULL);
  if (is_ready == self->is_ready)
    return;
  self->is_ready = is_ready;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_READY]);
}

static gboolean
read_values (KilnSweepForm *self, KilnSetup *setup, GError **error)
{
  g_autoptr (KilnMacroSpace) space = NULL;
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  g_object_get (self->values, "text", &text, NULL);
  lines = g_strsplit (text, "\n", -1);
  for (char **line = lines; *line != NULL; line++)
    if (*g_strstrip (*line) != '\0' && !kiln_setup_add_try (setup, *line, error))
      return FALSE;
  return setup->tries->len == 0 || (space = kiln_macro_space_new (setup, error)) != NULL;
}

static void
on_edited (KilnSweepForm *self)
{
  g_autoptr (KilnSetup) setup = NULL;
  g_autoptr (GError) error = NULL;

  if (self->is_editing || kiln_setup_form_get_setup (self->form) == NULL)
    return;

  setup = kiln_setup_copy (kiln_setup_form_get_setup (self->form));
  kiln_setup_forget_sweep (setup);
  kiln_setup_set_text (&setup->where, gtk_editable_get_text (self->condition));
  kiln_setup_set_text (&setup->tune_time, gtk_editable_get_text (self->budget));
  self->is_editing = TRUE;
  if (read_values (self, setup, &error))
    kiln_tuning_edit_sweep (self->tuning, setup, &error);
  self->is_editing = FALSE;
  show_error (self, error);
}

static char *
spell_values (const KilnSetup *setup)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < setup->tries->len; i++)
    {
      const KilnBinding *binding = setup->tries->pdata[i];

      g_string_append_printf (text, "%s%s=%s", i > 0 ? "\n" : "", binding->name, binding->value);
    }
  return g_string_free (text, FALSE);
}

/* What the user has typed stays as it is, until something else changes the sweep. */
static void
show_sweep (KilnSweepForm *self, const KilnSetup *setup)
{
  const char *condition = setup->where != NULL ? setup->where : "";
  const char *budget = setup->tune_time != NULL ? setup->tune_time : "";
  g_autofree char *old = g_steal_pointer (&self->shown);
  g_autofree char *values = spell_values (setup);

  self->shown = g_strjoin ("\n", values, condition, budget, setup->name, NULL);
  if (self->is_editing || g_strcmp0 (old, self->shown) == 0)
    return;

  self->is_editing = TRUE;
  gtk_text_buffer_set_text (self->values, values, -1);
  gtk_editable_set_text (self->condition, condition);
  gtk_editable_set_text (self->budget, budget);
  self->is_editing = FALSE;
  show_error (self, NULL);
}

static void
on_setup_changed (KilnSweepForm *self)
{
  const KilnSetup *setup = kiln_setup_form_get_setup (self->form);
  g_autofree char *title = NULL;

  gtk_widget_set_visible (self->absence, setup == NULL);
  gtk_widget_set_visible (self->fields, setup != NULL);
  if (setup == NULL)
    {
      g_clear_pointer (&self->shown, g_free);
      show_error (self, NULL);
      return;
    }

  /* Translators: the name of a set-up */
  title = g_strdup_printf (_ ("Values to Try in “%s”"), setup->name);
  gtk_label_set_text (self->title, title);
  show_sweep (self, setup);
}

static GPtrArray *
get_devices (KilnSweepForm *self)
{
  return kiln_device_selection_get_runners (kiln_tuning_get_devices (self->tuning));
}

static void
on_device_chosen (KilnSweepForm *self)
{
  guint index = gtk_drop_down_get_selected (self->device);

  if (index < get_devices (self)->len)
    kiln_tuning_set_device (self->tuning, get_devices (self)->pdata[index]);
}

static void
show_devices (KilnSweepForm *self)
{
  KilnDevice *device = kiln_tuning_get_device (self->tuning);
  GPtrArray *devices = get_devices (self);
  g_autofree const char **labels = g_new0 (const char *, devices->len + 1);

  for (guint i = 0; i < devices->len; i++)
    labels[i] = kiln_device_get_label (devices->pdata[i]);
  g_signal_handlers_block_by_func (self->device, on_device_chosen, self);
  kiln_drop_down_show_choice (self->device, labels,
                              device != NULL ? kiln_device_get_label (device) : NULL);
  g_signal_handlers_unblock_by_func (self->device, on_device_chosen, self);
  gtk_widget_set_visible (self->device_field, devices->len > 1);
}

static gboolean
kiln_sweep_form_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (KILN_SWEEP_FORM (widget)->values_view);
}

static void
on_activated (KilnSweepForm *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "tune.start", NULL);
}

static void
kiln_sweep_form_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, KILN_SWEEP_FORM (object)->is_ready);
}

static void
kiln_sweep_form_finalize (GObject *object)
{
  KilnSweepForm *self = KILN_SWEEP_FORM (object);

  g_clear_object (&self->tuning);
  g_free (self->shown);

  G_OBJECT_CLASS (kiln_sweep_form_parent_class)->finalize (object);
}

static void
kiln_sweep_form_class_init (KilnSweepFormClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = kiln_sweep_form_get_property;
  object_class->finalize = kiln_sweep_form_finalize;
  widget_class->grab_focus = kiln_sweep_form_grab_focus;
  widget_class->focus = kiln_focus_children;
  properties[PROP_READY] =
      g_param_spec_boolean ("ready", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPERTIES, properties);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/tune/kiln-sweep-form.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnSweepForm, absence);
  gtk_widget_class_bind_template_child (widget_class, KilnSweepForm, fields);
  gtk_widget_class_bind_template_child (widget_class, KilnSweepForm, title);
  gtk_widget_class_bind_template_child (widget_class, KilnSweepForm, values_view);
  gtk_widget_class_bind_template_child (widget_class, KilnSweepForm, values);
  gtk_widget_class_bind_template_child (widget_class, KilnSweepForm, values_error);
  gtk_widget_class_bind_template_child (widget_class, KilnSweepForm, condition);
  gtk_widget_class_bind_template_child (widget_class, KilnSweepForm, budget);
  gtk_widget_class_bind_template_child (widget_class, KilnSweepForm, device_field);
  gtk_widget_class_bind_template_child (widget_class, KilnSweepForm, device);
  gtk_widget_class_bind_template_callback (widget_class, on_edited);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_device_chosen);
}

static void
kiln_sweep_form_init (KilnSweepForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  kiln_name_inner_buttons (self->device, _ ("Device"));
}

void
kiln_sweep_form_bind (KilnSweepForm *self, KilnTuning *tuning)
{
  self->tuning = g_object_ref (tuning);
  self->form = kiln_tuning_get_form (tuning);
  g_object_bind_property (tuning, "busy", self->fields, "sensitive",
                          G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);
  kiln_widget_follow (self, self->form, "changed", G_CALLBACK (on_setup_changed));
  kiln_widget_follow (self, kiln_tuning_get_devices (tuning), "notify::runners",
                      G_CALLBACK (show_devices));
  kiln_widget_follow (self, tuning, "notify::device", G_CALLBACK (show_devices));
}

gboolean
kiln_sweep_form_is_ready (KilnSweepForm *self)
{
  return self->is_ready;
}
