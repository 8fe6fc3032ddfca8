#include "config.h"

#include "ui/features/run/kiln-launch-fields.h"

#include <glib/gi18n.h>

#include "ui/features/run/kiln-binding-row.h"
#include "ui/features/run/kiln-setup-field.h"

struct _KilnLaunchFields
{
  GtkBox parent_instance;

  KilnSetupField *global;
  KilnSetupField *local;
  KilnSetupField *offset;
  GtkWidget *heading;
  GtkBox *arguments;
};

G_DEFINE_FINAL_TYPE (KilnLaunchFields, kiln_launch_fields, GTK_TYPE_BOX)

static void
kiln_launch_fields_class_init (KilnLaunchFieldsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (KILN_TYPE_SETUP_FIELD);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/run/kiln-launch-fields.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnLaunchFields, global);
  gtk_widget_class_bind_template_child (widget_class, KilnLaunchFields, local);
  gtk_widget_class_bind_template_child (widget_class, KilnLaunchFields, offset);
  gtk_widget_class_bind_template_child (widget_class, KilnLaunchFields, heading);
  gtk_widget_class_bind_template_child (widget_class, KilnLaunchFields, arguments);
}

static void
kiln_launch_fields_init (KilnLaunchFields *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
show_field (KilnSetupField *field, KilnSetupForm *form, guint step, const char *fallback)
{
  kiln_setup_field_show (field, form, step);
  g_object_set (field, "placeholder", fallback != NULL ? fallback : _ ("Automatic"), NULL);
}

void
kiln_launch_fields_show (KilnLaunchFields *self, KilnSetupForm *form, guint step)
{
  const KilnSetup *setup = kiln_setup_form_get_setup (form);
  g_autoptr (KilnSetup) completed = kiln_setup_form_dup_completed (form, step);
  g_autoptr (GPtrArray) names = kiln_setup_form_list_arguments (form, step);
  const KilnSetup *defaults = completed != NULL ? completed : setup;

  show_field (self->global, form, step, defaults->global);
  show_field (self->local, form, step, defaults->local);
  show_field (self->offset, form, step, defaults->offset != NULL ? defaults->offset : "0");
  kiln_binding_rows_show (self->arguments, form, KILN_BINDING_ARGUMENT, step, names);

  /* The run's own offset is with the settings that few people need. */
  gtk_widget_set_visible (GTK_WIDGET (self->offset), step != KILN_WHOLE_RUN);
  gtk_widget_set_visible (self->heading, setup->steps->len == 0 && names->len > 0);
}
