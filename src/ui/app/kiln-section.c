#include "ui/app/kiln-section.h"

#include <adwaita.h>

#include "ui/base/kiln-widgets.h"

struct _KilnSection
{
  GtkBox parent_instance;

  GtkToggleButton *button;
  GtkLabel *title;
  AdwBin *content;
};

enum
{
  PROP_0,
  PROP_TITLE,
  PROP_CHILD,
  PROP_UNFOLDED,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

G_DEFINE_FINAL_TYPE (KilnSection, kiln_section, GTK_TYPE_BOX)

static void
on_toggled (KilnSection *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_UNFOLDED]);
}

static void
kiln_section_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KilnSection *self = KILN_SECTION (object);

  if (id == PROP_TITLE)
    g_value_set_string (value, gtk_label_get_text (self->title));
  else if (id == PROP_CHILD)
    g_value_set_object (value, adw_bin_get_child (self->content));
  else
    g_value_set_boolean (value, gtk_toggle_button_get_active (self->button));
}

static void
kiln_section_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  KilnSection *self = KILN_SECTION (object);

  if (id == PROP_TITLE)
    {
      gtk_label_set_text (self->title, g_value_get_string (value));
      kiln_set_accessible_name (self->button, g_value_get_string (value));
    }
  else if (id == PROP_CHILD)
    adw_bin_set_child (self->content, g_value_get_object (value));
  else
    gtk_toggle_button_set_active (self->button, g_value_get_boolean (value));
}

static void
kiln_section_class_init (KilnSectionClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = kiln_section_get_property;
  object_class->set_property = kiln_section_set_property;

  properties[PROP_TITLE] = g_param_spec_string ("title", NULL, NULL, NULL, flags);
  properties[PROP_CHILD] = g_param_spec_object ("child", NULL, NULL, GTK_TYPE_WIDGET, flags);
  properties[PROP_UNFOLDED] =
      g_param_spec_boolean ("unfolded", NULL, NULL, FALSE, flags | G_PARAM_EXPLICIT_NOTIFY);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  gtk_widget_class_set_template_from_resource (widget_class, "/clkiln/app/kiln-section.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnSection, button);
  gtk_widget_class_bind_template_child (widget_class, KilnSection, title);
  gtk_widget_class_bind_template_child (widget_class, KilnSection, content);
  gtk_widget_class_bind_template_callback (widget_class, on_toggled);
}

static void
kiln_section_init (KilnSection *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
