#include <math.h>

#include "core/data/kiln-array-file.h"
#include "kiln-test-window.h"
#include "ui/arrays/kiln-array-viewer.h"
#include "ui/arrays/kiln-image-view.h"
#include "ui/arrays/kiln-palette.h"

#define MILLION 1000000

static const char *const views[] = { "table", "plot", "histogram", "image" };

typedef struct
{
  GtkWindow *window;
  KilnArrayViewer *viewer;
} Fixture;

static void
fixture_set_up (Fixture *self, gconstpointer data)
{
  kiln_test_ensure_application ();
  self->viewer = g_object_new (KILN_TYPE_ARRAY_VIEWER, NULL);
  self->window = g_object_new (GTK_TYPE_WINDOW, "child", self->viewer, "default-width", 500,
                               "default-height", 300, NULL);
  gtk_window_present (self->window);
}

static void
fixture_tear_down (Fixture *self, gconstpointer data)
{
  gtk_window_destroy (self->window);
}

static KilnDataView *
switch_to (Fixture *self, const char *name)
{
  KilnDataView *view;

  kiln_array_viewer_set_view (self->viewer, name);
  kiln_wait_until ((view = kiln_test_find_in (self->viewer, KILN_TYPE_DATA_VIEW)) != NULL &&
                   gtk_widget_get_height (GTK_WIDGET (view)) > 0);
  return view;
}

static void
show (Fixture *self, KilnArray *array, KilnArray *reference)
{
  KilnDataView *view = kiln_test_await (KILN_TYPE_DATA_VIEW, NULL);

  kiln_array_viewer_show (self->viewer,
                          &(KilnArraySubject){ (char *) "a", array, KILN_ALL_COMPONENTS, reference,
                                               (char *) "expected" });
  kiln_wait_until (kiln_data_view_get_digest (view) != NULL &&
                   kiln_data_view_get_digest (view)->subject.array == array);
}

static KilnArray *
create_ramp (KilnShape shape, float **values)
{
  KilnArray *array =
      kiln_array_new_zeroed (KILN_ELEMENT_TYPE (FLOAT, 1), shape, (gpointer *) values, NULL);

  for (gsize i = 0; i < array->length; i++)
    (*values)[i] = (float) i;
  return array;
}

static gboolean
press (KilnDataView *view, guint key)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (view));
  gboolean handled = FALSE;

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_KEY (controller))
        g_signal_emit_by_name (controller, "key-pressed", key, 0, 0, &handled);
    }
  return handled;
}

/* How many pixels have the colour of @oddity, however faded. */
static guint
count_pixels (KilnDataView *view, KilnOddity oddity)
{
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  KilnArea sight = kiln_data_view_get_sight (view);
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) sight.width, (int) sight.height);
  const guint32 *pixels = (guint32 *) cairo_image_surface_get_data (surface);
  GdkRGBA color = kiln_palette_get_oddity (oddity);
  cairo_t *cr = cairo_create (surface);
  GskRenderNode *node;
  guint count = 0;

  KILN_DATA_VIEW_GET_CLASS (view)->draw (view, snapshot);
  node = gtk_snapshot_free_to_node (snapshot);
  gsk_render_node_draw (node, cr);
  cairo_surface_flush (surface);

  for (gsize i = 0; i < (gsize) (sight.width * sight.height); i++)
    {
      float alpha = (float) (pixels[i] >> 24);

      count += alpha > 64 && fabsf ((float) (pixels[i] >> 16 & 0xff) - color.red * alpha) < 2 &&
               fabsf ((float) (pixels[i] >> 8 & 0xff) - color.green * alpha) < 2 &&
               fabsf ((float) (pixels[i] & 0xff) - color.blue * alpha) < 2;
    }

  gsk_render_node_unref (node);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return count;
}

static void
assert_cursor_in_sight (KilnDataView *view)
{
  KilnDataViewClass *klass = KILN_DATA_VIEW_GET_CLASS (view);
  KilnArea area = klass->locate (view, kiln_data_view_get_cursor (view));
  KilnArea sight = kiln_data_view_get_sight (view);
  double x = area.x + area.width - 1, y = area.y + area.height - 1;

  g_assert_true (x >= 0 && x < sight.width && y >= 0 && y < sight.height);
  g_assert_cmpuint (klass->pick (view, x, y), ==, kiln_data_view_get_cursor (view));
}

