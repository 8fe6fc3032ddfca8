/* The samples were written by NumPy, Pillow and ImageMagick. */

#include <sys/stat.h>
#include <unistd.h>

#include "core/data/kiln-array-compare.h"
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
  { "grey-1.png", "uchar", "2x1x1: 0 1" },
  { "grey-1.png", "float", "2x1x1: 0 1" },
  { "grey-2.png", "int", "4x1x1: 0 1 2 3" },
  { "grey-4.png", "uchar4", "2x1x1: 3 3 3 255 15 15 15 255" },
  { "grey-4.png", "float", "2x1x1: 0.2 1" },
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
      g_test_get_filename (G_TEST_DIST, "data", "arrays", name, NULL), &data, &size, NULL));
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
test_volume_keeps_its_shape (void)
{
  const KilnElementType type = KILN_ELEMENT_TYPE (FLOAT, 4);
  g_autoptr (KilnArray) volume = kiln_array_new_zeroed (type, KILN_SHAPE (5, 3, 2), NULL, NULL);
  g_autoptr (GBytes) file = kiln_array_encode (volume, KILN_ARRAY_FORMAT_NPY, NULL);
  g_autoptr (KilnArray) read = kiln_array_decode (file, KILN_ARRAY_FORMAT_NPY, type, NULL);

  g_assert_cmpmem (&read->shape, sizeof (KilnShape), &volume->shape, sizeof (KilnShape));
}

static void
test_picture_as_expectation (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new ((float[]){ -0.1F, 0.3F, 0.5F, 1.2F }, 16);
  g_autoptr (GBytes) other_bytes = g_bytes_new ((float[]){ -0.1F, 0.31F, 0.5F, 1.2F }, 16);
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

  g_assert_null (kiln_array_load (path, KILN_ELEMENT_TYPE (INT, 1), 1024, &error));
  kiln_assert_contains (error->message, path);
  kiln_assert_contains (error->message, reason);
}

static void
test_disk (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *picture = kiln_test_folder_write (folder, "old.png", "precious");
  g_autoptr (KilnArray) array = kiln_array_load (
      kiln_test_folder_write (folder, "IN.CSV", "7;-8;9"), KILN_ELEMENT_TYPE (INT, 1), 1024, NULL);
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

static void
test_known_by_content (void)
{
  static const char *const foreign[][2] = {
    { "arrays.npz", ".npz archive" }, { "table.csv.gz", "gzip" }, { "grey.jpg", "JPEG" },
    { "grey.tif", "TIFF" },           { "grey.bmp", "BMP" },      { "grey.gif", "GIF" },
    { "grey.webp", "WebP" },          { "grey.pgm", "Netpbm" },
  };
  static const char *const names[] = { "a.dat", "a", "a.npy", "a.png", "a.csv", "a.jpg" };
  g_autoptr (GBytes) picture = read_sample ("grey.png");
  g_autoptr (GBytes) matrix = read_sample ("matrix.npy");

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      KilnArrayFormat format = kiln_array_format_for_path (names[i]);

      kiln_test_assert_decodes (picture, format, "uchar", "2x2x1: 0 51 255 102");
      kiln_test_assert_decodes (matrix, format, "int", "3x2x1: 0 1 2 3 4 5");
    }

  for (gsize i = 0; i < G_N_ELEMENTS (foreign); i++)
    {
      g_autoptr (GBytes) file = read_sample (foreign[i][0]);
      g_autoptr (KilnArray) raw = kiln_array_decode (file, kiln_array_format_for_path ("a.RAW"),
                                                     KILN_ELEMENT_TYPE (UCHAR, 1), NULL);

      g_assert_true (g_bytes_equal (raw->bytes, file));
      kiln_test_assert_decodes (file, kiln_array_format_for_path ("a.dat"), "uchar", foreign[i][1]);
      kiln_test_assert_decodes (file, kiln_array_format_for_path (foreign[i][0]), "uchar",
                                ".bin or .raw");
    }
}

