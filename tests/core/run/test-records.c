#include <string.h>

#include "core/data/kiln-array-compare.h"
#include "core/data/kiln-record-text.h"
#include "core/run/kiln-record-value.h"
#include "kiln-test-arrays.h"
#include "kiln-test-judge.h"

#define SEED 14
#define FIRST_BODY "{pos=(1, 2, 3), mass=2, in={{a=-1, c=1}, {a=2, c=0}}, id=5}"
#define SECOND_BODY "{pos=(4, 5, 6), mass=0.25, in={{a=0, c=0}, {a=7, c=1}}, id=6}"
#define HEADINGS "pos.x,pos.y,pos.z,mass,in[0].a,in[0].c,in[1].a,in[1].c,id\n"

static void
add_field (GArray *fields, const char *name, gsize offset, const char *type)
{
  g_array_append_vals (fields, &(KilnField){ g_strdup (name), offset, kiln_test_type (type) }, 1);
}

/* struct { float3 pos; float mass; struct { short a; char c; } in[2]; long id; } */
static KilnRecord *
new_body (void)
{
  GArray *inner = kiln_field_array_new (), *fields = kiln_field_array_new ();

  add_field (inner, "a", 0, "short");
  add_field (inner, "c", 2, "char");
  add_field (fields, "pos", 0, "float3");
  add_field (fields, "mass", 16, "float");
  g_array_append_vals (
      fields,
      &(KilnField){ g_strdup ("in"), 20, .record = kiln_record_new ("Inner", 4, inner), 1, { 2 } },
      1);
  add_field (fields, "id", 32, "long");
  return kiln_record_new ("Body", 48, fields);
}

static KilnRecord *
new_pair (const char *first, const char *second)
{
  GArray *fields = kiln_field_array_new ();

  add_field (fields, "a", 0, first);
  add_field (fields, "na", 8, second);
  return kiln_record_new ("Pair", 16, fields);
}

static KilnArray *
read_value (KilnRecord *record, const char *text, GError **error)
{
  g_autoptr (KilnOptions) options = kiln_test_options_new ("-DN=3");

  return kiln_record_value_read (record, text, options, error);
}

static char *
spell (const KilnArray *array)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < array->length; i++)
    {
      g_autofree char *element = kiln_array_format_element (array, i);

      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", element);
    }
  return g_string_free (text, FALSE);
}

/* @wanted is the structs, or a part of the error. */
static void
assert_outcome (const KilnArray *array, const GError *error, const char *wanted)
{
  g_autofree char *found = array != NULL ? spell (array) : g_strdup (error->message);

  if (*wanted == '{')
    g_assert_cmpstr (found, ==, wanted);
  else
    kiln_assert_contains (found, wanted);
  g_assert_true ((array != NULL) == (*wanted == '{'));
}

static void
test_description (void)
{
  g_autoptr (KilnRecord) body = new_body ();
  g_autofree char *layout = kiln_record_describe (body, FALSE);
  g_autofree char *zero = kiln_record_dup_zero (body);
  g_autoptr (KilnArray) array = read_value (body, zero, NULL);
  GArray *overlapping = kiln_field_array_new ();

  g_assert_cmpstr (layout, ==,
                   "Body has 48 bytes: float3 pos at 0, float mass at 16, Inner in[2] at 20, "
                   "4 bytes of padding, long id at 32, 8 bytes of padding");
  g_assert_cmpstr (zero, ==, "{pos=0, mass=0, in={0}, id=0}");
  g_assert_cmpmem (g_bytes_get_data (array->bytes, NULL), 48, (char[48]){ 0 }, 48);

  add_field (overlapping, "a", 0, "int2");
  add_field (overlapping, "b", 4, "int");
  g_assert_null (kiln_record_new ("Odd", 16, overlapping));
}

