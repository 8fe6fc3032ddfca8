#include "ui/editor/kiln-source-view.h"

#include "ui/base/kiln-highlighting.h"
#include "ui/editor/kiln-cursor.h"
#include "ui/editor/kiln-gutter-renderer.h"
#include "ui/editor/kiln-literal-painter.h"
#include "ui/editor/kiln-mark-style.h"
#include "workbench/lessons/kiln-lesson-text.h"

#define GAP 24
#define PADDING 6
#define MAX_BANDS 200
#define MAX_WAVES_PER_LINE 50

struct _KilnSourceView
{
  GtkSourceView parent_instance;

  KilnDocument *document;
  KilnProblemList *problems;
  KilnLiteralPainter *painter;
  GtkTextTag *band;
  guint bands_source;
  int width;
  int height;
};

G_DEFINE_FINAL_TYPE (KilnSourceView, kiln_source_view, GTK_SOURCE_TYPE_VIEW)

static guint painting_signal;

static GtkTextBuffer *
get_buffer (KilnSourceView *self)
{
  return GTK_TEXT_BUFFER (self->document);
}

static const KilnMark *
get_marks (KilnSourceView *self, guint first_line, guint last_line, guint *n_marks)
{
  return kiln_problem_list_get_marks (self->problems, kiln_document_get_path (self->document),
                                      first_line, last_line, n_marks);
}

static PangoLayout *
create_caption (KilnSourceView *self, const char *text)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_scale_new (0.9));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  return layout;
}

static void
get_line_bounds (KilnSourceView *self, guint line, GtkTextIter *start, GtkTextIter *end)
{
  kiln_position_to_iter ((KilnPosition){ line, 1 }, get_buffer (self), start);
  *end = *start;
  if (!gtk_text_iter_ends_line (end))
    gtk_text_iter_forward_to_line_end (end);
}

/* The font is monospaced, which spares laying out lines that are not in view. */
static GHashTable *
find_crowded_lines (KilnSourceView *self)
{
  g_autoptr (PangoLayout) code = gtk_widget_create_pango_layout (GTK_WIDGET (self), "0");
  g_autoptr (PangoLayout) caption = create_caption (self, "0");
  GHashTable *lines = g_hash_table_new (NULL, NULL);
  guint n_marks, count;
  const KilnMark *marks = get_marks (self, 1, G_MAXUINT, &n_marks);
  int code_width, caption_width;
  GdkRectangle visible;

  pango_layout_get_pixel_size (code, &code_width, NULL);
  pango_layout_get_pixel_size (caption, &caption_width, NULL);
  gtk_text_view_get_visible_rect (GTK_TEXT_VIEW (self), &visible);

  for (guint i = 0, n_lines = 0; i < n_marks && n_lines < MAX_BANDS; i += count, n_lines++)
    {
      g_autofree char *text = NULL;
      GtkTextIter start, end;
      gint64 needed;

      count = kiln_marks_count_on_line (&marks[i], n_marks - i);
      text = kiln_marks_dup_caption (&marks[i], count);
      get_line_bounds (self, marks[i].position.line, &start, &end);
      needed =
          (gint64) gtk_source_view_get_visual_column (GTK_SOURCE_VIEW (self), &end) * code_width +
          g_utf8_strlen (text, -1) * caption_width + GAP + 5 * PADDING;
      if (needed > visible.width)
        g_hash_table_add (lines, GINT_TO_POINTER (gtk_text_iter_get_line (&start)));
    }
  return lines;
}

/* Touches only the lines that change: removing the tag everywhere would lay out the whole text. */
static gboolean
update_bands (gpointer user_data)
{
  KilnSourceView *self = user_data;
  g_autoptr (GHashTable) wanted = find_crowded_lines (self);
  g_autoptr (PangoLayout) caption = create_caption (self, "0");
  GtkTextIter start, end;
  GHashTableIter iter;
  gpointer line;
  int height, old_height;

  self->bands_source = 0;
  pango_layout_get_pixel_size (caption, NULL, &height);
  g_object_get (self->band, "pixels-below-lines", &old_height, NULL);
  if (old_height != height + PADDING)
    g_object_set (self->band, "pixels-below-lines", height + PADDING, NULL);

  gtk_text_buffer_get_start_iter (get_buffer (self), &start);
  while (gtk_text_iter_starts_tag (&start, self->band) ||
         gtk_text_iter_forward_to_tag_toggle (&start, self->band))
    {
      end = start;
      gtk_text_iter_forward_to_tag_toggle (&end, self->band);
      if (!gtk_text_iter_starts_line (&start) ||
          gtk_text_iter_get_offset (&end) != gtk_text_iter_get_offset (&start) + 1 ||
          !g_hash_table_remove (wanted, GINT_TO_POINTER (gtk_text_iter_get_line (&start))))
        gtk_text_buffer_remove_tag (get_buffer (self), self->band, &start, &end);
      start = end;
    }

  g_hash_table_iter_init (&iter, wanted);
  while (g_hash_table_iter_next (&iter, &line, NULL))
    {
      gtk_text_buffer_get_iter_at_line (get_buffer (self), &start, GPOINTER_TO_INT (line));
      end = start;
      gtk_text_iter_forward_char (&end);
      gtk_text_buffer_apply_tag (get_buffer (self), self->band, &start, &end);
    }
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return G_SOURCE_REMOVE;
}

