#include "ui/base/kiln-notice.h"

struct _KilnNotice
{
  AdwBin parent_instance;

  GtkBox *box;
  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE (KilnNotice, kiln_notice, ADW_TYPE_BIN)

enum
{
  PROP_CONTROL = 1,
  N_PROPS
};

static void
kiln_notice_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  switch (id)
    {
    case PROP_CONTROL:
      gtk_box_append (KILN_NOTICE (object)->box, g_value_get_object (value));
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
kiln_notice_class_init (KilnNoticeClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = kiln_notice_set_property;
  g_object_class_install_property (object_class, PROP_CONTROL,
                                   g_param_spec_object ("control", NULL, NULL, GTK_TYPE_WIDGET,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));

  gtk_widget_class_set_template_from_resource (widget_class, "/clkiln/base/kiln-notice.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnNotice, box);
  gtk_widget_class_bind_template_child (widget_class, KilnNotice, label);
}

static void
kiln_notice_init (KilnNotice *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_notice_set_text (KilnNotice *self, const char *text)
{
  gtk_label_set_text (self->label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (self), text != NULL);
}