static void
test_values (void)
{
  static const char *const rows[][2] = {
    { "{{1,2,N}, 2, {{-1,1},{2,0}}, 5}", FIRST_BODY },
    { "{1,2,3, 2, -1,1,2,0, 5}", FIRST_BODY },
    { "(1,2,3), (1+1), [(-1,1),(2,0)], roundup(N, 5),", FIRST_BODY },
    { "(Body){ .id = 5, pos=(float3)(1,2,3), 4/2, in[1].a=2, in[0]={c=N==3, a=-1} }", FIRST_BODY },
    { FIRST_BODY "," SECOND_BODY, FIRST_BODY ", " SECOND_BODY },
    { "[" FIRST_BODY "," SECOND_BODY "]", FIRST_BODY ", " SECOND_BODY },
    { "{" FIRST_BODY "," SECOND_BODY "}", FIRST_BODY ", " SECOND_BODY },
    { "{pos=1/2, in={{1,2}}}", "{pos=(0.5, 0.5, 0.5), mass=0, in={{a=1, c=2}, {a=0, c=0}}, id=0}" },
    { "{0, 2}", "Body has 4 fields (pos, mass, in, id), but the list has 2" },
    { "{0, 2, {}, 1, 1}", "but the list has 5" },
    { "{pos={1,2}}", "pos takes 3 values, but the list has 2" },
    { "{in={{},{},{}}}", "in takes 2 values" },
    { "{mas=1}", "Body has no field “mas”; it has: pos, mass, in, id" },
    { "{in={{b=1}}}", "in[0] has no field “b”; it has: a, c" },
    { "{in[2].a=1}", "no field “in[2].a”" },
    { "{pos.w=1}", "no field “pos.w”" },
    { "{in=1}", "in takes a list in braces" },
    { "{mass=1, mass=2}", "field mass: it is given twice" },
    { "{}, {in[1].c=200}", "at index 1, field in[1].c: 200 does not fit char" },
    { "{id=}", "field id: " },
    { "{id=(1}", "brackets do not match" },
  };
  g_autoptr (KilnRecord) body = new_body ();

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (KilnArray) array = read_value (body, rows[i][0], &error);

      assert_outcome (array, error, rows[i][1]);
    }
}

static void
test_any_value (void)
{
  static const char *const pieces[] = { "{",  "{",   "}", "}", "(",   ")",    "[",
                                        "]",  ",",   ",", "=", "1",   "0",    " ",
                                        "in", "pos", ".", "a", "id=", "in={", "_" };
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (KilnRecord) body = new_body ();

  for (int i = 0; i < 5000; i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (GError) error = NULL;
      g_autoptr (KilnArray) array = NULL;

      for (int n = g_rand_int_range (random, 0, 9); n > 0; n--)
        g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
      array = read_value (body, text->str, &error);
      g_assert_true ((array != NULL && array->length > 0) != (error != NULL));
    }
}

static void
test_numpy (void)
{
  static const char *const rows[][2] = {
    { "bodies-packed.npy", FIRST_BODY ", " SECOND_BODY },
    { "bodies-aligned.npy", FIRST_BODY ", " SECOND_BODY },
    { "records.npy", "Body has no field" },
    { "matrix.npy", "its rows do not have the 9 values of one Body" },
  };
  g_autoptr (KilnRecord) body = new_body ();

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *path =
          g_test_build_filename (G_TEST_DIST, "data", "arrays", rows[i][0], NULL);
      g_autoptr (GError) error = NULL;
      g_autoptr (KilnArray) array = kiln_array_load_records (path, body, 96, &error);

      assert_outcome (array, error, rows[i][1]);
      g_assert_null (kiln_array_load_records (path, body, 1, NULL));
    }
}

static void
test_damaged_headers (void)
{
  g_autofree char *path =
      g_test_build_filename (G_TEST_DIST, "data", "arrays", "bodies-aligned.npy", NULL);
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (KilnRecord) body = new_body ();

  for (int i = 0; i < 300; i++)
    {
      static const char signs[] = "[](),'\\09V ";
      g_autoptr (GError) error = NULL;
      g_autoptr (KilnArray) array = NULL;
      g_autofree char *file = NULL;
      gsize size;

      g_assert_true (g_file_get_contents (path, &file, &size, NULL));
      for (int n = 0; n < 2; n++)
        file[g_rand_int_range (random, 10, 300)] =
            signs[g_rand_int_range (random, 0, sizeof signs)];
      array = kiln_array_load_records (kiln_test_folder_write_bytes (folder, "a.npy", file, size),
                                       body, 1024, &error);
      g_assert_true ((array == NULL) == (error != NULL));
    }
}

