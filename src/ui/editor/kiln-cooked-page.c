#include "config.h"

#include "ui/editor/kiln-cooked-page.h"

#include <glib/gi18n.h>

#include "ui/base/kiln-focus.h"
#include "ui/base/kiln-highlighting.h"
#include "ui/base/kiln-widgets.h"
#include "ui/documents/kiln-buffer-fill.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/editor/kiln-view-setup.h"
#include "workbench/files/kiln-cancellable.h"

struct _KilnCookedPage
{
  AdwBin parent_instance;

  GtkLabel *summary;
  GtkTextView *view;

  KilnDocumentList *documents;
  KilnScheduler *scheduler;
  KilnOpener *opener;

  KilnCooked *cooked; /* on show, or being filled in */
  guint64 revision;
  GCancellable *filling;
  KilnPlace target;
};

G_DEFINE_FINAL_TYPE (KilnCookedPage, kiln_cooked_page, ADW_TYPE_BIN)

static void
go_to_target (KilnCookedPage *self)
{
  guint line;

  if (self->target.path == NULL || self->cooked == NULL || self->filling != NULL)
    return;

  line = kiln_cooked_find_cooked_line (self->cooked, self->target.path, self->target.line);

  /* The editor shows an empty line after the last one. */
  if (line == 0 && self->target.line > 1)
    line = kiln_cooked_find_cooked_line (self->cooked, self->target.path, self->target.line - 1);
  if (line > 0)
    kiln_cursor_go_to (self->view, (KilnPosition){ line, 1 });
  kiln_place_clear (&self->target);
}

static void
on_filled (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnCookedPage *self = user_data;
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (source);
  g_autofree char *summary = NULL;
  int n_lines;
  guint line;

  if (!kiln_buffer_fill_finish (buffer, result, NULL))
    return;

  g_clear_object (&self->filling);
  line = kiln_cursor_get_position (self->view).line;
  kiln_highlighting_apply (GTK_SOURCE_BUFFER (buffer));
  gtk_text_view_set_buffer (self->view, buffer);
  kiln_cursor_go_to (self->view, (KilnPosition){ line, 1 });
  go_to_target (self);

  n_lines = gtk_text_buffer_get_line_count (buffer) - 1;
  summary =
      g_strdup_printf (*kiln_cooked_get_withheld_paths (self->cooked) == NULL
                           ? ngettext ("Read-only · %d line", "Read-only · %d lines", n_lines)
                           : ngettext ("Read-only · %d line, without private files",
                                       "Read-only · %d lines, without private files", n_lines),
                       n_lines);
  gtk_label_set_text (self->summary, summary);
}

static void
update (KilnCookedPage *self)
{
  KilnScheduler *scheduler = self->scheduler;
  KilnCooked *cooked = kiln_scheduler_get_cooked (scheduler);
  g_autoptr (GtkSourceBuffer) buffer = NULL;

  /* What is on show can be copied. */
  if (cooked != NULL)
    cooked = kiln_cooked_get_shareable (cooked);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || (cooked != NULL && cooked == self->cooked))
    return;

  kiln_cancellable_clear (&self->filling);
  g_set_object (&self->cooked, cooked);
  self->revision = kiln_scheduler_get_revision (scheduler);
  buffer = gtk_source_buffer_new (NULL);

  if (cooked == NULL)
    {
      kiln_highlighting_apply (buffer);
      gtk_text_view_set_buffer (self->view, GTK_TEXT_BUFFER (buffer));
      gtk_label_set_text (self->summary, kiln_scheduler_is_busy (scheduler)
                                             ? _ ("Cooking…")
                                             : _ ("Open a program to see it cooked"));
      return;
    }

  self->filling = g_cancellable_new ();
  gtk_label_set_text (self->summary, _ ("Cooking…"));
  kiln_buffer_fill_async (GTK_TEXT_BUFFER (buffer),
                          kiln_text_decode (kiln_cooked_get_text (cooked), NULL, NULL),
                          self->filling, on_filled, self);
}

static void
on_pressed (KilnCookedPage *self, int n_press, double x, double y, GtkGesture *gesture)
{
  if (n_press != 2)
    return;

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  kiln_cooked_page_go_to_source (self);
}

static gboolean
kiln_cooked_page_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (KILN_COOKED_PAGE (widget)->view));
}

static void
kiln_cooked_page_dispose (GObject *object)
{
  KilnCookedPage *self = KILN_COOKED_PAGE (object);

  kiln_cancellable_clear (&self->filling);
  g_clear_pointer (&self->view, kiln_release_source_view);
  kiln_place_clear (&self->target);
  g_clear_object (&self->cooked);
  g_clear_object (&self->opener);
  g_clear_object (&self->documents);
  g_clear_object (&self->scheduler);

  G_OBJECT_CLASS (kiln_cooked_page_parent_class)->dispose (object);
}

static void
kiln_cooked_page_class_init (KilnCookedPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_cooked_page_dispose;
  widget_class->grab_focus = kiln_cooked_page_grab_focus;
  widget_class->focus = kiln_focus_children;

  g_type_ensure (GTK_SOURCE_TYPE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/clkiln/editor/kiln-cooked-page.ui");
  gtk_widget_class_bind_template_child (widget_class, KilnCookedPage, summary);
  gtk_widget_class_bind_template_child (widget_class, KilnCookedPage, view);
  gtk_widget_class_bind_template_callback (widget_class, on_pressed);
}

static void
kiln_cooked_page_init (KilnCookedPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  kiln_view_set_up (GTK_SOURCE_VIEW (self->view));
}

GtkWidget *
kiln_cooked_page_new (KilnDocumentList *documents, KilnScheduler *scheduler, KilnOpener *opener)
{
  KilnCookedPage *self = g_object_new (KILN_TYPE_COOKED_PAGE, NULL);

  self->documents = g_object_ref (documents);
  self->scheduler = g_object_ref (scheduler);
  self->opener = g_object_ref (opener);
  kiln_highlighting_apply (GTK_SOURCE_BUFFER (gtk_text_view_get_buffer (self->view)));
  g_signal_connect_object (scheduler, "cooked", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
  return GTK_WIDGET (self);
}

GtkTextView *
kiln_cooked_page_get_view (KilnCookedPage *self)
{
  return self->view;
}

void
kiln_cooked_page_go_to (KilnCookedPage *self, const char *path, guint line)
{
  kiln_place_clear (&self->target);
  self->target = (KilnPlace){ g_strdup (path), line };
  update (self);
  go_to_target (self);
}

void
kiln_cooked_page_go_to_source (KilnCookedPage *self)
{
  KilnEditLog *edits =
      kiln_unsaved_texts_get_edit_log (kiln_document_list_get_texts (self->documents));
  KilnPlace place;

  if (self->cooked == NULL || self->filling != NULL)
    return;

  if (kiln_cooked_find_source_line (self->cooked, kiln_cursor_get_position (self->view).line,
                                    &place))
    kiln_opener_show (
        self->opener, place.path,
        kiln_edit_log_follow (edits, self->revision, place.path, (KilnPosition){ place.line, 0 }));
  else
    kiln_show_toast (GTK_WIDGET (self), _ ("This line comes from no source file"));
}