static void
queue_bands (KilnSourceView *self)
{
  if (self->bands_source == 0 && self->width > 0)
    self->bands_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, update_bands, self, NULL);
}

static void
paint_wave (KilnSourceView *self,
            GtkSnapshot *snapshot,
            const KilnMark *mark,
            const GdkRectangle *visible)
{
  GdkRGBA color = kiln_mark_get_color (mark);
  GtkTextIter start, end;
  GdkRectangle from, to;
  int left, right, top;
  cairo_t *cr;

  kiln_mark_get_range (mark, get_buffer (self), &start, &end);
  gtk_text_view_get_iter_location (GTK_TEXT_VIEW (self), &start, &from);
  gtk_text_view_get_iter_location (GTK_TEXT_VIEW (self), &end, &to);
  left = MAX (from.x, visible->x);
  right = MIN (MAX (to.x, from.x + 8), visible->x + visible->width);
  top = from.y + from.height - 3;
  if (left >= right)
    return;

  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (left, top, right - left, 4));
  gdk_cairo_set_source_rgba (cr, &color);
  cairo_set_line_width (cr, 1.2);
  for (int x = left; x < right + 3; x += 3)
    cairo_line_to (cr, x, top + ((x - left) % 2 == 0 ? 3.3 : 0.7));
  cairo_stroke (cr);
  cairo_destroy (cr);
}

static void
paint_label (GtkSnapshot *snapshot,
             PangoLayout *layout,
             GdkRGBA color,
             const graphene_rect_t *bounds)
{
  GdkRGBA background = { color.red, color.green, color.blue, 0.12F };
  GskRoundedRect shape;

  gsk_rounded_rect_init_from_rect (&shape, bounds, 4);
  gtk_snapshot_push_rounded_clip (snapshot, &shape);
  gtk_snapshot_append_color (snapshot, &background, bounds);
  gtk_snapshot_pop (snapshot);

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot,
                          &GRAPHENE_POINT_INIT (bounds->origin.x + PADDING, bounds->origin.y + 1));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
}

static void
paint_fitted_label (GtkSnapshot *snapshot,
                    PangoLayout *layout,
                    GdkRGBA color,
                    int x,
                    int y,
                    int right)
{
  int width, height;

  if (right - x < GAP)
    return;
  pango_layout_set_width (layout, (right - x) * PANGO_SCALE);
  pango_layout_get_pixel_size (layout, &width, &height);
  paint_label (snapshot, layout, color,
               &GRAPHENE_RECT_INIT (x, y, width + 2 * PADDING, height + 2));
}

static void
paint_caption (KilnSourceView *self,
               GtkSnapshot *snapshot,
               const KilnMark *worst,
               const GdkRectangle *visible)
{
  gboolean below;
  g_autofree char *text = kiln_source_view_dup_caption (self, worst->position.line, &below);
  g_autoptr (PangoLayout) layout = create_caption (self, text);
  int right = visible->x + visible->width - 3 * PADDING;
  GtkTextIter start, end;
  GdkRectangle anchor;
  int x, y, width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  if (below)
    {
      kiln_mark_get_range (worst, get_buffer (self), &start, &end);
      gtk_text_view_get_iter_location (GTK_TEXT_VIEW (self), &start, &anchor);
      x = MAX (MIN (anchor.x - PADDING, right - width - PADDING), visible->x + PADDING);
      y = anchor.y + anchor.height + 2;
    }
  else
    {
      get_line_bounds (self, worst->position.line, &start, &end);
      gtk_text_view_get_iter_location (GTK_TEXT_VIEW (self), &end, &anchor);
      x = anchor.x + GAP;
      y = anchor.y + (anchor.height - height - 2) / 2;
    }

  paint_fitted_label (snapshot, layout, kiln_mark_get_color (worst), x, y, right);
}

