#include "ui/arrays/kiln-plot-view.h"

#include <math.h>

#include "ui/arrays/kiln-chart.h"
#include "ui/arrays/kiln-palette.h"

#define MIN_DOT_SPACING 8
#define N_ROWS 100

struct _KilnPlotView
{
  KilnDataView parent_instance;
};

G_DEFINE_FINAL_TYPE (KilnPlotView, kiln_plot_view, KILN_TYPE_DATA_VIEW)

static KilnAxis
get_index_axis (const KilnDigest *digest)
{
  return (KilnAxis){ 0, (double) digest->subject.array->length - 1, TRUE };
}

static KilnAxis
get_value_axis (const KilnDigest *digest)
{
  return (KilnAxis){ digest->statistics.min, digest->statistics.max, digest->statistics.is_whole };
}

static double
get_span_x (const KilnDigest *digest, KilnArea frame, guint span)
{
  return frame.x + frame.width * kiln_axis_locate ((KilnAxis){ 0, digest->n_spans - 1 }, span);
}

static double
get_y (const KilnDigest *digest, KilnArea frame, double value)
{
  return frame.y + frame.height * (1 - kiln_axis_locate (get_value_axis (digest), value));
}

/* Where values crowd, a line through them all would fill their range, only slowly. */
static void
fill_ranges (const KilnDigest *digest, const KilnValueRange *spans, KilnArea frame, cairo_t *cr)
{
  double width = ceil (frame.width / digest->n_spans);

  for (guint i = 0; i < digest->n_spans; i++)
    if (spans[i].min < spans[i].max)
      {
        double top = floor (get_y (digest, frame, spans[i].max));

        cairo_rectangle (cr, floor (get_span_x (digest, frame, i)), top, width,
                         ceil (get_y (digest, frame, spans[i].min)) - top);
      }
  cairo_fill (cr);
}

static void
draw_line (const KilnDigest *digest, const KilnValueRange *spans, KilnArea frame, cairo_t *cr)
{
  fill_ranges (digest, spans, frame, cr);

  cairo_set_line_width (cr, 1.5);
  for (guint i = 0; i < digest->n_spans; i++)
    if (spans[i].min > spans[i].max)
      {
        cairo_new_sub_path (cr);
      }
    else
      {
        double x = get_span_x (digest, frame, i);
        double y = get_y (digest, frame, spans[i].min / 2 + spans[i].max / 2);

        /* So that a value between two gaps is a dot. */
        if (!cairo_has_current_point (cr))
          cairo_move_to (cr, x, y);
        cairo_line_to (cr, x, y);
      }
  cairo_stroke (cr);

  for (guint i = 0; i < digest->n_spans && digest->n_spans * MIN_DOT_SPACING < frame.width; i++)
    if (spans[i].min <= spans[i].max)
      {
        cairo_arc (cr, get_span_x (digest, frame, i), get_y (digest, frame, spans[i].min), 2.5, 0,
                   2 * G_PI);
        cairo_fill (cr);
      }
}

static void
draw_lines (KilnDataView *view, GtkSnapshot *snapshot, KilnArea frame)
{
  const KilnDigest *digest = kiln_data_view_get_digest (view);
  KilnArea sight = kiln_data_view_get_sight (view);
  cairo_t *cr =
      gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, sight.width, sight.height));

  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  for (guint i = digest->n_components; i-- > 0;)
    {
      GdkRGBA color =
          kiln_palette_get_component (digest->subject.array->type, digest->first_component + i);

      /* The line would show through its own ranges if each were faded apart. */
      cairo_push_group (cr);
      gdk_cairo_set_source_rgba (cr, &color);
      draw_line (digest, digest->spans + (gsize) i * digest->n_spans, frame, cr);
      cairo_pop_group_to_source (cr);
      cairo_paint_with_alpha (cr, digest->n_components > 1 ? 0.7 : 1);
    }
  cairo_destroy (cr);
}

/* A band behind the line, with a solid mark above it. */
static void
draw_oddities (const KilnDigest *digest, GtkSnapshot *snapshot, KilnArea frame)
{
  for (guint first = 0, last = 0; first < digest->n_spans; first = ++last)
    {
      GdkRGBA color = kiln_palette_get_oddity (digest->span_oddities[first]);
      double left, width;

      if (digest->span_oddities[first] == KILN_ODDITY_NONE)
        continue;
      while (last + 1 < digest->n_spans &&
             digest->span_oddities[last + 1] == digest->span_oddities[first])
        last++;

      left = round (get_span_x (digest, frame, first)) - 2;
      width = round (get_span_x (digest, frame, last)) + 2 - left;
      kiln_chart_fill (snapshot, kiln_palette_fade (color, 0.25),
                       (KilnArea){ left, frame.y, width, frame.height });
      kiln_chart_fill (snapshot, color, (KilnArea){ left, frame.y - 7, width, 7 });
    }
}

static void
kiln_plot_view_draw (KilnDataView *view, GtkSnapshot *snapshot)
{
  const KilnDigest *digest = kiln_data_view_get_digest (view);
  gsize cursor = kiln_data_view_get_cursor (view);
  KilnArea frame = kiln_chart_get_frame (view);

  kiln_chart_draw_axes (view, snapshot, get_index_axis (digest), get_value_axis (digest));
  draw_oddities (digest, snapshot, frame);
  draw_lines (view, snapshot, frame);

  if (cursor != KILN_NO_ITEM)
    {
      double x = frame.x + frame.width * kiln_axis_locate (get_index_axis (digest), cursor);

      kiln_chart_fill (snapshot, kiln_chart_get_ink (0.8),
                       (KilnArea){ round (x), frame.y, 1, frame.height });
    }
}

static gsize
kiln_plot_view_pick (KilnDataView *view, double x, double y)
{
  KilnArea frame = kiln_chart_get_frame (view);
  double fraction = CLAMP ((x - frame.x) / frame.width, 0, 1);

  return (gsize) round (fraction * get_index_axis (kiln_data_view_get_digest (view)).to);
}

static gsize
kiln_plot_view_get_row_length (KilnDataView *view)
{
  return MAX (kiln_data_view_get_digest (view)->subject.array->length / N_ROWS, 1);
}

static void
kiln_plot_view_class_init (KilnPlotViewClass *klass)
{
  KilnDataViewClass *view_class = KILN_DATA_VIEW_CLASS (klass);

  view_class->draw = kiln_plot_view_draw;
  view_class->pick = kiln_plot_view_pick;
  view_class->get_row_length = kiln_plot_view_get_row_length;
}

static void
kiln_plot_view_init (KilnPlotView *self)
{
}
