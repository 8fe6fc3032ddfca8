#include "config.h"

#include "ui/arrays/kiln-histogram-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/arrays/kiln-chart.h"
#include "ui/arrays/kiln-palette.h"

#define MIN_BAR_HEIGHT 3

struct _KilnHistogramView
{
  KilnDataView parent_instance;
};

typedef struct
{
  gsize count;
  KilnOddity oddity;
} Bar;

G_DEFINE_FINAL_TYPE (KilnHistogramView, kiln_histogram_view, KILN_TYPE_DATA_VIEW)

static gsize
kiln_histogram_view_count (KilnDataView *view)
{
  const KilnDigest *digest = kiln_data_view_get_digest (view);

  return digest->bins.n_bins + (digest->statistics.n_nan > 0) + (digest->statistics.n_infinite > 0);
}

static Bar
get_bar (const KilnDigest *digest, gsize item)
{
  if (item < digest->bins.n_bins)
    return (Bar){ digest->bins.counts[item] };
  if (item == digest->bins.n_bins && digest->statistics.n_nan > 0)
    return (Bar){ digest->statistics.n_nan, KILN_ODDITY_NAN };
  return (Bar){ digest->statistics.n_infinite, KILN_ODDITY_INFINITE };
}

static char *
kiln_histogram_view_describe (KilnDataView *view, gsize item)
{
  const KilnDigest *digest = kiln_data_view_get_digest (view);
  const char *format = digest->statistics.is_whole ? "%.0f" : "%g";
  double from = digest->bins.start + (double) item * digest->bins.step;
  double to = MIN (from + digest->bins.step - digest->statistics.is_whole, digest->statistics.max);
  char from_text[G_ASCII_DTOSTR_BUF_SIZE], to_text[G_ASCII_DTOSTR_BUF_SIZE];
  Bar bar = get_bar (digest, item);

  if (bar.oddity == KILN_ODDITY_NAN)
    return g_strdup_printf (ngettext ("%zu value is NaN", "%zu values are NaN", bar.count),
                            bar.count);
  if (bar.oddity == KILN_ODDITY_INFINITE)
    return g_strdup_printf (
        ngettext ("%zu value is infinite", "%zu values are infinite", bar.count), bar.count);

  g_ascii_formatd (from_text, sizeof from_text, format, from);
  g_ascii_formatd (to_text, sizeof to_text, format, to);
  if (from == to)
    return g_strdup_printf (ngettext ("%zu value is %s", "%zu values are %s", bar.count), bar.count,
                            from_text);
  return g_strdup_printf (
      ngettext ("%zu value is from %s to %s", "%zu values are from %s to %s", bar.count), bar.count,
      from_text, to_text);
}

static gsize
kiln_histogram_view_pick (KilnDataView *view, double x, double y)
{
  KilnArea frame = kiln_chart_get_frame (view);

  if (x < frame.x)
    return KILN_NO_ITEM;
  return (gsize) ((x - frame.x) / frame.width * kiln_histogram_view_count (view));
}

static gsize
kiln_histogram_view_get_row_length (KilnDataView *view)
{
  return 1;
}

/* It runs on under the bars of values that have no place on it. Whole numbers are in the middle of
 * their bars, and so is a lone value. */
static KilnAxis
get_value_axis (const KilnDigest *digest, gsize n_bars)
{
  const KilnBins *bins = &digest->bins;
  double step = bins->step > 0 ? bins->step : MAX (fabs (bins->start), 1);
  double from = bins->start - (digest->statistics.is_whole ? 0.5 : bins->step > 0 ? 0 : step / 2);

  return (KilnAxis){ from, MIN (from + step * (double) n_bars, G_MAXDOUBLE),
                     digest->statistics.is_whole };
}

static void
kiln_histogram_view_draw (KilnDataView *view, GtkSnapshot *snapshot)
{
  const KilnDigest *digest = kiln_data_view_get_digest (view);
  gsize n_bars = kiln_histogram_view_count (view);
  KilnArea frame = kiln_chart_get_frame (view);
  KilnAxis counts = { 0, 0, TRUE };

  for (gsize i = 0; i < n_bars; i++)
    counts.to = MAX (counts.to, get_bar (digest, i).count);
  kiln_chart_draw_axes (view, snapshot, get_value_axis (digest, n_bars), counts);

  for (gsize i = 0; i < n_bars; i++)
    {
      Bar bar = get_bar (digest, i);
      double left = round (frame.x + frame.width * i / n_bars);
      double width = MAX (round (frame.x + frame.width * (i + 1) / n_bars) - left - 1, 1);
      double height = MAX (round (frame.height * bar.count / counts.to), MIN_BAR_HEIGHT);

      if (i == kiln_data_view_get_cursor (view))
        kiln_chart_fill (snapshot, kiln_chart_get_ink (0.15),
                         (KilnArea){ left, frame.y, width, frame.height });
      if (bar.count > 0)
        kiln_chart_fill (snapshot,
                         bar.oddity != KILN_ODDITY_NONE ? kiln_palette_get_oddity (bar.oddity)
                                                        : kiln_chart_get_accent (),
                         (KilnArea){ left, frame.y + frame.height - height, width, height });
    }
}

static void
kiln_histogram_view_class_init (KilnHistogramViewClass *klass)
{
  KilnDataViewClass *view_class = KILN_DATA_VIEW_CLASS (klass);

  view_class->draw = kiln_histogram_view_draw;
  view_class->pick = kiln_histogram_view_pick;
  view_class->get_row_length = kiln_histogram_view_get_row_length;
  view_class->count = kiln_histogram_view_count;
  view_class->describe = kiln_histogram_view_describe;
}

static void
kiln_histogram_view_init (KilnHistogramView *self)
{
}
