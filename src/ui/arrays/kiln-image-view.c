#include "ui/arrays/kiln-image-view.h"

#include <math.h>

#include "ui/arrays/kiln-chart.h"
#include "ui/arrays/kiln-film-range.h"
#include "ui/arrays/kiln-palette.h"

#define MAX_ZOOM 128
#define ZOOM_STEP G_SQRT2
#define MARK_SIZE 5

struct _KilnImageView
{
  KilnDataView parent_instance;

  gsize n_columns;
  gsize n_rows;
  double zoom;
  double fitting_zoom;
  gboolean is_zoomed; /* by the user */
  gboolean is_stretched;
  KilnValueRange others;
  gsize slice; /* while there is no cursor */
  KilnArea drag_start;
};

G_DEFINE_FINAL_TYPE (KilnImageView, kiln_image_view, KILN_TYPE_DATA_VIEW)

static const KilnArray *
get_array (KilnImageView *self)
{
  return kiln_data_view_get_digest (KILN_DATA_VIEW (self))->subject.array;
}

static gsize
get_slice_length (KilnImageView *self)
{
  return get_array (self)->shape.x * get_array (self)->shape.y;
}

gsize
kiln_image_view_get_slice (KilnImageView *self)
{
  gsize cursor = kiln_data_view_get_cursor (KILN_DATA_VIEW (self));

  return cursor != KILN_NO_ITEM ? cursor / get_slice_length (self)
                                : MIN (self->slice, get_array (self)->shape.z - 1);
}