static void
test_tables (void)
{
  static const char *const rows[][2] = {
    { "na,a\n1,2.5\n3,4\n", "{a=2.5, na=1}, {a=4, na=3}" },
    { "\xef\xbb\xbfPairs\r\n\r\nNA;A\r\nTRUE;2,5\r\n", "{a=2.5, na=1}" },
    { ",na,pad,a\n0,7,9,0.5\n1,8,9,1.5\n", "{a=0.5, na=7}, {a=1.5, na=8}" },
    { "\"na\" \"a\"\n\"1\" 7 0.5\n\"2\" 8 1.5\n", "{a=0.5, na=7}, {a=1.5, na=8}" },
    { "# made today\n# na a\n1.0e+00 2.5e+00\n", "{a=2.5, na=1}" },
    { "# this is a table\n0.5,1\n", "{a=0.5, na=1}" },
    { "0\n0\n128\n63\n0\n0\n0\n0\n7\n0\n0\n0\n0\n0\n0\n0\n", "{a=1, na=7}" },
    { "a\n1\n", "nothing for the field “na”" },
    { "a,na,b\n1,2,3\n", "row 1, column 3: Pair has no field “b”" },
    { "a,a\n1,2\n", "the field “a” twice" },
    { "x,y\n1,2\n", "need headings that name the fields of Pair: a, na" },
    { "a,na\n1,2,3\n4,5,6\n", "column 3: the column has no heading" },
    { "a,na\n1,\n2,\n", "column 2: there are no numbers" },
    { "a,na\n1,2\n3\n", "row 3, column 2: the cell is empty" },
    { "a,na\n1,2.5\n", "row 2, column 2: 2.5 does not fit int" },
    { "a,na\n", "no numbers" },
  };
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnRecord) pair = new_pair ("float", "int");

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (KilnArray) array = kiln_array_load_records (
          kiln_test_folder_write (folder, "a.csv", rows[i][0]), pair, 1024, &error);

      assert_outcome (array, error, rows[i][1]);
    }
}

/* Makes a struct of any fields, with any gaps between them. */
static KilnRecord *
new_any_record (GRand *random, guint depth)
{
  static const char *const names[] = { "x", "pos", "pos_x", "_n", "m2" };
  static const guint widths[] = { 1, 1, 1, 2, 3, 8 };
  GArray *fields = kiln_field_array_new ();
  gsize end = 0;

  for (int i = g_rand_int_range (random, 0, G_N_ELEMENTS (names)); i >= 0; i--)
    {
      KilnField field = { g_strdup (names[i]),
                          end + g_rand_int_range (random, 0, end > 0 ? 3 : 1),
                          { g_rand_int_range (random, 0, KILN_N_SCALARS),
                            widths[g_rand_int_range (random, 0, G_N_ELEMENTS (widths))] } };
      gsize size = kiln_element_type_get_size (field.type);

      if (depth > 0 && g_rand_int_range (random, 0, 4) == 0)
        {
          field.record = new_any_record (random, depth - 1);
          size = field.record->size;
        }
      while (field.n_axes < 2 && g_rand_int_range (random, 0, 4) == 0)
        size *= field.axes[field.n_axes++] = g_rand_int_range (random, 1, 4);
      end = field.offset + size;
      g_array_append_val (fields, field);
    }
  return kiln_record_new ("Any", end + g_rand_int_range (random, 0, 3), fields);
}

static void
assert_same (KilnArray *array, GError *error, const KilnArray *wanted)
{
  KilnDifference difference;

  g_assert_no_error (error);
  if (!kiln_array_compare (array, wanted, (KilnTolerance){ 0 }, &difference))
    g_error ("%s", kiln_difference_describe (&difference, "again", array, wanted));
  kiln_array_unref (array);
}

/* What Kiln shows and saves reads back, whatever the padding held. */
static void
test_round_trips (void)
{
  static const char *const files[] = { "a.npy", "a.csv", "a.bin" };
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0; round < 60; round++)
    {
      g_autoptr (KilnRecord) record = new_any_record (random, 2);
      guint8 *data;
      g_autoptr (KilnArray) array = kiln_array_new_zeroed_records (
          record, KILN_SHAPE (1 + round % 3, 1, 1), (gpointer *) &data, NULL);
      g_autofree char *text = NULL;
      GError *error = NULL;
      KilnArray *again;

      for (gsize i = 0; i < array->length * record->size; i++)
        data[i] = g_rand_int (random);

      text = spell (array);
      again = read_value (record, text, &error);
      assert_same (again, error, array);
      for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
        {
          g_autoptr (GBytes) file =
              kiln_array_encode (array, kiln_array_format_for_path (files[i]), NULL);
          const char *path = kiln_test_folder_write_bytes (
              folder, files[i], g_bytes_get_data (file, NULL), g_bytes_get_size (file));

          again = kiln_array_load_records (path, record, G_MAXUINT64, &error);
          assert_same (again, error, array);
        }
    }
}

