#include "ui/arrays/kiln-chart.h"

#include <adwaita.h>
#include <math.h>

#define LABEL_DIGITS 9
#define GAP 6
#define MARGIN 12
#define MAX_TICKS 64

GdkRGBA
kiln_chart_get_ink (double alpha)
{
  float level = adw_style_manager_get_dark (adw_style_manager_get_default ()) ? 1 : 0;

  return (GdkRGBA){ level, level, level, (float) alpha };
}

GdkRGBA
kiln_chart_get_accent (void)
{
  return (GdkRGBA){ 0.21F, 0.52F, 0.89F, 1 };
}

void
kiln_chart_fill (GtkSnapshot *snapshot, GdkRGBA color, KilnArea area)
{
  gtk_snapshot_append_color (snapshot, &color,
                             &GRAPHENE_RECT_INIT (area.x, area.y, area.width, area.height));
}

void
kiln_chart_outline (GtkSnapshot *snapshot, GdkRGBA color, KilnArea area, double width)
{
  KilnArea across = { area.x - width, area.y - width, area.width + 2 * width, width };
  KilnArea down = { area.x - width, area.y, width, area.height };

  kiln_chart_fill (snapshot, color, across);
  kiln_chart_fill (snapshot, color, down);
  across.y = area.y + area.height;
  down.x = area.x + area.width;
  kiln_chart_fill (snapshot, color, across);
  kiln_chart_fill (snapshot, color, down);
}

void
kiln_chart_write (GtkSnapshot *snapshot,
                  PangoLayout *layout,
                  const char *text,
                  GdkRGBA color,
                  double x,
                  double y,
                  double xalign)
{
  int width, height;

  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, &width, &height);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot, &GRAPHENE_POINT_INIT (round (x - width * xalign), round (y - height / 2.0)));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
}

void
kiln_chart_measure_digit (gpointer view, double *width, double *height)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (view, "0");
  int units_wide, units_high;

  pango_layout_get_size (layout, &units_wide, &units_high);
  *width = pango_units_to_double (units_wide);
  *height = ceil (pango_units_to_double (units_high));
}

double
kiln_axis_locate (KilnAxis self, double value)
{
  return kiln_statistics_locate (&(KilnStatistics){ .min = self.from, .max = self.to }, value);
}

/* Fills @ticks with round numbers, no more than @wanted steps apart, and gives their count. */
static guint
find_ticks (KilnAxis axis, double wanted, double *ticks)
{
  double rough = (axis.to / 2 - axis.from / 2) / (MAX (wanted, 2) / 2);
  double power = pow (10, floor (log10 (rough)));
  double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
  guint count = 0;

  if (axis.is_whole)
    step = MAX (step, 1);
  while (step > 0 && count < MAX_TICKS &&
         (ticks[count] = (ceil (axis.from / step) + count) * step) <= axis.to)
    count++;

  if (count == 0)
    ticks[count++] = axis.from;
  return count;
}

static const char *
format_tick (double value, char text[G_ASCII_DTOSTR_BUF_SIZE])
{
  g_ascii_formatd (text, G_ASCII_DTOSTR_BUF_SIZE, "%.8g", value == 0 ? 0 : value);
  if (strlen (text) > LABEL_DIGITS)
    g_ascii_formatd (text, G_ASCII_DTOSTR_BUF_SIZE, "%.3g", value);
  return text;
}

KilnArea
kiln_chart_get_frame (gpointer view)
{
  KilnArea sight = kiln_data_view_get_sight (view);
  double digit, line, left;

  kiln_chart_measure_digit (view, &digit, &line);
  left = round (LABEL_DIGITS * digit) + GAP;
  return (KilnArea){ left, MARGIN, MAX (sight.width - left - 2 * MARGIN, 1),
                     MAX (sight.height - MARGIN - line - 2 * GAP, 1) };
}

void
kiln_chart_draw_axes (gpointer view, GtkSnapshot *snapshot, KilnAxis x, KilnAxis y)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (view, NULL);
  KilnArea frame = kiln_chart_get_frame (view);
  GdkRGBA grid = kiln_chart_get_ink (0.1), ink = kiln_chart_get_ink (0.6);
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  double ticks[MAX_TICKS], digit, line;

  kiln_chart_measure_digit (view, &digit, &line);
  for (guint i = find_ticks (y, frame.height / (1.5 * line), ticks); i-- > 0;)
    {
      double at = round (frame.y + frame.height * (1 - kiln_axis_locate (y, ticks[i])));

      kiln_chart_fill (snapshot, grid, (KilnArea){ frame.x, at, frame.width, 1 });
      kiln_chart_write (snapshot, layout, format_tick (ticks[i], text), ink, frame.x - GAP, at, 1);
    }
  for (guint i = find_ticks (x, frame.width / (LABEL_DIGITS * digit), ticks); i-- > 0;)
    {
      double at = round (frame.x + frame.width * kiln_axis_locate (x, ticks[i]));

      kiln_chart_fill (snapshot, grid, (KilnArea){ at, frame.y, 1, frame.height });
      kiln_chart_write (snapshot, layout, format_tick (ticks[i], text), ink, at,
                        frame.y + frame.height + GAP + line / 2, 0.5);
    }
}