static void
test_one_in_a_million (Fixture *self, gconstpointer data)
{
  float *values;
  g_autoptr (KilnArray) array = create_ramp (KILN_SHAPE (MILLION, 1, 1), &values);
  KilnDataView *table;

  values[765432] = NAN;
  values[765433] = INFINITY;
  values[12345] = -INFINITY;
  show (self, array, NULL);

  table = switch_to (self, "table");
  g_assert_cmpuint (count_pixels (table, KILN_ODDITY_NAN), ==, 0);
  press (table, GDK_KEY_End);
  g_assert_true (kiln_test_shows ("a[999999] = 999999"));
  assert_cursor_in_sight (table);

  kiln_test_click ("2 infinite");
  g_assert_true (kiln_test_shows ("a[12345] = -inf"));
  kiln_test_click ("1 NaN");
  g_assert_true (kiln_test_shows ("a[765432] = nan"));
  assert_cursor_in_sight (table);

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      KilnDataView *view = switch_to (self, views[i]);

      kiln_data_view_set_cursor (view, KILN_NO_ITEM);
      g_assert_cmpuint (count_pixels (view, KILN_ODDITY_NAN), >, 3);
      g_assert_cmpuint (count_pixels (view, KILN_ODDITY_INFINITE), >, 3);
    }

  press (switch_to (self, "histogram"), GDK_KEY_End);
  g_assert_true (kiln_test_shows ("2 values are infinite"));
}

/* Returns how wide an element is drawn. */
static double
get_zoom (gpointer image)
{
  return KILN_DATA_VIEW_GET_CLASS (image)->locate (image, 0).width;
}

static void
test_image (Fixture *self, gconstpointer data)
{
  float *values;
  g_autoptr (KilnArray) expected = create_ramp (KILN_SHAPE (200, 100, 1), &values);
  g_autoptr (KilnArray) array = create_ramp (KILN_SHAPE (200, 100, 1), &values);
  KilnDataView *view = switch_to (self, "image");
  KilnImageView *image = KILN_IMAGE_VIEW (view);
  KilnArea sight;
  double zoom;

  values[90 * 200 + 150] = -1;
  show (self, expected, NULL);
  zoom = get_zoom (image);
  gtk_widget_activate_action (GTK_WIDGET (view), "viewer.zoom", "d", 8.0);
  g_assert_cmpfloat (get_zoom (image), ==, 8 * zoom);
  sight = kiln_data_view_get_sight (view);
  g_assert_cmpfloat_with_epsilon ((sight.x + sight.width / 2) / (8 * zoom), 100, 1);

  show (self, array, expected);
  g_assert_cmpfloat (get_zoom (image), ==, 8 * zoom);
  g_assert_cmpfloat (kiln_data_view_get_sight (view).x, ==, sight.x);

  kiln_array_viewer_go_to_difference (self->viewer);
  g_assert_true (kiln_test_shows ("a[18150] at (150, 90) = -1 (expected: 18150)"));
  assert_cursor_in_sight (view);
  press (view, GDK_KEY_Up);
  press (view, GDK_KEY_Left);
  g_assert_true (kiln_test_shows ("a[17949] at (149, 89) = 17949"));
  g_assert_false (press (view, GDK_KEY_Tab));

  assert_cursor_in_sight (switch_to (self, "table"));
}

static void
test_colors (Fixture *self, gconstpointer data)
{
  g_autoptr (GBytes) bytes = g_bytes_new ((guint8[]){ 255, 51, 0, 0 }, 4);
  g_autoptr (KilnArray) array = kiln_array_new (KILN_ELEMENT_TYPE (UCHAR, 4), bytes);
  KilnImageView *image = KILN_IMAGE_VIEW (switch_to (self, "image"));
  GdkRGBA color;

  show (self, array, NULL);
  color = kiln_image_view_get_color (image, 0);
  g_assert_true (gdk_rgba_equal (&color, &(GdkRGBA){ 1, 0.2F, 0, 1 }));
}