void
kiln_source_view_paint_note (KilnSourceView *self,
                             GtkSnapshot *snapshot,
                             guint line,
                             const char *text,
                             GdkRGBA color)
{
  gboolean below;
  g_autofree char *message = kiln_source_view_dup_caption (self, line, &below);
  g_autoptr (PangoLayout) layout = create_caption (self, below || message == NULL ? "" : message);
  GdkRectangle anchor, visible;
  GtkTextIter start, end;
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  pango_layout_set_text (layout, text, -1);
  get_line_bounds (self, line, &start, &end);
  gtk_text_view_get_iter_location (GTK_TEXT_VIEW (self), &end, &anchor);
  gtk_text_view_get_visible_rect (GTK_TEXT_VIEW (self), &visible);
  paint_fitted_label (
      snapshot, layout, color, anchor.x + (width > 0 ? GAP + width + 3 * PADDING : 2 * PADDING),
      anchor.y + (anchor.height - height - 2) / 2, visible.x + visible.width - 3 * PADDING);
}

static guint
get_line_at_y (KilnSourceView *self, int y)
{
  GtkTextIter iter;

  gtk_text_view_get_line_at_y (GTK_TEXT_VIEW (self), &iter, y, NULL);
  return gtk_text_iter_get_line (&iter) + 1;
}

static void
kiln_source_view_snapshot_layer (GtkTextView *view, GtkTextViewLayer layer, GtkSnapshot *snapshot)
{
  KilnSourceView *self = KILN_SOURCE_VIEW (view);
  const KilnMark *marks;
  GdkRectangle visible;
  guint first_line, last_line, n_marks, count;

  GTK_TEXT_VIEW_CLASS (kiln_source_view_parent_class)->snapshot_layer (view, layer, snapshot);
  if (self->problems == NULL)
    return;

  gtk_text_view_get_visible_rect (view, &visible);
  first_line = get_line_at_y (self, visible.y);
  last_line = get_line_at_y (self, visible.y + visible.height);
  if (layer != GTK_TEXT_VIEW_LAYER_ABOVE_TEXT)
    {
      g_signal_emit (self, painting_signal, 0, snapshot, first_line, last_line);
      return;
    }
  kiln_literal_painter_show (self->painter, first_line, last_line);

  marks = get_marks (self, first_line, last_line, &n_marks);
  for (guint i = 0; i < n_marks; i += count)
    {
      count = kiln_marks_count_on_line (&marks[i], n_marks - i);

      /* The worst comes first, and is painted last. */
      for (guint j = MIN (count, MAX_WAVES_PER_LINE); j-- > 0;)
        paint_wave (self, snapshot, &marks[i + j], &visible);
      paint_caption (self, snapshot, kiln_marks_get_worst (&marks[i], count), &visible);
    }
}

static gboolean
kiln_source_view_query_tooltip (GtkWidget *widget,
                                int x,
                                int y,
                                gboolean keyboard,
                                GtkTooltip *tooltip)
{
  KilnSourceView *self = KILN_SOURCE_VIEW (widget);
  g_autofree char *details = NULL;
  const KilnMark *marks;
  GtkTextIter iter;
  guint line, n_marks;
  int buffer_y, top, height;

  gtk_text_view_window_to_buffer_coords (GTK_TEXT_VIEW (self), GTK_TEXT_WINDOW_WIDGET, x, y, NULL,
                                         &buffer_y);
  gtk_text_view_get_line_at_y (GTK_TEXT_VIEW (self), &iter, buffer_y, NULL);
  gtk_text_view_get_line_yrange (GTK_TEXT_VIEW (self), &iter, &top, &height);
  line = gtk_text_iter_get_line (&iter) + 1;
  marks = get_marks (self, line, line, &n_marks);
  if (n_marks == 0 || buffer_y > top + height)
    return FALSE;

  details = kiln_marks_dup_details (marks, n_marks);
  gtk_tooltip_set_text (tooltip, details);
  return TRUE;
}

