#include "ui/editor/kiln-editor-page.h"

#include "ui/base/kiln-focus.h"
#include "ui/base/kiln-widgets.h"
#include "ui/editor/kiln-file-notice.h"
#include "ui/editor/kiln-source-view.h"
#include "ui/editor/kiln-stray-notice.h"
#include "ui/editor/kiln-view-setup.h"

struct _KilnEditorPage
{
  AdwBin parent_instance;

  KilnFileNotice *file_notice;
  KilnStrayNotice *notice;
  KilnSourceView *view;
};

G_DEFINE_FINAL_TYPE (KilnEditorPage, kiln_editor_page, ADW_TYPE_BIN)

static void
update_name (KilnEditorPage *self)
{
  GtkTextBuffer *document = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view));

  kiln_set_accessible_name (self->view, kiln_document_get_title (KILN_DOCUMENT (document)));
}

static void
focus_text (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (widget);
}

static gboolean
kiln_editor_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (KILN_EDITOR_PAGE (widget)->view));
}

static void
kiln_editor_page_dispose (GObject *object)
{
  g_clear_pointer (&KILN_EDITOR_PAGE (object)->view, kiln_release_source_view);

  G_OBJECT_CLASS (kiln_editor_page_parent_class)->dispose (object);
}

static void
kiln_editor_page_class_init (KilnEditorPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_editor_page_dispose;
  widget_class->grab_focus = kiln_editor_page_grab_focus;
  widget_class->focus = kiln_focus_children;

  g_type_ensure (KILN_TYPE_FILE_NOTICE);
  g_type_ensure (KILN_TYPE_SOURCE_VIEW);
  g_type_ensure (KILN_TYPE_STRAY_NOTICE);
  gtk_widget_class_set_template_from_resource (widget_class, "/clkiln/editor/kiln-editor-page.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnEditorPage, file_notice);
  gtk_widget_class_bind_template_child (widget_class, KilnEditorPage, notice);
  gtk_widget_class_bind_template_child (widget_class, KilnEditorPage, view);
  gtk_widget_class_install_action (widget_class, "page.focus", NULL, focus_text);
}

static void
kiln_editor_page_init (KilnEditorPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  kiln_view_set_up (GTK_SOURCE_VIEW (self->view));
}

GtkWidget *
kiln_editor_page_new (KilnProgramList *programs,
                      KilnScheduler *scheduler,
                      KilnProblemList *problems,
                      KilnFileMemory *file_memory,
                      KilnDocument *document)
{
  KilnEditorPage *self = g_object_new (KILN_TYPE_EDITOR_PAGE, NULL);

  kiln_source_view_bind (self->view, document, problems);
  kiln_file_notice_bind (self->file_notice, document);
  kiln_stray_notice_bind (self->notice, programs, scheduler, file_memory, document);
  g_signal_connect_object (document, "notify::path", G_CALLBACK (update_name), self,
                           G_CONNECT_SWAPPED);
  update_name (self);
  return GTK_WIDGET (self);
}

GtkTextView *
kiln_editor_page_get_view (KilnEditorPage *self)
{
  return GTK_TEXT_VIEW (self->view);
}
