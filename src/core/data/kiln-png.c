/* Samples are taken as they are stored: no gamma or colour profile is applied. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <png.h>
#include <string.h>

#include "core/data/kiln-array-formats-private.h"

#define MAX_PIXELS ((guint64) 1 << 28)
#define SIGNATURE_SIZE 8

/* The header is the first chunk, and starts with the width and the height. */
#define WIDTH_OFFSET 16
#define HEIGHT_OFFSET 20

/* The limit is twice what the deepest pixel takes unpacked, with room for profiles and comments. */
#define MAX_BYTES_PER_PIXEL 18
#define MAX_OTHER_BYTES ((guint64) 64 << 20)

/* An overexposed picture goes up to the first value in places, and another scale begins at the
 * second. */
#define OVEREXPOSED 4
#define OFF_SCALE 8

typedef struct
{
  const guint8 *data;
  gsize size;
} Input;

static void
on_error (png_structp png, const char *message)
{
  g_set_error (png_get_error_ptr (png), KILN_DATA_ERROR, KILN_DATA_ERROR_SYNTAX,
               _ ("the picture is damaged or too large (%s)"), message);
  png_longjmp (png, 1);
}

static void
on_warning (png_structp png, const char *message)
{
}

static void
on_read (png_structp png, png_bytep data, size_t size)
{
  Input *input = png_get_io_ptr (png);

  if (size > input->size)
    png_error (png, _ ("it is cut short"));
  memcpy (data, input->data, size);
  input->data += size;
  input->size -= size;
}

static void
on_write (png_structp png, png_bytep data, size_t size)
{
  g_string_append_len (png_get_io_ptr (png), (const char *) data, size);
}

static void
on_flush (png_structp png)
{
}

static gboolean
check_width (KilnElementType type, GError **error)
{
  if (type.width <= 4)
    return TRUE;
  g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SHAPE,
               _ ("a pixel has at most 4 values, not %u"), type.width);
  return FALSE;
}

/* Returns the factor by which libpng multiplies grey of 1, 2 or 4 bits to fill 8 bits. */
static guint
get_stretch (png_structp png, png_infop info)
{
  int depth = png_get_bit_depth (png, info);

  if (png_get_color_type (png, info) != PNG_COLOR_TYPE_GRAY || depth >= 8)
    return 1;
  return G_MAXUINT8 / ((1U << depth) - 1);
}

/* Reads RGBA of uchar or ushort. On failure, @rgba may still be set. */
static gboolean
read_rgba (png_structp png,
           png_infop info,
           gboolean keep_16_bits,
           KilnArray **rgba,
           guint *stretch,
           GError **error)
{
  gboolean is_deep;
  KilnShape shape;
  guint8 *data;
  int n_passes;

  if (setjmp (png_jmpbuf (png)) != 0)
    return FALSE;

  png_read_info (png, info);
  shape = KILN_SHAPE (png_get_image_width (png, info), png_get_image_height (png, info), 1);
  if ((guint64) shape.x * shape.y > MAX_PIXELS)
    png_error (png, _ ("it has too many pixels"));

  is_deep = keep_16_bits && png_get_bit_depth (png, info) == 16;
  *stretch = get_stretch (png, info);
  png_set_expand (png);
  png_set_gray_to_rgb (png);
  png_set_add_alpha (png, G_MAXUINT16, PNG_FILLER_AFTER);
  if (!is_deep)
    png_set_scale_16 (png);
  else if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);
  n_passes = png_set_interlace_handling (png);
  png_read_update_info (png, info);

  *rgba =
      kiln_array_new_zeroed (is_deep ? KILN_ELEMENT_TYPE (USHORT, 4) : KILN_ELEMENT_TYPE (UCHAR, 4),
                             shape, (gpointer *) &data, error);
  if (*rgba == NULL)
    return FALSE;

  while (n_passes-- > 0)
    for (gsize y = 0; y < shape.y; y++)
      png_read_row (png, data + y * png_get_rowbytes (png, info), NULL);
  return TRUE;
}