static void
assert_shown_as_saved (Fixture *self, KilnArray *array)
{
  KilnImageView *image = KILN_IMAGE_VIEW (switch_to (self, "image"));
  g_autoptr (GBytes) file = kiln_array_encode (array, KILN_ARRAY_FORMAT_PNG, NULL);
  g_autoptr (KilnArray) saved =
      kiln_array_decode (file, KILN_ARRAY_FORMAT_PNG, KILN_ELEMENT_TYPE (FLOAT, 3), NULL);

  show (self, array, NULL);
  gtk_toggle_button_set_active (kiln_test_await (GTK_TYPE_TOGGLE_BUTTON, "Stretch"), FALSE);
  for (gsize i = 0; i < array->length; i++)
    {
      GdkRGBA color = kiln_image_view_get_color (image, i);
      const double shown[] = { color.red, color.green, color.blue };

      for (guint j = 0; j < 3; j++)
        g_assert_cmpfloat_with_epsilon (shown[j], kiln_array_get_double (saved, 3 * i + j),
                                        0.51 / 255);
    }
}

static void
test_colors_as_saved (Fixture *self, gconstpointer data)
{
  static const struct
  {
    KilnScalar scalar;
    double least, most;
  } kinds[] = {
    { KILN_SCALAR_FLOAT, 0, 0.25 }, { KILN_SCALAR_FLOAT, -1, 4 }, { KILN_SCALAR_UCHAR, 0, 60 },
    { KILN_SCALAR_USHORT, 0, 200 }, { KILN_SCALAR_INT, 0, 200 },  { KILN_SCALAR_INT, 0, 40000 },
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gsize i = 0; i < 4 * G_N_ELEMENTS (kinds); i++)
    {
      KilnElementType type = { kinds[i / 4].scalar, i % 4 + 1 };
      guint8 *bytes;
      g_autoptr (KilnArray) array =
          kiln_array_new_zeroed (type, KILN_SHAPE (4, 4, 1), (gpointer *) &bytes, NULL);

      for (gsize j = 0; j < array->n_values; j++)
        kiln_scalar_from_double (
            type.scalar, g_rand_double_range (random, kinds[i / 4].least, kinds[i / 4].most),
            bytes + kiln_array_get_offset (array, j));
      assert_shown_as_saved (self, array);
    }
}

static void
assert_first_color (KilnImageView *image, GdkRGBA expected)
{
  GdkRGBA color = kiln_image_view_get_color (image, 0);

  g_assert_true (gdk_rgba_equal (&color, &expected));
}

static void
test_stretch (Fixture *self, gconstpointer data)
{
  g_autoptr (GBytes) bytes = g_bytes_new ((float[]){ 2, 4, 6, 100 }, 4 * sizeof (float));
  g_autoptr (GBytes) few = g_bytes_new ((float[]){ 0.25F, 0.5F, 6, 100 }, 4 * sizeof (float));
  g_autoptr (KilnArray) array = kiln_array_new (KILN_ELEMENT_TYPE (FLOAT, 4), bytes);
  g_autoptr (KilnArray) picture = kiln_array_new (KILN_ELEMENT_TYPE (FLOAT, 4), few);
  KilnImageView *image = KILN_IMAGE_VIEW (switch_to (self, "image"));

  show (self, array, NULL);
  assert_first_color (image, (GdkRGBA){ 0, 0.5F, 1, 1 });
  g_assert_nonnull (kiln_test_find (GTK_TYPE_LABEL, "2"));
  g_assert_nonnull (kiln_test_find (GTK_TYPE_LABEL, "6"));
  show (self, picture, NULL);
  assert_first_color (image, (GdkRGBA){ 0.25F, 0.5F, 1, 1 });

  /* The user's choice outlasts the values. */
  kiln_test_click ("Stretch");
  kiln_test_click ("Stretch");
  show (self, array, NULL);
  assert_first_color (image, (GdkRGBA){ 1, 1, 1, 1 });
  g_assert_nonnull (kiln_test_find (GTK_TYPE_LABEL, "1"));
}

static void
test_offer_is_whole (Fixture *self, gconstpointer data)
{
  float *values;
  g_autoptr (KilnArray) array = create_ramp (KILN_SHAPE (8, 1, 1), &values);
  g_autoptr (KilnArray) expected = create_ramp (KILN_SHAPE (8, 1, 1), &values);
  GtkLabel *offer;

  values[3] = 0;
  gtk_widget_set_margin_end (GTK_WIDGET (self->viewer), 200);
  kiln_array_viewer_offer_writer (self->viewer);
  show (self, array, expected);
  switch_to (self, "image");
  offer = kiln_test_await (GTK_TYPE_LABEL, "Debug First Difference");
  kiln_wait_until (gtk_widget_get_width (GTK_WIDGET (offer)) > 0);
  g_assert_false (pango_layout_is_ellipsized (gtk_label_get_layout (offer)));
}

