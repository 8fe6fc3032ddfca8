/* The samples were written by NumPy, Pillow and ImageMagick. */

#include <sys/stat.h>

#include "kiln-array-compare.h"
#include "kiln-test-arrays.h"

static const struct
{
  const char *name, *type, *wanted;
} samples[] = {
  { "matrix.npy", "int", "3x2x1: 0 1 2 3 4 5" },
  { "matrix.npy", "float3", "2x1x1: 0 1 2 3 4 5" },
  { "matrix.npy", "float2", "rows of length 3 do not make whole elements of float2" },
  { "fortran-big-endian.npy", "float", "2x3x2: 0 1 2 3 4 5 6 7 8 9 10 11" },
  { "fortran-big-endian.npy", "short2", "3x2x1: 0 1 2 3 4 5 6 7 8 9 10 11" },
  { "version-2.npy", "double", "2x1x1: 0.5 -300" },
  { "version-3.npy", "half", "2x1x1: 0.5 -300" },
  { "version-3.npy", "int", "at index 0, 0.5 does not fit int" },
  { "complex.npy", "float2", "2x1x1: 1 2 3 -4" },
  { "complex.npy", "uint", "at index 3, -4 does not fit uint" },
  { "scalar.npy", "int", "1x1x1: 1" },
  { "records.npy", "float", "it holds records" },
  { "text.npy", "float", "its type “<U1” is not a number" },
  { "empty.npy", "float", "it holds no numbers" },
  { "grey.png", "uchar", "2x2x1: 0 51 255 102" },
  { "grey.png", "float", "2x2x1: 0 0.2 1 0.4" },
  { "grey.png", "char", "at index 2, 255 does not fit char" },
  { "grey.png", "float8", "a pixel has at most 4 values" },
  { "grey-16.png", "int", "2x1x1: 258 65535" },
  { "grey-16.png", "uchar4", "2x1x1: 1 1 1 255 255 255 255 255" },
  { "rgb.png", "uchar4", "2x1x1: 255 0 0 255 10 20 30 255" },
  { "rgb.png", "uchar", "2x1x1: 54 19" },
  { "rgb-16-interlaced.png", "ushort3", "2x1x1: 65535 0 0 2570 5140 7710" },
  { "rgba.png", "uchar4", "1x1x1: 1 2 3 4" },
  { "palette.png", "uint4", "2x1x1: 9 8 7 0 6 5 4 255" },
};

static GBytes *
read_sample (const char *name)
{
  char *data;
  gsize size;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "arrays", "samples", name, NULL), &data, &size, NULL));
  return g_bytes_new_take (data, size);
}

static void
test_samples (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autoptr (GBytes) file = read_sample (samples[i].name);

      kiln_test_assert_decodes (file, kiln_array_format_for_path (samples[i].name), samples[i].type,
                                samples[i].wanted);
    }
}

static void
test_cut_short (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autoptr (GBytes) file = read_sample (samples[i].name);
      g_autofree char *whole =
          kiln_test_decode (file, kiln_array_format_for_path (samples[i].name), samples[i].type);

      for (gsize size = 0; size < g_bytes_get_size (file); size++)
        {
          g_autoptr (GBytes) part = g_bytes_new (g_bytes_get_data (file, NULL), size);
          g_autofree char *found = kiln_test_decode (
              part, kiln_array_format_for_path (samples[i].name), samples[i].type);

          if (g_ascii_isdigit (*found))
            g_assert_cmpstr (found, ==, whole);
        }
    }
}

static void
test_writes_as_numpy (void)
{
  g_autoptr (GBytes) file = read_sample ("matrix.npy");
  g_autoptr (KilnArray) array =
      kiln_array_decode (file, KILN_ARRAY_FORMAT_NPY, KILN_ELEMENT_TYPE (FLOAT, 3), NULL);
  g_autoptr (GBytes) written = kiln_array_encode (array, KILN_ARRAY_FORMAT_NPY, NULL);

  g_assert_true (G_BYTE_ORDER == G_BIG_ENDIAN || g_bytes_equal (written, file));
}

static KilnArray *
create_random (GRand *random, KilnElementType type)
{
  KilnShape shape = { g_rand_int_range (random, 2, 6), g_rand_int_range (random, 1, 4), 1 };
  guint8 *data;
  KilnArray *array = kiln_array_new_zeroed (type, shape, (gpointer *) &data, NULL);

  for (gsize i = 0; i < g_bytes_get_size (array->bytes); i++)
    data[i] = g_rand_int (random);
  return array;
}