static void
kiln_source_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  KilnSourceView *self = KILN_SOURCE_VIEW (widget);
  GtkTextView *view = GTK_TEXT_VIEW (widget);
  gboolean showed_cursor = height < self->height && kiln_cursor_is_in_view (view);
  gboolean opens_below_top = self->height == 0 && kiln_cursor_get_position (view).line > 1;

  GTK_WIDGET_CLASS (kiln_source_view_parent_class)->size_allocate (widget, width, height, baseline);
  self->height = height;

  /* The list of problems opens as the user types, and must not cover that line. */
  if (opens_below_top || (showed_cursor && !kiln_cursor_is_in_view (view)))
    kiln_cursor_reveal (view);

  if (self->width != width && self->problems != NULL)
    {
      self->width = width;
      queue_bands (self);
    }
}

/* The height of a band follows the font. */
static void
kiln_source_view_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (kiln_source_view_parent_class)->css_changed (widget, change);
  queue_bands (KILN_SOURCE_VIEW (widget));
}

static void
kiln_source_view_dispose (GObject *object)
{
  KilnSourceView *self = KILN_SOURCE_VIEW (object);

  g_clear_handle_id (&self->bands_source, g_source_remove);
  self->width = 0;
  g_clear_object (&self->problems);
  g_clear_object (&self->painter);

  G_OBJECT_CLASS (kiln_source_view_parent_class)->dispose (object);
}

static void
kiln_source_view_class_init (KilnSourceViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = kiln_source_view_dispose;
  GTK_WIDGET_CLASS (klass)->css_changed = kiln_source_view_css_changed;
  GTK_WIDGET_CLASS (klass)->query_tooltip = kiln_source_view_query_tooltip;
  GTK_WIDGET_CLASS (klass)->size_allocate = kiln_source_view_size_allocate;
  GTK_TEXT_VIEW_CLASS (klass)->snapshot_layer = kiln_source_view_snapshot_layer;

  painting_signal =
      g_signal_new ("painting", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 3, GTK_TYPE_SNAPSHOT, G_TYPE_UINT, G_TYPE_UINT);
}

static void
kiln_source_view_init (KilnSourceView *self)
{
}

/* Line numbers are centred by default, which puts them off their line when it has a band. */
static void
align_line_numbers (GtkSourceGutter *gutter)
{
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (gutter)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    g_object_set (child, "yalign", 0.0, "ypad", 1, NULL);
}

/* A lesson's text is the only prose that Kiln edits. */
static void
suit_prose (KilnSourceView *self)
{
  gboolean is_prose = kiln_path_is_lesson_text (kiln_document_get_path (self->document));
  GtkWrapMode mode = is_prose ? GTK_WRAP_WORD_CHAR : GTK_WRAP_NONE;

  if (gtk_text_view_get_wrap_mode (GTK_TEXT_VIEW (self)) == mode)
    return;

  gtk_text_view_set_wrap_mode (GTK_TEXT_VIEW (self), mode);
  kiln_highlighting_set_host (GTK_SOURCE_BUFFER (self->document), is_prose ? "markdown" : NULL);
}

void
kiln_source_view_bind (KilnSourceView *self, KilnDocument *document, KilnProblemList *problems)
{
  GtkSourceGutter *gutter =
      gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self), GTK_TEXT_WINDOW_LEFT);

  g_return_if_fail (self->document == NULL);

  self->document = document;
  self->problems = g_object_ref (problems);
  self->band = gtk_text_buffer_create_tag (get_buffer (self), NULL, NULL);

  kiln_highlighting_apply (GTK_SOURCE_BUFFER (document));
  gtk_text_view_set_buffer (GTK_TEXT_VIEW (self), get_buffer (self));
  suit_prose (self);
  self->painter = kiln_literal_painter_new (document);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  align_line_numbers (gutter);
  gtk_source_gutter_insert (gutter, kiln_gutter_renderer_new (problems), -100);

  g_signal_connect_object (problems, "changed", G_CALLBACK (queue_bands), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "edited", G_CALLBACK (queue_bands), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::path", G_CALLBACK (suit_prose), self,
                           G_CONNECT_SWAPPED);
}

char *
kiln_source_view_dup_caption (KilnSourceView *self, guint line, gboolean *below)
{
  guint n_marks;
  const KilnMark *marks = get_marks (self, line, line, &n_marks);
  GtkTextIter start, end;

  get_line_bounds (self, line, &start, &end);
  if (below != NULL)
    *below = gtk_text_iter_has_tag (&start, self->band);
  return n_marks > 0 ? kiln_marks_dup_caption (marks, n_marks) : NULL;
}
