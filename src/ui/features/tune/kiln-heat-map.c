#include "ui/features/tune/kiln-heat-map.h"

#include <math.h>

#include "engine/run/kiln-run.h"
#include "ui/arrays/kiln-chart.h"
#include "ui/arrays/kiln-palette.h"
#include "workbench/tuning/kiln-ranking-words.h"

#define PADDING 4.0F
#define MAX_CELL_HEIGHT 44.0F
#define MIN_HEIGHT 40
#define WINNER_INSET 3

/* The colours span at least this ratio of times, so that mere noise does not look like a pattern.
 */
#define LEAST_RATIO 1.5

struct _KilnHeatMap
{
  GtkWidget parent_instance;

  KilnRanking *ranking;
  const KilnMacroAxis *across;
  const KilnMacroAxis *down; /* This is NULL if there is a single row. */
  int *cells;
  double fastest;
  double slowest;
};

G_DEFINE_FINAL_TYPE (KilnHeatMap, kiln_heat_map, GTK_TYPE_WIDGET)

static guint picked_signal;

static guint
count_rows (KilnHeatMap *self)
{
  return self->down != NULL ? self->down->n_values : 1;
}

static graphene_size_t
measure_text (PangoLayout *layout, const char *text)
{
  int width, height;

  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, &width, &height);
  return GRAPHENE_SIZE_INIT ((float) width, (float) height);
}

/* Returns the first cell. The values of the axes stand above it and before it. */
static graphene_rect_t
lay_out (KilnHeatMap *self, PangoLayout *layout)
{
  float width = (float) gtk_widget_get_width (GTK_WIDGET (self));
  float height = (float) gtk_widget_get_height (GTK_WIDGET (self));
  float top = measure_text (layout, "0").height + PADDING, left = 0, cell_height;

  for (guint i = 0; self->down != NULL && i < self->down->n_values; i++)
    left = fmaxf (left, measure_text (layout, self->down->values[i]).width + 2 * PADDING);
  left = fminf (left, width / 3);
  cell_height = fminf ((height - top) / (float) count_rows (self), MAX_CELL_HEIGHT);
  return GRAPHENE_RECT_INIT (left, top, (width - left) / (float) self->across->n_values,
                             fmaxf (cell_height, 0));
}

/* Text that does not fit is left out, since the tooltip has it. */
static void
draw_text (GtkSnapshot *snapshot,
           PangoLayout *layout,
           const char *text,
           graphene_rect_t box,
           const GdkRGBA *color)
{
  graphene_size_t size = measure_text (layout, text);

  if (size.width > box.size.width || size.height > box.size.height + PADDING)
    return;

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot, &GRAPHENE_POINT_INIT (roundf (box.origin.x + (box.size.width - size.width) / 2),
                                      roundf (box.origin.y + (box.size.height - size.height) / 2)));
  gtk_snapshot_append_layout (snapshot, layout, color);
  gtk_snapshot_restore (snapshot);
}

static void
draw_cell (KilnHeatMap *self,
           GtkSnapshot *snapshot,
           PangoLayout *layout,
           graphene_rect_t box,
           guint index,
           GdkRGBA ink)
{
  const KilnVariant *variant = self->ranking->variants->pdata[index];
  GdkRGBA fill = kiln_palette_fade (ink, 0.1);
  g_autofree char *time = NULL;

  if (variant->seconds > 0)
    {
      double heat = 1 - log (variant->seconds / self->fastest) /
                            log (MAX (self->slowest / self->fastest, LEAST_RATIO));

      fill = kiln_palette_get_heat (heat);
      ink = heat > 0.55 ? (GdkRGBA){ 0, 0, 0, 1 } : (GdkRGBA){ 1, 1, 1, 1 };
      time = kiln_seconds_describe (variant->seconds);
    }

  if (box.size.width > PADDING && box.size.height > PADDING)
    graphene_rect_inset (&box, 0.5F, 0.5F);
  gtk_snapshot_append_color (snapshot, &fill, &box);
  if (self->ranking->is_final && index < self->ranking->n_winners &&
      fminf (box.size.width, box.size.height) > 2 * WINNER_INSET)
    kiln_chart_outline (snapshot, ink,
                        (KilnArea){ box.origin.x + WINNER_INSET, box.origin.y + WINNER_INSET,
                                    box.size.width - 2 * WINNER_INSET,
                                    box.size.height - 2 * WINNER_INSET },
                        1);
  draw_text (snapshot, layout, time != NULL ? time : "✕", box, &ink);
}