static void
test_text_or_bytes (void)
{
  static const char *const rows[][3] = {
    { "a.dat", "1 2\n3 4\n", "2x2x1: 1 2 3 4" },
    { "a.dat", "gr\xf6\xdf\n1\n2\n", "2x1x1: 1 2" },
    { "a.bin", "1\n", "2x1x1: 49 10" },
    { "a.dat", "Dear Ada", "it is text, but no table" },
    { "a.dat", "\xcd\xcc\xcc\x3d", "4x1x1: 205 204 204 61" },
    { "a.tga", "\x01\x02", "its name is that of another format" },
    { "a.jpg/b", "\x01\x02", "2x1x1: 1 2" },
    { "a.csv", "P1\n1\n2\n", "2x1x1: 1 2" },
  };
  g_autoptr (GBytes) wide = g_bytes_new_static ("\xff\xfe"
                                                "7\0\n\0"
                                                "8\0",
                                                8);

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GBytes) file = g_bytes_new_static (rows[i][1], strlen (rows[i][1]));

      kiln_test_assert_decodes (file, kiln_array_format_for_path (rows[i][0]), "uchar", rows[i][2]);
    }
  kiln_test_assert_decodes (wide, KILN_ARRAY_FORMAT_UNNAMED, "uchar", "2x1x1: 7 8");
}

/* Whatever is saved under a name reads back the same from it. */
static void
test_names_for_saving (void)
{
  static const char *const refused[] = { "a.jpg", "a.NPZ", "a.tif", "a.h5", "a.csv.gz" };
  g_autoptr (GRand) random = g_rand_new_with_seed (6);
  g_autoptr (GBytes) digits = g_bytes_new_static ("1234", 4);
  g_autoptr (KilnArray) text = kiln_array_new (KILN_ELEMENT_TYPE (UCHAR, 1), digits);

  g_assert_null (kiln_array_encode (text, kiln_array_format_for_path ("a.dat"), NULL));
  for (int round = 0; round < 50; round++)
    {
      g_autoptr (KilnArray) array = create_random (random, KILN_ELEMENT_TYPE (FLOAT, 4));
      g_autoptr (GBytes) file =
          kiln_array_encode (array, kiln_array_format_for_path ("a.dat"), NULL);
      g_autoptr (KilnArray) again =
          kiln_array_decode (file, KILN_ARRAY_FORMAT_UNNAMED, array->type, NULL);
      const char *name = refused[round % G_N_ELEMENTS (refused)];
      g_autoptr (GError) error = NULL;

      g_assert_true (g_bytes_equal (again->bytes, array->bytes));
      g_assert_null (kiln_array_encode (array, kiln_array_format_for_path (name), &error));
      kiln_assert_contains (error->message, ".bin or .raw");
    }
}

static void
test_counting_row_reads_back (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new ((float[]){ 0, 1, 2, 0.5F, 1.5F, 2.5F }, 24);
  g_autoptr (KilnArray) row = kiln_array_new (KILN_ELEMENT_TYPE (FLOAT, 1), bytes);
  g_autoptr (KilnArray) array = kiln_array_reshape (row, KILN_SHAPE (3, 2, 1));
  g_autoptr (GBytes) file = kiln_array_encode (array, KILN_ARRAY_FORMAT_CSV, NULL);

  kiln_test_assert_decodes (file, KILN_ARRAY_FORMAT_CSV, "float", "3x2x1: 0 1 2 0.5 1.5 2.5");
}

static void
test_tabs (void)
{
  g_autoptr (GBytes) bytes = g_bytes_new ((int[]){ 1, 500, -2, 7 }, 16);
  g_autoptr (KilnArray) array = kiln_array_new (KILN_ELEMENT_TYPE (INT, 2), bytes);
  g_autoptr (GBytes) file = kiln_array_encode (array, kiln_array_format_for_path ("a.TSV"), NULL);
  const char *wanted = "1\t500\n-2\t7\n";

  g_assert_cmpmem (g_bytes_get_data (file, NULL), g_bytes_get_size (file), wanted, strlen (wanted));
}

