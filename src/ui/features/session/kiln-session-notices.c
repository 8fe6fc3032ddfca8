#include "config.h"

#include "ui/features/session/kiln-session-notices.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-notice.h"

struct _KilnSessionNotices
{
  AdwBin parent_instance;

  KilnNotice *complaints;
  KilnNotice *failure;
};

G_DEFINE_FINAL_TYPE (KilnSessionNotices, kiln_session_notices, ADW_TYPE_BIN)

static void
dismiss (KilnNotice *notice)
{
  kiln_notice_set_text (notice, NULL);
}

static void
kiln_session_notices_set_property (GObject *object,
                                   guint id,
                                   const GValue *value,
                                   GParamSpec *pspec)
{
  const char *reason = g_value_get_string (value);
  g_autofree char *text = NULL;

  if (reason != NULL)
    text = g_strdup_printf (
        /* Translators: %s is a sentence that says why. */
        _ ("Drafts cannot be written, so a crash would lose unsaved changes. %s"), reason);
  kiln_notice_set_text (KILN_SESSION_NOTICES (object)->failure, text);
}

static void
kiln_session_notices_class_init (KilnSessionNoticesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->set_property = kiln_session_notices_set_property;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), 1,
      g_param_spec_string ("failure", NULL, NULL, NULL, G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));

  g_type_ensure (KILN_TYPE_NOTICE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/clkiln/features/session/kiln-session-notices.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnSessionNotices, complaints);
  gtk_widget_class_bind_template_child (widget_class, KilnSessionNotices, failure);
  gtk_widget_class_bind_template_callback (widget_class, dismiss);
}

static void
kiln_session_notices_init (KilnSessionNotices *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_session_notices_show_complaints (KilnSessionNotices *self, const char *complaints)
{
  kiln_notice_set_text (self->complaints, complaints);
}
