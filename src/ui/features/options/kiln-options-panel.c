#include "config.h"

#include "ui/features/options/kiln-options-panel.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-widgets.h"
#include "ui/features/options/kiln-option-list.h"
#include "ui/features/options/kiln-sent-options.h"
#include "ui/features/options/kiln-switch-list.h"

struct _KilnOptionsPanel
{
  AdwBin parent_instance;

  GtkDropDown *standard;
  KilnOptionList *defines;
  KilnOptionList *include_paths;
  KilnOptionList *include_files;
  GtkEditable *free_text;
  GtkLabel *free_text_error;
  GtkCheckButton *verbatim;
  KilnSwitchList *switches;
  KilnSentOptions *sent;

  KilnProgramList *programs;
  KilnDeviceSelection *devices;
  KilnOptionForm *form;
  GStrv standards; /* the drop-down's items, after the default */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (KilnOptionsPanel, kiln_options_panel, ADW_TYPE_BIN)

static void
on_standard_selected (KilnOptionsPanel *self)
{
  guint selected = gtk_drop_down_get_selected (self->standard);

  if (!self->updating && self->form != NULL && selected != GTK_INVALID_LIST_POSITION)
    kiln_option_form_set_standard (self->form, selected > 0 ? self->standards[selected - 1] : NULL);
}

static void
on_free_text_changed (KilnOptionsPanel *self)
{
  if (!self->updating && self->form != NULL)
    kiln_option_form_set_free_text (self->form, gtk_editable_get_text (self->free_text),
                                    gtk_check_button_get_active (self->verbatim));
}

/* A version that no chosen device reports is still listed while it is the one in use. */
static void
list_standards (KilnOptionsPanel *self)
{
  g_auto (GStrv) reported = kiln_device_selection_dup_standards (self->devices);
  const char *current = kiln_option_form_get_standard (self->form);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GtkStringList) model = gtk_string_list_new (NULL);
  guint selected = 0;

  g_strv_builder_addv (builder, (const char **) reported);
  if (current != NULL && !g_strv_contains ((const char *const *) reported, current))
    g_strv_builder_add (builder, current);
  g_strfreev (self->standards);
  self->standards = g_strv_builder_end (builder);

  gtk_string_list_append (model, _ ("Default"));
  for (guint i = 0; self->standards[i] != NULL; i++)
    {
      gtk_string_list_append (model, self->standards[i]);
      if (g_strcmp0 (self->standards[i], current) == 0)
        selected = i + 1;
    }

  self->updating = TRUE;
  gtk_drop_down_set_model (self->standard, G_LIST_MODEL (model));
  gtk_drop_down_set_selected (self->standard, selected);
  self->updating = FALSE;
}

static void
set_form (KilnOptionsPanel *self, KilnOptionForm *form)
{
  if (!g_set_object (&self->form, form))
    return;

  kiln_option_list_set_form (self->defines, form, KILN_OPTION_DEFINE);
  kiln_option_list_set_form (self->include_paths, form, KILN_OPTION_INCLUDE_PATH);
  kiln_option_list_set_form (self->include_files, form, KILN_OPTION_INCLUDE_FILE);
  if (form == NULL)
    return;

  self->updating = TRUE;
  gtk_editable_set_text (self->free_text, kiln_option_form_get_free_text (form));
  gtk_check_button_set_active (self->verbatim, kiln_option_form_get_verbatim (form));
  self->updating = FALSE;
  list_standards (self);
}

static void
update (KilnOptionsPanel *self)
{
  KilnProgram *program = kiln_program_list_get_active (self->programs);
  GPtrArray *devices = kiln_device_selection_get_devices (self->devices);
  g_autoptr (KilnOptions) options = NULL;

  set_form (self, program != NULL ? kiln_program_get_form (program) : NULL);
  if (program == NULL)
    return;

  options = kiln_program_dup_options (program);
  kiln_entry_show_error (GTK_WIDGET (self->free_text), self->free_text_error,
                         kiln_option_form_get_free_text_error (self->form));
  kiln_switch_list_update (self->switches, self->form, devices);
  kiln_sent_options_update (self->sent, options, devices);
}

static void
on_devices_changed (KilnOptionsPanel *self)
{
  update (self);
  if (self->form != NULL)
    list_standards (self);
}

static void
kiln_options_panel_dispose (GObject *object)
{
  KilnOptionsPanel *self = KILN_OPTIONS_PANEL (object);

  g_clear_object (&self->form);
  g_clear_object (&self->programs);
  g_clear_object (&self->devices);
  g_clear_pointer (&self->standards, g_strfreev);

  G_OBJECT_CLASS (kiln_options_panel_parent_class)->dispose (object);
}

static void
kiln_options_panel_class_init (KilnOptionsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_options_panel_dispose;

  g_type_ensure (KILN_TYPE_OPTION_LIST);
  g_type_ensure (KILN_TYPE_SENT_OPTIONS);
  g_type_ensure (KILN_TYPE_SWITCH_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/options/kiln-options-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnOptionsPanel, standard);
  gtk_widget_class_bind_template_child (widget_class, KilnOptionsPanel, defines);
  gtk_widget_class_bind_template_child (widget_class, KilnOptionsPanel, include_paths);
  gtk_widget_class_bind_template_child (widget_class, KilnOptionsPanel, include_files);
  gtk_widget_class_bind_template_child (widget_class, KilnOptionsPanel, free_text);
  gtk_widget_class_bind_template_child (widget_class, KilnOptionsPanel, free_text_error);
  gtk_widget_class_bind_template_child (widget_class, KilnOptionsPanel, verbatim);
  gtk_widget_class_bind_template_child (widget_class, KilnOptionsPanel, switches);
  gtk_widget_class_bind_template_child (widget_class, KilnOptionsPanel, sent);
  gtk_widget_class_bind_template_callback (widget_class, on_standard_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_free_text_changed);
}

static void
kiln_options_panel_init (KilnOptionsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  kiln_name_inner_buttons (self->standard, _ ("Language Version"));
}

void
kiln_options_panel_bind (KilnOptionsPanel *self,
                         KilnProgramList *programs,
                         KilnDeviceSelection *devices)
{
  self->programs = g_object_ref (programs);
  self->devices = g_object_ref (devices);
  g_signal_connect_object (programs, "active-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (devices, "notify::devices", G_CALLBACK (on_devices_changed), self,
                           G_CONNECT_SWAPPED);
  update (self);
}