/* One value is grey, and two are grey and alpha. Grey has the weights of Rec. 709. */
static double
get_sample (const KilnArray *rgba, gsize pixel, guint component, guint width)
{
  gsize red = pixel * 4;

  if (width > 2)
    return kiln_array_get_double (rgba, red + component);
  if (component == 1)
    return kiln_array_get_double (rgba, red + 3);
  return rint (0.2126 * kiln_array_get_double (rgba, red) +
               0.7152 * kiln_array_get_double (rgba, red + 1) +
               0.0722 * kiln_array_get_double (rgba, red + 2));
}

static gboolean
is_alpha (guint component, guint width)
{
  return width % 2 == 0 && component == width - 1;
}

static KilnArray *
pick_samples (KilnArray *rgba, guint stretch, KilnElementType type, GError **error)
{
  gboolean is_float = kiln_scalar_is_float (type.scalar);
  guint levels = rgba->type.scalar == KILN_SCALAR_UCHAR ? G_MAXUINT8 : G_MAXUINT16;
  KilnArray *array;
  guint8 *data;

  if (!is_float)
    type.scalar = rgba->type.scalar;
  if (kiln_element_type_equal (type, rgba->type) && stretch == 1)
    return kiln_array_ref (rgba);

  array = kiln_array_new_zeroed (type, rgba->shape, (gpointer *) &data, error);
  if (array == NULL)
    return NULL;

  array->levels = is_float ? levels : 0;
  for (gsize i = 0; i < array->n_values; i++)
    {
      double sample = get_sample (rgba, i / type.width, i % type.width, type.width);
      guint unit = is_float ? levels : is_alpha (i % type.width, type.width) ? 1 : stretch;

      kiln_scalar_from_double (type.scalar, sample / unit, data + kiln_array_get_offset (array, i));
    }
  return array;
}

gboolean
kiln_png_measure (GBytes *head, KilnElementType type, KilnExtent *extent, GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (head, &size);
  guint64 n_pixels = 0;

  /* Decoding says what is wrong with any other start. */
  if (size >= HEIGHT_OFFSET + 4 && png_sig_cmp (data, 0, SIGNATURE_SIZE) == 0)
    n_pixels =
        (guint64) png_get_uint_32 (data + WIDTH_OFFSET) * png_get_uint_32 (data + HEIGHT_OFFSET);
  if (n_pixels > MAX_PIXELS)
    {
      g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SIZE,
                   _ ("the picture is damaged or too large (%s)"), _ ("it has too many pixels"));
      return FALSE;
    }

  extent->n_values = n_pixels * type.width;
  extent->n_bytes = n_pixels > 0 ? n_pixels * MAX_BYTES_PER_PIXEL + MAX_OTHER_BYTES : size;
  return TRUE;
}