static void
kiln_heat_map_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  KilnHeatMap *self = KILN_HEAT_MAP (widget);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  GdkRGBA ink = kiln_chart_get_ink (1);
  graphene_rect_t first;

  if (self->ranking == NULL)
    return;

  first = lay_out (self, layout);
  for (guint row = 0; row < count_rows (self); row++)
    for (guint column = 0; column < self->across->n_values; column++)
      {
        int index = self->cells[row * self->across->n_values + column];
        graphene_rect_t box = first;

        graphene_rect_offset (&box, (float) column * first.size.width,
                              (float) row * first.size.height);
        if (index >= 0)
          draw_cell (self, snapshot, layout, box, index, ink);
        if (row == 0)
          draw_text (snapshot, layout, self->across->values[column],
                     GRAPHENE_RECT_INIT (box.origin.x, 0, box.size.width, first.origin.y), &ink);
        if (column == 0 && self->down != NULL)
          draw_text (snapshot, layout, self->down->values[row],
                     GRAPHENE_RECT_INIT (0, box.origin.y, first.origin.x, box.size.height), &ink);
      }
}

/* Returns the index of the variant at a point, or -1. */
static int
find_variant (KilnHeatMap *self, double x, double y)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  graphene_rect_t first;
  float column, row;

  if (self->ranking == NULL)
    return -1;

  first = lay_out (self, layout);
  column = ((float) x - first.origin.x) / first.size.width;
  row = ((float) y - first.origin.y) / first.size.height;
  return column >= 0 && column < (float) self->across->n_values && row >= 0 &&
                 row < (float) count_rows (self)
             ? self->cells[(guint) row * self->across->n_values + (guint) column]
             : -1;
}

static gboolean
kiln_heat_map_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_key, GtkTooltip *tooltip)
{
  KilnHeatMap *self = KILN_HEAT_MAP (widget);
  int index = find_variant (self, x, y);
  g_autofree char *text = index >= 0 ? kiln_ranking_describe_variant (self->ranking, index) : NULL;

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
on_pressed (KilnHeatMap *self, int n_presses, double x, double y)
{
  int index = find_variant (self, x, y);

  if (index >= 0)
    g_signal_emit (self, picked_signal, 0, (guint) index);
}

static void
forget (KilnHeatMap *self)
{
  g_clear_pointer (&self->ranking, kiln_ranking_unref);
  g_clear_pointer (&self->cells, g_free);
}

void
kiln_heat_map_show (KilnHeatMap *self, KilnRanking *ranking, guint across, guint down)
{
  forget (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (ranking == NULL)
    return;

  self->ranking = kiln_ranking_ref (ranking);
  self->across = &ranking->space->axes[across];
  self->down = down != across ? &ranking->space->axes[down] : NULL;
  self->cells = kiln_ranking_map (ranking, across, down);
  self->fastest = G_MAXDOUBLE;
  self->slowest = 0;
  for (guint i = 0; i < count_rows (self) * self->across->n_values; i++)
    if (self->cells[i] >= 0 && (guint) self->cells[i] < ranking->n_ok)
      {
        const KilnVariant *variant = ranking->variants->pdata[self->cells[i]];

        self->fastest = MIN (self->fastest, variant->seconds);
        self->slowest = MAX (self->slowest, variant->seconds);
      }
}

static void
kiln_heat_map_finalize (GObject *object)
{
  forget (KILN_HEAT_MAP (object));

  G_OBJECT_CLASS (kiln_heat_map_parent_class)->finalize (object);
}

static void
kiln_heat_map_class_init (KilnHeatMapClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = kiln_heat_map_finalize;
  widget_class->snapshot = kiln_heat_map_snapshot;
  widget_class->query_tooltip = kiln_heat_map_query_tooltip;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  picked_signal = g_signal_new ("picked", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
kiln_heat_map_init (KilnHeatMap *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_widget_set_size_request (GTK_WIDGET (self), -1, MIN_HEIGHT);
}
