#include "config.h"

#include "ui/editor/kiln-file-notice.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-dialogs.h"
#include "ui/base/kiln-notice.h"

struct _KilnFileNotice
{
  AdwBin parent_instance;

  KilnNotice *changed;
  KilnNotice *deleted;

  KilnDocument *document;
};

G_DEFINE_FINAL_TYPE (KilnFileNotice, kiln_file_notice, ADW_TYPE_BIN)

static void
update (KilnFileNotice *self)
{
  KilnFileState state = kiln_document_get_file_state (self->document);

  kiln_notice_set_text (self->changed, state == KILN_FILE_CHANGED
                                           ? _ ("Another program has changed this file.")
                                           : NULL);
  kiln_notice_set_text (self->deleted, state == KILN_FILE_DELETED
                                           ? _ ("This file has been deleted or moved.")
                                           : NULL);
}

static void
on_reloaded (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) self = user_data;
  g_autoptr (GError) error = NULL;

  if (!kiln_document_reload_finish (KILN_DOCUMENT (source), result, &error) &&
      gtk_widget_get_root (self) != NULL)
    kiln_show_error (self, _ ("Could Not Reload"), error->message);
}

static void
on_reload_clicked (KilnFileNotice *self)
{
  kiln_document_reload_async (self->document, on_reloaded, g_object_ref (self));
  gtk_widget_activate_action (GTK_WIDGET (self), "page.focus", NULL);
}

static void
on_keep_clicked (KilnFileNotice *self)
{
  kiln_document_keep_text (self->document);
  gtk_widget_activate_action (GTK_WIDGET (self), "page.focus", NULL);
}

static void
kiln_file_notice_dispose (GObject *object)
{
  g_clear_object (&KILN_FILE_NOTICE (object)->document);

  G_OBJECT_CLASS (kiln_file_notice_parent_class)->dispose (object);
}

static void
kiln_file_notice_class_init (KilnFileNoticeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_file_notice_dispose;

  g_type_ensure (KILN_TYPE_NOTICE);
  gtk_widget_class_set_template_from_resource (widget_class, "/clkiln/editor/kiln-file-notice.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnFileNotice, changed);
  gtk_widget_class_bind_template_child (widget_class, KilnFileNotice, deleted);
  gtk_widget_class_bind_template_callback (widget_class, on_reload_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_keep_clicked);
}

static void
kiln_file_notice_init (KilnFileNotice *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
kiln_file_notice_bind (KilnFileNotice *self, KilnDocument *document)
{
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "file-state-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
}
