#include "ui/features/cost/kiln-cost-picture.h"

#include <adwaita.h>

#include "ui/base/kiln-widgets.h"

#define LEAST_WIDTH (KILN_N_LANES * 7)
#define WIDEST_CELL 18
#define LANE_HEIGHT 9
#define FAN_HEIGHT 22
#define BIN_HEIGHT 14
#define STACK_HEIGHT 32
#define ROW_PITCH (LANE_HEIGHT + 3)
#define MAX_WAYS 4

#define FAINT 0.15F

typedef struct
{
  KilnCostPicture picture;
  KilnCostKind kind;
  KilnGrade grade;
  GtkWidget *area;
} Drawing;

GdkRGBA
kiln_grade_get_color (GtkWidget *widget, KilnGrade grade, float alpha)
{
  /* Each has one for the light style and one for the dark, which tooltips always have. */
  static const char *const colors[][2] = {
    [KILN_GRADE_IDEAL] = { "#3d3846", "#deddda" },
    [KILN_GRADE_MILD] = { "#1a5fb4", "#99c1f1" },
    [KILN_GRADE_COSTLY] = { "#b33c00", "#ffa348" },
  };
  GtkWidget *surface = GTK_WIDGET (gtk_widget_get_native (widget));
  gboolean is_dark =
      adw_style_manager_get_dark (adw_style_manager_get_default ()) ||
      (surface != NULL && g_str_equal (gtk_widget_get_css_name (surface), "tooltip"));
  GdkRGBA color;

  gdk_rgba_parse (&color, colors[grade][is_dark ? 1 : 0]);
  color.alpha = alpha;
  return color;
}

static void
set_color (const Drawing *self, cairo_t *cr, KilnGrade grade, float alpha)
{
  const GdkRGBA color = kiln_grade_get_color (self->area, grade, alpha);

  gdk_cairo_set_source_rgba (cr, &color);
}

static void
fill_box (cairo_t *cr, double x, double y, double width, double height)
{
  cairo_rectangle (cr, x, y, width, height);
  cairo_fill (cr);
}

/* Each way gets a row, in which the lanes that go the other ways are idle. */
static void
draw_ways (const Drawing *self, cairo_t *cr, int cell)
{
  for (int row = 0; row < (int) MIN (self->picture.n_bins, MAX_WAYS); row++)
    for (int lane = 0; lane < KILN_N_LANES; lane++)
      {
        gboolean goes = MIN (self->picture.bins[lane], MAX_WAYS - 1) == row;

        set_color (self, cr, goes ? self->grade : KILN_GRADE_IDEAL, goes ? 1 : FAINT);
        fill_box (cr, lane * cell, row * ROW_PITCH, cell - 1, LANE_HEIGHT);
      }
}

/* A line leads from each lane to the middle of its bin, which is so wide. */
static void
draw_fan (const Drawing *self, cairo_t *cr, int cell, double bin_width)
{
  cairo_set_line_width (cr, 1);
  for (int lane = 0; lane < KILN_N_LANES; lane++)
    {
      int bin = self->picture.bins[lane];

      set_color (self, cr, KILN_GRADE_IDEAL, bin >= 0 ? 0.8F : FAINT);
      fill_box (cr, lane * cell, 0, cell - 1, LANE_HEIGHT);
      if (bin < 0)
        continue;

      set_color (self, cr, KILN_GRADE_IDEAL, 0.45F);
      cairo_move_to (cr, (lane + 0.5) * cell - 0.5, LANE_HEIGHT);
      cairo_line_to (cr, (bin + 0.5) * bin_width - 0.5, LANE_HEIGHT + FAN_HEIGHT);
      cairo_stroke (cr);
    }
}

/* A sector is filled as far as its bytes are used. */
static void
draw_sectors (const Drawing *self, cairo_t *cr, int cell)
{
  double width = (double) KILN_N_LANES * cell / MAX (self->picture.n_bins, 4);

  draw_fan (self, cr, cell, width);
  for (guint bin = 0; bin < self->picture.n_bins; bin++)
    {
      set_color (self, cr, self->grade, 0.25F);
      fill_box (cr, bin * width, LANE_HEIGHT + FAN_HEIGHT, width - 2, BIN_HEIGHT);
      set_color (self, cr, self->grade, 1);
      fill_box (cr, bin * width, LANE_HEIGHT + FAN_HEIGHT,
                (width - 2) * self->picture.loads[bin] / KILN_SECTOR_SIZE, BIN_HEIGHT);
    }
}

static guint
find_deepest_bank (const KilnCostPicture *picture)
{
  guint most = 1;

  for (guint bin = 0; bin < KILN_N_BANKS; bin++)
    most = MAX (most, picture->loads[bin]);
  return most;
}

static int
measure_word (const KilnCostPicture *picture)
{
  return CLAMP (STACK_HEIGHT / (int) find_deepest_bank (picture), 1, LANE_HEIGHT);
}

/* The words that wait for a bank hang below it. */
static void
draw_banks (const Drawing *self, cairo_t *cr, int cell)
{
  int pitch = measure_word (&self->picture);

  draw_fan (self, cr, cell, cell);
  for (int bin = 0; bin < KILN_N_BANKS; bin++)
    {
      int load = (int) self->picture.loads[bin];

      set_color (self, cr, load > 1 ? self->grade : KILN_GRADE_IDEAL, load > 0 ? 1 : FAINT);
      for (int word = 0; word < MAX (load, 1); word++)
        fill_box (cr, bin * cell, LANE_HEIGHT + FAN_HEIGHT + word * pitch, cell - 1,
                  load > 0 ? MAX (pitch - 1, 1) : MAX (pitch - 1, 4));
    }
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  static void (*const painters[KILN_N_COST_KINDS]) (const Drawing *, cairo_t *, int) = {
    draw_sectors,
    draw_banks,
    draw_ways,
  };
  const Drawing *self = data;

  painters[self->kind](self, cr, MIN (width / KILN_N_LANES, WIDEST_CELL));
}

GtkWidget *
kiln_cost_picture_new (const KilnCostSpot *spot, const char *name)
{
  Drawing self = { kiln_cost_spot_draw (spot), spot->kind, kiln_cost_spot_grade (spot) };
  const int heights[KILN_N_COST_KINDS] = {
    LANE_HEIGHT + FAN_HEIGHT + BIN_HEIGHT,
    LANE_HEIGHT + FAN_HEIGHT +
        measure_word (&self.picture) * (int) find_deepest_bank (&self.picture),
    ROW_PITCH * (int) MIN (self.picture.n_bins, MAX_WAYS),
  };
  GtkWidget *area =
      g_object_new (GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG,
                    "content-width", LEAST_WIDTH, "content-height", heights[spot->kind], NULL);

  self.area = area;
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw, g_memdup2 (&self, sizeof self),
                                  g_free);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), area, G_CONNECT_SWAPPED);
  kiln_set_accessible_name (area, name);
  return area;
}