static void
test_slices (Fixture *self, gconstpointer data)
{
  g_autoptr (KilnArray) array = create_ramp (KILN_SHAPE (4, 2, 3), &(float *){ NULL });
  KilnDataView *view;
  GtkRange *slices;

  show (self, array, NULL);
  view = switch_to (self, "image");
  slices = kiln_test_await (GTK_TYPE_SCALE, NULL);
  gtk_range_set_value (slices, 2);
  g_assert_true (kiln_test_shows ("z = 2"));
  g_assert_cmpuint (
      KILN_DATA_VIEW_GET_CLASS (view)->pick (view, kiln_data_view_get_sight (view).width / 2 + 1,
                                             kiln_data_view_get_sight (view).height / 2 + 2),
      ==, 22);

  kiln_data_view_set_cursor (view, 9);
  g_assert_cmpfloat (gtk_range_get_value (slices), ==, 1);
  gtk_range_set_value (slices, 0);
  g_assert_cmpuint (kiln_data_view_get_cursor (view), ==, 1);
}

static void
test_side_by_side (Fixture *self, gconstpointer data)
{
  float *values;
  g_autoptr (KilnArray) array = create_ramp (KILN_SHAPE (4, 2, 1), &values);
  g_autoptr (KilnArray) input = create_ramp (KILN_SHAPE (4, 2, 1), &values);
  KilnDataView *view, *beside;

  values[0] = -5;
  show (self, array, NULL);
  view = switch_to (self, "image");
  kiln_array_viewer_stretch (self->viewer);
  kiln_array_viewer_show_beside (self->viewer, KILN_SIDE_BEFORE,
                                 &(KilnArraySubject){ (char *) "in", input, KILN_ALL_COMPONENTS },
                                 "Input");
  kiln_wait_until (kiln_image_view_get_range (KILN_IMAGE_VIEW (view)).min == -5);

  beside = kiln_test_find_in (self->viewer, KILN_TYPE_DATA_VIEW);
  g_assert_true (beside != view);
  kiln_data_view_set_cursor (beside, 6);
  g_assert_cmpuint (kiln_data_view_get_cursor (view), ==, 6);
}

static KilnDataView *
show_input (Fixture *self, KilnArray *input)
{
  KilnDataView *view = switch_to (self, "table"), *beside;

  kiln_array_viewer_show_beside (self->viewer, KILN_SIDE_BEFORE,
                                 &(KilnArraySubject){ (char *) "in", input, KILN_ALL_COMPONENTS },
                                 "Input");
  kiln_wait_until ((beside = kiln_test_find_in (self->viewer, KILN_TYPE_DATA_VIEW)) != view &&
                   beside != NULL && kiln_data_view_get_digest (beside) != NULL &&
                   gtk_widget_get_height (GTK_WIDGET (beside)) > 0);
  return beside;
}

static KilnArea
locate_cursor (KilnDataView *view)
{
  return KILN_DATA_VIEW_GET_CLASS (view)->locate (view, kiln_data_view_get_cursor (view));
}

static gboolean
shows_cursor (KilnDataView *view)
{
  KilnArea area = locate_cursor (view), sight = kiln_data_view_get_sight (view);

  return area.x > -1 && area.x + area.width < sight.width + 1 && area.y > -1 &&
         area.y + area.height < sight.height + 1;
}

/* One long value must not make the rows of one table wrap unlike those of the other. */
static void
test_tables_line_up (Fixture *self, gconstpointer data)
{
  float *values;
  g_autoptr (KilnArray) array = create_ramp (KILN_SHAPE (512, 1, 1), &values);
  g_autoptr (KilnArray) input = create_ramp (KILN_SHAPE (512, 1, 1), &values);
  KilnDataView *view, *beside;

  values[0] = -1.2345678e-20F;
  show (self, array, NULL);
  view = switch_to (self, "table");
  kiln_data_view_set_cursor (view, 301);
  beside = show_input (self, input);

  kiln_wait_until (shows_cursor (view) && shows_cursor (beside) &&
                   locate_cursor (view).x == locate_cursor (beside).x &&
                   locate_cursor (view).y == locate_cursor (beside).y);
}

static void
count_pointing (KilnDataView *view, guint *count)
{
  g_assert_null (g_object_get_data (G_OBJECT (view), "within-frame"));
  ++*count;
}