static void
test_scale_of_floats (void)
{
  static const struct
  {
    guint width;
    float values[8];
    const char *refusal;
  } rows[] = {
    { 1, { 0, 17.5F, 128, 255, 3, 90, 200, 64 }, "the values run from 0 to 255" },
    { 1, { 0, 0, 0, 0, 0, 0, 0, 200 }, "from 0 to 200" },
    { 1, { 0, 1, 2, 3, 2, 7, 5, 12 }, "from 0 to 12" },
    { 4, { 0, 0, 0, 1, 0, 99, 0, 1 }, "from 0 to 99" },
    { 4, { 0, 0, 0, 255, 0, 1, 0, 255 }, "the alpha values run from 255 to 255" },
    { 1, { 0.5F, 2, 3.5F, 4, 1.5F, 3, 2.5F, -1 } },
    { 1, { 0, 2, 4, 4, 2, 3, 2, 1 } },
    { 1, { 0.1F, 0.2F, 0.3F, 0.4F, 0.5F, 0.6F, 900, 5000 } },
    { 1, { 0 } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GBytes) bytes = g_bytes_new_static (rows[i].values, sizeof rows[i].values);
      g_autoptr (KilnArray) array =
          kiln_array_new (KILN_ELEMENT_TYPE (FLOAT, rows[i].width), bytes);
      g_autoptr (GError) error = NULL;
      g_autoptr (GBytes) file = kiln_array_encode (array, KILN_ARRAY_FORMAT_PNG, &error);

      g_assert_cmpint (file == NULL, ==, rows[i].refusal != NULL);
      if (file == NULL)
        kiln_assert_contains (error->message, rows[i].refusal);
    }
}

/* The files are holes of 64 GiB, which no test could read. */
static void
test_oversized (void)
{
  static const char npy[] =
      "\x93NUMPY\1\0\x41\0{'descr': '|u1', 'fortran_order': False, 'shape': (4000000000,)}\n";
  static const char png[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x10\0\0\0\x10\0";
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  const char *const rows[][2] = {
    { kiln_test_folder_write (folder, "a.bin", ""), "too large: it needs 64" },
    { kiln_test_folder_write (folder, "a.dat", ""), "too large: it needs 64" },
    { kiln_test_folder_write (folder, "a.csv", "1\n"), "too large: the table has 64" },
    { kiln_test_folder_write_bytes (folder, "a.npy", npy, sizeof npy), "too large: it needs 14" },
    { kiln_test_folder_write_bytes (folder, "a.png", png, sizeof png), "too large: it needs 64" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_assert_no_errno (truncate (rows[i][0], (off_t) 64 << 30));
      assert_unreadable (rows[i][0], rows[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/array-files/samples", test_samples);
  g_test_add_func ("/array-files/cut-short", test_cut_short);
  g_test_add_func ("/array-files/writes-as-numpy", test_writes_as_numpy);
  g_test_add_func ("/array-files/round-trip", test_round_trip);
  g_test_add_func ("/array-files/volume-keeps-its-shape", test_volume_keeps_its_shape);
  g_test_add_func ("/array-files/picture-as-expectation", test_picture_as_expectation);
  g_test_add_func ("/array-files/disk", test_disk);
  g_test_add_func ("/array-files/known-by-content", test_known_by_content);
  g_test_add_func ("/array-files/text-or-bytes", test_text_or_bytes);
  g_test_add_func ("/array-files/names-for-saving", test_names_for_saving);
  g_test_add_func ("/array-files/counting-row-reads-back", test_counting_row_reads_back);
  g_test_add_func ("/array-files/tabs", test_tabs);
  g_test_add_func ("/array-files/scale-of-floats", test_scale_of_floats);
  g_test_add_func ("/array-files/oversized", test_oversized);
  return g_test_run ();
}