static void
test_comparison (void)
{
  static const KilnTolerance usual = { .state = KILN_TOLERANCE_OPEN };
  static const KilnTolerance loose = { 0.1, .state = KILN_TOLERANCE_OPEN_ABSOLUTE };
  static const struct
  {
    const char *types[2];
    const char *actual;
    const char *expected;
    const KilnTolerance *tolerance;
    const char *message;
  } rows[] = {
    { { "float", "double" }, "{1.000001, 1}", "{1, 1}", &usual },
    { { "float", "double" },
      "{1, 1}, {1, 1.000001}",
      "{1, 1}, {1, 1}",
      &usual,
      "p[1].na is 1.000001, but 1 was expected; 1 of 4 values differs" },
    /* A small field is not lost beside a large one. */
    { { "float", "float" }, "{100, 2e-9}", "{100, 1e-9}", &usual, "p[0].na is 2e-09" },
    { { "float2", "int" }, "{105, 100}", "{100, 100}", &loose },
    { { "float2", "int" }, "{100, 101}", "{100, 100}", &loose, "p[0].na is 101" },
    { { "int", "int" }, "{100, 101}", "{100, 100}", &loose },
    { { "float", "long" }, "{nan, (1<<60)+1}", "{nan, 1<<60}", &usual, "1 of 2 values" },
    { { "int", "int" }, "{}", "{}, {}", &usual, "p has 1 struct instead of 2" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (KilnRecord) pair = new_pair (rows[i].types[0], rows[i].types[1]);
      g_autoptr (KilnArray) actual = read_value (pair, rows[i].actual, NULL);
      g_autoptr (KilnArray) expected = read_value (pair, rows[i].expected, NULL);
      g_autofree char *message = NULL;
      KilnDifference difference;

      g_assert_cmpint (kiln_array_compare (actual, expected, *rows[i].tolerance, &difference), ==,
                       rows[i].message == NULL);
      if (rows[i].message == NULL)
        continue;
      message = kiln_difference_describe (&difference, "p", actual, expected);
      kiln_assert_contains (message, rows[i].message);
    }
}

/* Arrays are compared in blocks, whose ends must not matter whatever the two elements' widths. */
static void
test_long_comparison (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (KilnRecord) body = new_body ();

  for (int round = 0; round < 20; round++)
    {
      KilnShape shape = KILN_SHAPE (g_rand_int_range (random, 1, 5000), 1, 1);
      g_autoptr (KilnArray) zeros =
          round % 2 == 0 ? kiln_array_new_zeroed_records (body, shape, NULL, NULL)
                         : kiln_array_new_zeroed (
                               (KilnElementType){ round % KILN_N_SCALARS, round / 2 % 4 + 1 },
                               shape, NULL, NULL);
      guint8 *data;
      g_autoptr (KilnArray) array =
          kiln_array_new_zeroed_records (body, KILN_SHAPE (1000, 1, 1), (gpointer *) &data, NULL);
      gsize last = MIN (array->n_values, zeros->n_values) - 1;
      gsize first = g_rand_int_range (random, 0, (int) last);
      KilnDifference difference;

      kiln_scalar_from_double (kiln_array_get_scalar (array, first), 3,
                               data + kiln_array_get_offset (array, first));
      kiln_scalar_from_double (kiln_array_get_scalar (array, last), 5,
                               data + kiln_array_get_offset (array, last));
      g_assert_false (kiln_array_compare (array, zeros, (KilnTolerance){ 0 }, &difference));
      g_assert_cmpuint (difference.first, ==, first);
      g_assert_cmpuint (difference.n_different, ==, 2);
      g_assert_cmpfloat (difference.largest, ==, 5);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/records/description", test_description);
  g_test_add_func ("/records/values", test_values);
  g_test_add_func ("/records/any-value", test_any_value);
  g_test_add_func ("/records/numpy", test_numpy);
  g_test_add_func ("/records/damaged-headers", test_damaged_headers);
  g_test_add_func ("/records/tables", test_tables);
  g_test_add_func ("/records/round-trips", test_round_trips);
  g_test_add_func ("/records/comparison", test_comparison);
  g_test_add_func ("/records/long-comparison", test_long_comparison);
  return g_test_run ();
}