static void
begin_frame (KilnDataView *view)
{
  g_object_set_data (G_OBJECT (view), "within-frame", view);
}

static void
end_frame (KilnDataView *view)
{
  g_object_set_data (G_OBJECT (view), "within-frame", NULL);
}

/* A neighbour that followed within the layout would lose its scroll bars for that frame. */
static void
test_neighbours_follow_between_frames (Fixture *self, gconstpointer data)
{
  g_autoptr (KilnArray) array = create_ramp (KILN_SHAPE (4096, 1, 1), &(float *){ NULL });
  KilnDataView *view;
  GdkFrameClock *clock;
  guint count = 0;

  show (self, array, NULL);
  view = switch_to (self, "table");
  kiln_data_view_set_cursor (view, 3000);
  clock = gtk_widget_get_frame_clock (GTK_WIDGET (view));
  g_signal_connect_object (clock, "before-paint", G_CALLBACK (begin_frame), view,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (clock, "after-paint", G_CALLBACK (end_frame), view, G_CONNECT_SWAPPED);
  g_signal_connect (view, "pointed", G_CALLBACK (count_pointing), &count);

  gtk_widget_set_margin_end (GTK_WIDGET (self->viewer), 250);
  kiln_wait_until (count > 0 && gtk_widget_get_width (GTK_WIDGET (view)) <= 250);
  g_signal_handlers_disconnect_by_func (view, count_pointing, &count);
}

static void
test_wide_tables_stack (Fixture *self, gconstpointer data)
{
  float *values;
  g_autoptr (KilnArray) array = kiln_array_new_zeroed (
      KILN_ELEMENT_TYPE (FLOAT, 4), KILN_SHAPE (8, 1, 1), (gpointer *) &values, NULL);
  KilnDataView *beside;

  values[0] = 1.0F / 3;
  show (self, array, NULL);
  beside = show_input (self, array);
  kiln_wait_until (gtk_widget_get_width (GTK_WIDGET (beside)) ==
                   gtk_widget_get_width (GTK_WIDGET (self->viewer)));
}

/* Random bits make the largest, the smallest and the least finite of values. */
static void
test_any_array (Fixture *self, gconstpointer data)
{
  static const guint widths[] = { 1, 2, 3, 4, 16 };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 33; round++)
    {
      KilnElementType type = { round % KILN_N_SCALARS, widths[round % G_N_ELEMENTS (widths)] };
      KilnShape shape = { round % 7 + 1, round % 2 * 2 + 1, round % 4 / 3 + 1 };
      guint8 *bytes;
      g_autoptr (KilnArray) array = kiln_array_new_zeroed (type, shape, (gpointer *) &bytes, NULL);

      for (gsize i = 0; i < g_bytes_get_size (array->bytes); i++)
        bytes[i] = round % 3 == 0 ? g_rand_int_range (random, 0, 256) : round % 3 / 2 * 0xff;
      show (self, array, NULL);
      switch_to (self, "image");
      kiln_test_click ("Stretch");

      for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
        {
          KilnDataView *view = switch_to (self, views[i]);
          gsize n_nan = kiln_data_view_get_digest (view)->statistics.n_nan;
          guint n_marked = count_pixels (view, KILN_ODDITY_NAN);

          if (n_nan == array->n_values)
            g_assert_cmpuint (n_marked, >, 0);
          press (view, GDK_KEY_End);
          g_assert_cmpuint (kiln_data_view_get_cursor (view) + 1, ==,
                            KILN_DATA_VIEW_GET_CLASS (view)->count (view));
        }
    }
}

static void
add (const char *path, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, NULL, fixture_set_up, test, fixture_tear_down);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  add ("/views/one-in-a-million", test_one_in_a_million);
  add ("/views/image", test_image);
  add ("/views/colors", test_colors);
  add ("/views/colors-as-saved", test_colors_as_saved);
  add ("/views/stretch", test_stretch);
  add ("/views/offer-is-whole", test_offer_is_whole);
  add ("/views/slices", test_slices);
  add ("/views/side-by-side", test_side_by_side);
  add ("/views/tables-line-up", test_tables_line_up);
  add ("/views/neighbours-follow-between-frames", test_neighbours_follow_between_frames);
  add ("/views/wide-tables-stack", test_wide_tables_stack);
  add ("/views/any-array", test_any_array);
  return g_test_run ();
}