KilnArray *
kiln_png_decode (GBytes *file, KilnElementType type, GError **error)
{
  Input input = { g_bytes_get_data (file, NULL), g_bytes_get_size (file) };
  g_autoptr (KilnArray) rgba = NULL;
  guint stretch = 1;
  gboolean was_read;
  png_structp png;
  png_infop info;

  if (input.size < SIGNATURE_SIZE || png_sig_cmp (input.data, 0, SIGNATURE_SIZE) != 0)
    {
      g_set_error_literal (error, KILN_DATA_ERROR, KILN_DATA_ERROR_SYNTAX,
                           _ ("it is not a PNG picture"));
      return NULL;
    }
  if (!check_width (type, error))
    return NULL;

  png = png_create_read_struct (PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
  info = png_create_info_struct (png);
  png_set_read_fn (png, &input, on_read);
  png_set_user_limits (png, MAX_PIXELS, MAX_PIXELS);
  was_read = read_rgba (png, info, kiln_scalar_get_size (type.scalar) > 1, &rgba, &stretch, error);
  png_destroy_read_struct (&png, &info, NULL);
  return was_read ? pick_samples (rgba, stretch, type, error) : NULL;
}

/* Refuses colours, or the @alpha, that clamping would wipe out. Zeros tell nothing of the scale.
 * Whole numbers give it away sooner, as in a dark picture of 0 to 255. */
static gboolean
check_scale (const KilnArray *array, gboolean alpha, GError **error)
{
  gsize n_lit = 0, n_beyond_white = 0, n_off_scale = 0;
  double lowest = HUGE_VAL, highest = -HUGE_VAL;
  char from[G_ASCII_DTOSTR_BUF_SIZE], to[G_ASCII_DTOSTR_BUF_SIZE];
  gboolean are_whole = TRUE;

  for (gsize i = 0; i < array->n_values; i++)
    {
      double value = kiln_array_get_double (array, i);

      if (!isfinite (value) || is_alpha (i % array->type.width, array->type.width) != alpha)
        continue;
      lowest = MIN (lowest, value);
      highest = MAX (highest, value);
      are_whole = are_whole && value == trunc (value);
      n_lit += value != 0;
      n_beyond_white += value > 1;
      n_off_scale += fabs (value) > OFF_SCALE;
    }

  if ((are_whole && highest > OVEREXPOSED ? MAX (n_beyond_white, n_off_scale) : n_off_scale) <=
      n_lit / 2)
    return TRUE;

  g_set_error (error, KILN_DATA_ERROR, KILN_DATA_ERROR_RANGE,
               alpha ? _ ("the alpha values run from %s to %s, but a picture holds floats from 0 "
                          "to 1; divide them to fit, or save them as .npy")
                     : _ ("the values run from %s to %s, but a picture holds floats from 0 to 1; "
                          "divide them to fit, or save them as .npy"),
               g_ascii_formatd (from, sizeof from, "%g", lowest),
               g_ascii_formatd (to, sizeof to, "%g", highest));
  return FALSE;
}

static KilnArray *
quantize (KilnArray *array, GError **error)
{
  guint8 *data;
  KilnArray *samples = kiln_array_new_zeroed (
      KILN_ELEMENT_TYPE (UCHAR, 1), KILN_SHAPE (array->n_values, 1, 1), (gpointer *) &data, error);

  for (gsize i = 0; samples != NULL && i < array->n_values; i++)
    kiln_scalar_from_double (KILN_SCALAR_UCHAR, kiln_array_get_double (array, i) * G_MAXUINT8,
                             data + i);
  return samples;
}

/* Returns the array as samples of uchar or ushort, without padding. */
static KilnArray *
to_samples (KilnArray *array, GError **error)
{
  KilnArray *samples = NULL;

  if (kiln_scalar_is_float (array->type.scalar))
    return check_scale (array, FALSE, error) && check_scale (array, TRUE, error)
               ? quantize (array, error)
               : NULL;
  if (array->type.scalar != KILN_SCALAR_USHORT)
    samples = kiln_array_convert (array, KILN_ELEMENT_TYPE (UCHAR, 1), NULL);
  if (samples == NULL)
    samples = kiln_array_convert (array, KILN_ELEMENT_TYPE (USHORT, 1), error);
  if (samples == NULL)
    g_prefix_error_literal (error, _ ("a picture has at most 16 bits for each value: "));
  return samples;
}

static gboolean
write_samples (png_structp png, png_infop info, const KilnArray *array, const KilnArray *samples)
{
  static const int color_types[] = { PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                     PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA };

  if (setjmp (png_jmpbuf (png)) != 0)
    return FALSE;

  png_set_user_limits (png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_IHDR (png, info, array->shape.x, array->shape.y * array->shape.z,
                (int) kiln_scalar_get_size (samples->type.scalar) * 8,
                color_types[array->type.width - 1], PNG_INTERLACE_NONE,
                PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_write_info (png, info);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);
  for (gsize i = 0; i < samples->n_values; i += array->shape.x * array->type.width)
    png_write_row (png, kiln_array_get_value (samples, i));
  png_write_end (png, NULL);
  return TRUE;
}

GBytes *
kiln_png_encode (KilnArray *array, GError **error)
{
  g_autoptr (GString) file = g_string_new (NULL);
  g_autoptr (KilnArray) samples = NULL;
  gboolean was_written;
  png_structp png;
  png_infop info;

  if (!check_width (array->type, error) || (samples = to_samples (array, error)) == NULL)
    return NULL;

  png = png_create_write_struct (PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
  info = png_create_info_struct (png);
  png_set_write_fn (png, file, on_write, on_flush);
  was_written = write_samples (png, info, array, samples);
  png_destroy_write_struct (&png, &info);
  return was_written ? g_string_free_to_bytes (g_steal_pointer (&file)) : NULL;
}
