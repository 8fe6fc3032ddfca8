#include "config.h"

#include "ui/features/assembly/kiln-spill-marks.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "ui/editor/kiln-source-view.h"
#include "workbench/assembly/kiln-spills.h"

#define BAR_WIDTH 3
#define MARGIN 18

struct _KilnSpillMarks
{
  GObject parent_instance;

  KilnFrontEditor *front;
  KilnScheduler *scheduler;
  KilnAsmWatch *watch;
  GSignalGroup *view_signals;
};

G_DEFINE_FINAL_TYPE (KilnSpillMarks, kiln_spill_marks, G_TYPE_OBJECT)

static GdkRGBA
get_color (float alpha)
{
  return adw_style_manager_get_dark (adw_style_manager_get_default ())
             ? (GdkRGBA){ 1, 0.75F, 0.44F, alpha }
             : (GdkRGBA){ 0.66F, 0.31F, 0, alpha };
}

/* The words stand at the right, where the code and its messages leave room. */
static void
paint_words (GtkTextView *view,
             GtkSnapshot *snapshot,
             const GdkRectangle *room,
             const GPtrArray *labels)
{
  g_autofree char *devices = g_strjoinv (", ", (char **) labels->pdata);
  g_autofree char *text = g_strdup_printf (_ ("Spills on %s"), devices);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (view), text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  const GdkRGBA color = get_color (1);
  int width, height, top;

  pango_attr_list_insert (attributes, pango_attr_scale_new (PANGO_SCALE_SMALL));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_get_pixel_size (layout, &width, &height);
  if (width > room->width)
    {
      pango_layout_set_text (layout, _ ("Spills"), -1);
      pango_layout_get_pixel_size (layout, &width, &height);
    }
  if (width > room->width)
    return;

  top = room->y + (room->height - height) / 2;
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (room->x + room->width - width, top));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
}

static void
paint_line (GtkTextView *view, GtkSnapshot *snapshot, guint line, const GPtrArray *labels)
{
  const GdkRGBA tint = get_color (0.1F), bar = get_color (0.8F);
  gboolean is_below;
  g_autofree char *message =
      kiln_source_view_dup_caption (KILN_SOURCE_VIEW (view), line, &is_below);
  GdkRectangle visible, room;
  GtkTextIter end;

  gtk_text_buffer_get_iter_at_line_offset (gtk_text_view_get_buffer (view), &end, (int) line - 1,
                                           G_MAXINT);
  gtk_text_view_get_iter_location (view, &end, &room);
  gtk_text_view_get_visible_rect (view, &visible);
  gtk_snapshot_append_color (snapshot, &tint,
                             &GRAPHENE_RECT_INIT (visible.x, room.y, visible.width, room.height));
  gtk_snapshot_append_color (snapshot, &bar,
                             &GRAPHENE_RECT_INIT (visible.x, room.y, BAR_WIDTH, room.height));

  room.x += MARGIN;
  room.width = visible.x + visible.width - MARGIN - room.x;
  if (message == NULL || is_below)
    paint_words (view, snapshot, &room, labels);
}

static void
on_painting (KilnSpillMarks *self,
             GtkSnapshot *snapshot,
             guint first_line,
             guint last_line,
             GtkTextView *view)
{
  const char *path = kiln_document_get_path (KILN_DOCUMENT (gtk_text_view_get_buffer (view)));
  g_autoptr (GHashTable) lines = kiln_spills_find (self->scheduler, self->watch, path);
  const GPtrArray *labels;

  for (guint line = first_line; line <= last_line; line++)
    if ((labels = g_hash_table_lookup (lines, GUINT_TO_POINTER (line))) != NULL)
      paint_line (view, snapshot, line, labels);
}

static void
redraw (KilnSpillMarks *self)
{
  GtkTextView *view = kiln_front_editor_get_view (self->front);

  if (view != NULL)
    gtk_widget_queue_draw (GTK_WIDGET (view));
}

static void
on_front_changed (KilnSpillMarks *self)
{
  gpointer view = kiln_front_editor_get_view (self->front);

  g_signal_group_set_target (self->view_signals, KILN_IS_SOURCE_VIEW (view) ? view : NULL);
  redraw (self);
}

static void
on_results_changed (KilnSpillMarks *self,
                    guint position,
                    guint removed,
                    guint added,
                    GListModel *results)
{
  for (guint i = position; i < position + added; i++)
    {
      g_autoptr (KilnResult) result = g_list_model_get_item (results, i);

      g_signal_connect_object (kiln_result_get_survey (result), "changed", G_CALLBACK (redraw),
                               self, G_CONNECT_SWAPPED);
    }
  redraw (self);
}

static void
kiln_spill_marks_finalize (GObject *object)
{
  KilnSpillMarks *self = KILN_SPILL_MARKS (object);

  g_object_unref (self->view_signals);
  g_object_unref (self->watch);
  g_object_unref (self->scheduler);
  g_object_unref (self->front);

  G_OBJECT_CLASS (kiln_spill_marks_parent_class)->finalize (object);
}

static void
kiln_spill_marks_class_init (KilnSpillMarksClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_spill_marks_finalize;
}

static void
kiln_spill_marks_init (KilnSpillMarks *self)
{
  g_autoptr (GTypeClass) with_signals = g_type_class_ref (KILN_TYPE_SOURCE_VIEW);

  self->view_signals = g_signal_group_new (KILN_TYPE_SOURCE_VIEW);
  g_signal_group_connect_swapped (self->view_signals, "painting", G_CALLBACK (on_painting), self);
}

KilnSpillMarks *
kiln_spill_marks_new (KilnFrontEditor *front, KilnScheduler *scheduler, KilnAsmWatch *watch)
{
  KilnSpillMarks *self = g_object_new (KILN_TYPE_SPILL_MARKS, NULL);
  GListModel *results = kiln_scheduler_get_results (scheduler);

  self->front = g_object_ref (front);
  self->scheduler = g_object_ref (scheduler);
  self->watch = g_object_ref (watch);
  g_signal_connect_object (front, "notify::view", G_CALLBACK (on_front_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (results, "items-changed", G_CALLBACK (on_results_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (watch, "notify::busy", G_CALLBACK (redraw), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (watch, "notify::wanted", G_CALLBACK (redraw), self, G_CONNECT_SWAPPED);
  on_results_changed (self, 0, 0, g_list_model_get_n_items (results), results);
  on_front_changed (self);
  return self;
}