static void
test_round_trip (void)
{
  static const guint widths[] = { 1, 2, 3, 4, 8, 16 };
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  for (int round = 0; round < 400; round++)
    for (KilnArrayFormat format = 0; format <= KILN_ARRAY_FORMAT_PNG; format++)
      {
        KilnElementType type = { round % KILN_N_SCALARS, widths[round % G_N_ELEMENTS (widths)] };
        g_autoptr (KilnArray) array = create_random (random, type);
        g_autoptr (KilnArray) again = NULL;
        g_autoptr (GBytes) file = NULL;

        if (format == KILN_ARRAY_FORMAT_PNG &&
            (type.width > 4 ||
             (type.scalar != KILN_SCALAR_UCHAR && type.scalar != KILN_SCALAR_USHORT)))
          continue;

        file = kiln_array_encode (array, format, NULL);
        again = kiln_array_decode (file, format, type, NULL);
        g_assert_true (kiln_array_compare (again, array, (KilnTolerance){ 0 }, NULL));
        if (format != KILN_ARRAY_FORMAT_RAW)
          g_assert_cmpuint (again->shape.x, ==, array->shape.x);
      }
}

static void
test_picture_as_expectation (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new ((float[]){ -1, 0.3F, 0.5F, 7 }, 16);
  g_autoptr (GBytes) other_bytes = g_bytes_new ((float[]){ -1, 0.31F, 0.5F, 7 }, 16);
  g_autoptr (KilnArray) array = kiln_array_new (KILN_ELEMENT_TYPE (FLOAT, 1), bytes);
  g_autoptr (KilnArray) other = kiln_array_new (array->type, other_bytes);
  g_autoptr (GBytes) file = kiln_array_encode (array, KILN_ARRAY_FORMAT_PNG, NULL);
  g_autoptr (KilnArray) picture =
      kiln_array_decode (file, KILN_ARRAY_FORMAT_PNG, array->type, NULL);

  kiln_test_assert_decodes (file, KILN_ARRAY_FORMAT_PNG, "uchar", "4x1x1: 0 77 128 255");
  g_assert_true (kiln_array_compare (array, picture, (KilnTolerance){ 0 }, NULL));
  g_assert_false (kiln_array_compare (other, picture, (KilnTolerance){ 0 }, NULL));
}

static void
assert_unreadable (const char *path, const char *reason)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (kiln_array_load (path, KILN_ELEMENT_TYPE (INT, 1), &error));
  kiln_assert_contains (error->message, path);
  kiln_assert_contains (error->message, reason);
}

static void
test_disk (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *picture = kiln_test_folder_write (folder, "old.png", "precious");
  g_autoptr (KilnArray) array = kiln_array_load (
      kiln_test_folder_write (folder, "IN.CSV", "7;-8;9"), KILN_ELEMENT_TYPE (INT, 1), NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) table = kiln_array_encode (array, KILN_ARRAY_FORMAT_CSV, NULL);

  g_assert_cmpmem (g_bytes_get_data (table, NULL), g_bytes_get_size (table), "7\n-8\n9\n", 7);

  g_assert_null (kiln_array_encode (array, KILN_ARRAY_FORMAT_PNG, &error));
  kiln_assert_contains (error->message, "at index 1, -8 does not fit");
  assert_unreadable (picture, "it is not a PNG picture");

  g_assert_cmpint (mkfifo (kiln_test_folder_get (folder, "fifo"), 0600), ==, 0);
  assert_unreadable (kiln_test_folder_get (folder, "fifo"), "not a regular file");
  assert_unreadable (kiln_test_folder_get (folder, "absent"), "No such file");
  assert_unreadable (kiln_test_folder_write (folder, "odd.bin", "12345"), "not a multiple of 4");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/array-files/samples", test_samples);
  g_test_add_func ("/array-files/cut-short", test_cut_short);
  g_test_add_func ("/array-files/writes-as-numpy", test_writes_as_numpy);
  g_test_add_func ("/array-files/round-trip", test_round_trip);
  g_test_add_func ("/array-files/picture-as-expectation", test_picture_as_expectation);
  g_test_add_func ("/array-files/disk", test_disk);
  return g_test_run ();
}