void
kiln_image_view_set_slice (KilnImageView *self, gsize slice)
{
  KilnDataView *view = KILN_DATA_VIEW (self);
  gsize cursor = kiln_data_view_get_cursor (view);

  self->slice = slice;
  if (cursor != KILN_NO_ITEM && slice != kiln_image_view_get_slice (self) &&
      slice < get_array (self)->shape.z)
    kiln_data_view_set_cursor (view,
                               slice * get_slice_length (self) + cursor % get_slice_length (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gsize
get_first_element (KilnImageView *self)
{
  return kiln_image_view_get_slice (self) * get_slice_length (self);
}

static void
kiln_image_view_lay_out (KilnDataView *view, double *width, double *height)
{
  KilnImageView *self = KILN_IMAGE_VIEW (view);
  const KilnArray *array = get_array (self);

  /* A lone row is folded into about a square. */
  self->n_columns = array->length > array->shape.x
                        ? array->shape.x
                        : (gsize) exp2 (ceil (log2 ((double) array->length) / 2));
  self->n_rows = (get_slice_length (self) + self->n_columns - 1) / self->n_columns;

  self->fitting_zoom = MIN (MIN (*width / self->n_columns, *height / self->n_rows), MAX_ZOOM);
  if (!self->is_zoomed)
    self->zoom = self->fitting_zoom;
  *width = floor (self->n_columns * self->zoom);
  *height = floor (self->n_rows * self->zoom);
}

/* Where the whole image is: in the middle, if it is smaller than the view. */
static KilnArea
get_extent (KilnImageView *self)
{
  KilnArea sight = kiln_data_view_get_sight (KILN_DATA_VIEW (self));
  double width = self->n_columns * self->zoom;
  double height = self->n_rows * self->zoom;

  return (KilnArea){ floor (MAX (sight.width - width, 0) / 2) - sight.x,
                     floor (MAX (sight.height - height, 0) / 2) - sight.y, width, height };
}

static KilnArea
kiln_image_view_locate (KilnDataView *view, gsize item)
{
  KilnImageView *self = KILN_IMAGE_VIEW (view);
  KilnArea extent = get_extent (self);
  gsize row = item % get_slice_length (self) / self->n_columns;

  return (KilnArea){ extent.x + (item % self->n_columns) * self->zoom, extent.y + row * self->zoom,
                     self->zoom, self->zoom };
}

static gsize
kiln_image_view_pick (KilnDataView *view, double x, double y)
{
  KilnImageView *self = KILN_IMAGE_VIEW (view);
  KilnArea extent = get_extent (self);

  x -= extent.x;
  y -= extent.y;
  if (x < 0 || y < 0 || x >= extent.width || y >= extent.height)
    return KILN_NO_ITEM;
  return get_first_element (self) + (gsize) (y / self->zoom) * self->n_columns +
         (gsize) (x / self->zoom);
}

static gsize
kiln_image_view_get_row_length (KilnDataView *view)
{
  return KILN_IMAGE_VIEW (view)->n_columns;
}

void
kiln_image_view_set_stretched (KilnImageView *self, gboolean stretched)
{
  self->is_stretched = stretched;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

gboolean
kiln_image_view_is_heat_map (KilnImageView *self)
{
  return self->is_stretched && kiln_data_view_get_digest (KILN_DATA_VIEW (self))->n_components == 1;
}

void
kiln_image_view_share_range (KilnImageView *self, KilnValueRange others)
{
  self->others = others;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

KilnValueRange
kiln_image_view_get_range (KilnImageView *self)
{
  const KilnDigest *digest = kiln_data_view_get_digest (KILN_DATA_VIEW (self));
  KilnValueRange all = kiln_value_range_join (digest->colors, self->others);

  if (self->is_stretched && all.min <= all.max)
    return all;
  return (KilnValueRange){ 0, digest->white == G_MAXUINT8 && self->others.max > G_MAXUINT8
                                  ? G_MAXUINT16
                                  : digest->white };
}

static float
get_intensity (KilnImageView *self, gsize element, guint component)
{
  const KilnDigest *digest = kiln_data_view_get_digest (KILN_DATA_VIEW (self));
  KilnValueRange range = kiln_image_view_get_range (self);
  double place = kiln_axis_locate ((KilnAxis){ range.min, range.max },
                                   kiln_digest_get_double (digest, element, component));

  return (float) CLAMP (place, 0, 1);
}

GdkRGBA
kiln_image_view_get_color (KilnImageView *self, gsize element)
{
  const KilnDigest *digest = kiln_data_view_get_digest (KILN_DATA_VIEW (self));
  KilnOddity oddity = digest->oddities[element];
  GdkRGBA color = { 0, 0, 0, 1 };

  if (kiln_digest_get_gap (digest, element) != 0)
    return (GdkRGBA){ 0.6F, 0.6F, 0.59F, 1 };
  if (oddity > KILN_ODDITY_DIFFERENT)
    return kiln_palette_get_oddity (oddity);

  /* A saved picture takes the second of two components for alpha. */
  if (kiln_image_view_is_heat_map (self))
    color = kiln_palette_get_heat ((double) get_intensity (self, element, 0));
  else if (digest->n_components > 2 || self->is_stretched)
    {
      color.red = get_intensity (self, element, 0);
      color.green = get_intensity (self, element, 1);
      color.blue = digest->n_components > 2 ? get_intensity (self, element, 2) : 0;
    }
  else
    color.red = color.green = color.blue = get_intensity (self, element, 0);

  if (oddity == KILN_ODDITY_DIFFERENT)
    return kiln_palette_mix (color, kiln_palette_get_oddity (oddity), 0.55);
  return color;
}

static void
paint_row (KilnImageView *self, gsize row, double left, double step, guint8 *pixel, int width)
{
  gsize length = kiln_data_view_get_digest (KILN_DATA_VIEW (self))->subject.array->length;
  gsize first = get_first_element (self) + row * self->n_columns;
  gsize previous = KILN_NO_ITEM;
  GdkRGBA color = { 0 };

  for (int x = 0; x < width; x++, pixel += 4)
    {
      gsize column = MIN ((gsize) (left + (x + 0.5) * step), self->n_columns - 1);
      gsize element = first + column;

      if (element >= length)
        break;
      if (element != previous)
        color = kiln_image_view_get_color (self, previous = element);
      pixel[0] = (guint8) lrintf (color.red * G_MAXUINT8);
      pixel[1] = (guint8) lrintf (color.green * G_MAXUINT8);
      pixel[2] = (guint8) lrintf (color.blue * G_MAXUINT8);
      pixel[3] = G_MAXUINT8;
    }
}

/* A texture of the whole image may be too large for the GPU, and older toolkits would blur it. So
 * this samples the nearest element for each pixel in sight. */
static void
draw_pixels (KilnImageView *self, GtkSnapshot *snapshot)
{
  KilnArea sight = kiln_data_view_get_sight (KILN_DATA_VIEW (self));
  KilnArea extent = get_extent (self);
  KilnArea area = { MAX (extent.x, 0), MAX (extent.y, 0), MIN (ceil (extent.width), sight.width),
                    MIN (ceil (extent.height), sight.height) };
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  int width = (int) area.width * scale, height = (int) area.height * scale;
  double step = 1 / (self->zoom * scale);
  gsize stride = (gsize) width * 4, previous = KILN_NO_ITEM;
  guint8 *pixels = g_malloc0 (stride * height);
  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, stride * height);
  g_autoptr (GdkTexture) texture = NULL;

  for (int y = 0; y < height; y++, pixels += stride)
    {
      gsize row = MIN ((gsize) (sight.y / self->zoom + (y + 0.5) * step), self->n_rows - 1);

      if (row == previous)
        memcpy (pixels, pixels - stride, stride);
      else
        paint_row (self, row, sight.x / self->zoom, step, pixels, width);
      previous = row;
    }

  texture =
      gdk_memory_texture_new (width, height, GDK_MEMORY_R8G8B8A8_PREMULTIPLIED, bytes, stride);
  gtk_snapshot_append_texture (snapshot, texture,
                               &GRAPHENE_RECT_INIT (area.x, area.y, area.width, area.height));
}

/* Large enough to see, however far the view is zoomed out. */
static KilnArea
get_mark (KilnImageView *self, gsize element)
{
  KilnArea area = kiln_image_view_locate (KILN_DATA_VIEW (self), element);
  double size = round (MAX (self->zoom, MARK_SIZE));

  return (KilnArea){ round (area.x - (size - self->zoom) / 2),
                     round (area.y - (size - self->zoom) / 2), size, size };
}

static void
kiln_image_view_draw (KilnDataView *view, GtkSnapshot *snapshot)
{
  KilnImageView *self = KILN_IMAGE_VIEW (view);
  const KilnDigest *digest = kiln_data_view_get_digest (view);
  gsize cursor = kiln_data_view_get_cursor (view);

  /* A picture's edge may have the colour of the background. */
  kiln_chart_outline (snapshot, kiln_chart_get_ink (0.2), get_extent (self), 1);
  draw_pixels (self, snapshot);

  for (KilnOddity oddity = KILN_ODDITY_DIFFERENT; oddity <= KILN_ODDITY_NAN; oddity++)
    for (guint i = 0; i < digest->odd_elements->len && self->zoom < MARK_SIZE; i++)
      {
        gsize element = g_array_index (digest->odd_elements, gsize, i);

        if (digest->oddities[element] == oddity &&
            element / get_slice_length (self) == kiln_image_view_get_slice (self))
          kiln_chart_fill (snapshot, kiln_palette_get_oddity (oddity), get_mark (self, element));
      }

  if (cursor != KILN_NO_ITEM)
    {
      kiln_chart_outline (snapshot, (GdkRGBA){ 0, 0, 0, 1 }, get_mark (self, cursor), 3);
      kiln_chart_outline (snapshot, (GdkRGBA){ 1, 1, 1, 1 }, get_mark (self, cursor), 2);
    }
}

static void
zoom_around (KilnImageView *self, double factor, double x, double y)
{
  KilnArea extent = get_extent (self);
  double old_zoom = self->zoom;

  if (old_zoom == 0)
    return;

  self->zoom = CLAMP (old_zoom * factor, MIN (self->fitting_zoom, 1), MAX_ZOOM);
  self->is_zoomed = TRUE;
  factor = self->zoom / old_zoom;
  kiln_data_view_scroll_to (KILN_DATA_VIEW (self), (x - extent.x) * factor - x,
                            (y - extent.y) * factor - y);
}

void
kiln_image_view_zoom_by (KilnImageView *self, double factor)
{
  KilnDataView *view = KILN_DATA_VIEW (self);
  gsize cursor = kiln_data_view_get_cursor (view);
  KilnArea centre = kiln_data_view_get_sight (view);

  centre.x = centre.y = 0;
  if (cursor != KILN_NO_ITEM && self->zoom > 0)
    {
      KilnArea pixel = kiln_image_view_locate (view, cursor);

      if (pixel.x >= 0 && pixel.x < centre.width && pixel.y >= 0 && pixel.y < centre.height)
        centre = pixel;
    }
  zoom_around (self, factor, centre.x + centre.width / 2, centre.y + centre.height / 2);
}

void
kiln_image_view_fit (KilnImageView *self)
{
  self->is_zoomed = FALSE;
  kiln_data_view_scroll_to (KILN_DATA_VIEW (self), 0, 0);
}

void
kiln_image_view_follow (KilnImageView *self, KilnImageView *leader)
{
  KilnArea sight = kiln_data_view_get_sight (KILN_DATA_VIEW (leader));

  self->slice = leader->slice;
  self->is_zoomed = leader->is_zoomed;
  self->zoom = leader->zoom;
  kiln_data_view_scroll_to (KILN_DATA_VIEW (self), sight.x, sight.y);
}

static gboolean
on_scroll (KilnImageView *self, double dx, double dy, GtkEventController *controller)
{
  double x, y;

  if (!(gtk_event_controller_get_current_event_state (controller) & GDK_CONTROL_MASK) ||
      !kiln_data_view_get_pointer (KILN_DATA_VIEW (self), &x, &y))
    return GDK_EVENT_PROPAGATE;

  zoom_around (self, pow (ZOOM_STEP, -CLAMP (dy, -1, 1)), x, y);
  return GDK_EVENT_STOP;
}

static void
on_drag_begin (KilnImageView *self)
{
  self->drag_start = kiln_data_view_get_sight (KILN_DATA_VIEW (self));
}

static void
on_drag_update (KilnImageView *self, double dx, double dy, GtkGesture *gesture)
{
  if (!gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) dx, (int) dy) &&
      gtk_gesture_get_sequence_state (gesture, NULL) != GTK_EVENT_SEQUENCE_CLAIMED)
    return;

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  kiln_data_view_scroll_to (KILN_DATA_VIEW (self), self->drag_start.x - dx,
                            self->drag_start.y - dy);
}

static void
kiln_image_view_class_init (KilnImageViewClass *klass)
{
  KilnDataViewClass *view_class = KILN_DATA_VIEW_CLASS (klass);

  view_class->draw = kiln_image_view_draw;
  view_class->pick = kiln_image_view_pick;
  view_class->get_row_length = kiln_image_view_get_row_length;
  view_class->lay_out = kiln_image_view_lay_out;
  view_class->locate = kiln_image_view_locate;
}

static void
kiln_image_view_init (KilnImageView *self)
{
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  GtkGesture *drag = gtk_gesture_drag_new ();

  self->others = KILN_EMPTY_RANGE;
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "crosshair");
}
