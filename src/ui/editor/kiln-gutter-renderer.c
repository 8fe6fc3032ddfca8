#include "ui/editor/kiln-gutter-renderer.h"

#include "ui/editor/kiln-mark-style.h"

#define SIGN_SIZE 12

struct _KilnGutterRenderer
{
  GtkSourceGutterRenderer parent_instance;

  KilnProblemList *problems;
};

G_DEFINE_FINAL_TYPE (KilnGutterRenderer, kiln_gutter_renderer, GTK_SOURCE_TYPE_GUTTER_RENDERER)

/* The shape tells the severity too, for those who cannot tell the colours apart. */
static void
draw_sign (cairo_t *cr, const KilnMark *mark)
{
  GdkRGBA color = kiln_mark_get_color (mark);

  gdk_cairo_set_source_rgba (cr, &color);
  cairo_set_line_width (cr, 1.5);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  if (kiln_problem_get_severity (mark->problem) == KILN_SEVERITY_WARNING)
    {
      cairo_move_to (cr, SIGN_SIZE / 2.0, 1.5);
      cairo_line_to (cr, SIGN_SIZE - 1, SIGN_SIZE - 1.5);
      cairo_line_to (cr, 1, SIGN_SIZE - 1.5);
      cairo_close_path (cr);
    }
  else
    cairo_arc (cr, SIGN_SIZE / 2.0, SIGN_SIZE / 2.0, SIGN_SIZE / 2.0 - 1.5, 0, 2 * G_PI);

  if (!mark->on_include)
    cairo_fill_preserve (cr);
  cairo_stroke (cr);
}

static void
kiln_gutter_renderer_snapshot_line (GtkSourceGutterRenderer *renderer,
                                    GtkSnapshot *snapshot,
                                    GtkSourceGutterLines *lines,
                                    guint line)
{
  KilnGutterRenderer *self = KILN_GUTTER_RENDERER (renderer);
  GtkTextView *view = gtk_source_gutter_lines_get_view (lines);
  KilnDocument *document = KILN_DOCUMENT (gtk_source_gutter_lines_get_buffer (lines));
  guint n_marks;
  const KilnMark *marks = kiln_problem_list_get_marks (
      self->problems, kiln_document_get_path (document), line + 1, line + 1, &n_marks);
  GdkRectangle text, visible;
  GtkTextIter iter;
  cairo_t *cr;
  int x, y;

  if (n_marks == 0)
    return;

  gtk_source_gutter_lines_get_iter_at_line (lines, &iter, line);
  gtk_text_view_get_iter_location (view, &iter, &text);
  gtk_text_view_get_visible_rect (view, &visible);
  x = (gtk_widget_get_width (GTK_WIDGET (self)) - SIGN_SIZE) / 2;
  y = text.y - visible.y + (text.height - SIGN_SIZE) / 2;

  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (x, y, SIGN_SIZE, SIGN_SIZE));
  cairo_translate (cr, x, y);
  draw_sign (cr, kiln_marks_get_worst (marks, n_marks));
  cairo_destroy (cr);
}

static void
kiln_gutter_renderer_finalize (GObject *object)
{
  g_object_unref (KILN_GUTTER_RENDERER (object)->problems);

  G_OBJECT_CLASS (kiln_gutter_renderer_parent_class)->finalize (object);
}

static void
kiln_gutter_renderer_class_init (KilnGutterRendererClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_gutter_renderer_finalize;
  GTK_SOURCE_GUTTER_RENDERER_CLASS (klass)->snapshot_line = kiln_gutter_renderer_snapshot_line;
}

static void
kiln_gutter_renderer_init (KilnGutterRenderer *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), SIGN_SIZE + 8, -1);
}

GtkSourceGutterRenderer *
kiln_gutter_renderer_new (KilnProblemList *problems)
{
  KilnGutterRenderer *self = g_object_new (KILN_TYPE_GUTTER_RENDERER, NULL);

  self->problems = g_object_ref (problems);
  g_signal_connect_object (problems, "changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
  return GTK_SOURCE_GUTTER_RENDERER (self);
}
