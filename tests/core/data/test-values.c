#include <math.h>

#include "core/data/kiln-array-compare.h"
#include "core/data/kiln-statistics.h"
#include "kiln-test-arrays.h"

static KilnArray *
create (const char *type, const char *values)
{
  g_autoptr (GBytes) text = g_bytes_new_static (values, strlen (values));

  return kiln_array_decode (text, KILN_ARRAY_FORMAT_CSV, kiln_test_type (type), NULL);
}

static void
test_parsing (void)
{
  static const struct
  {
    const char *type, *text, *wanted;
  } cases[] = {
    { "char", " -128 ", "-128" },
    { "char", "128", "128 does not fit char, which holds whole numbers from -128 to 127" },
    { "uchar", "-1", "-1 does not fit uchar, which holds whole numbers from 0 to 255" },
    { "uchar", "-0", "0" },
    { "int", "010", "10" },
    { "int", "-0x10", "-16" },
    { "int", "1e3", "1000" },
    { "uint", "7u", "7" },
    { "ushort", "1.5", "1.5 does not fit ushort, which holds whole numbers from 0 to 65535" },
    { "ushort", "nan", "nan does not fit ushort, which holds whole numbers from 0 to 65535" },
    { "long", "-9223372036854775808", "-9223372036854775808" },
    { "ulong", "18446744073709551615", "18446744073709551615" },
    { "ulong", "18446744073709551616",
      "18446744073709551616 does not fit ulong, which holds whole numbers from 0 to "
      "18446744073709551615" },
    { "half", "65504", "65504" },
    { "half", "65520", "65520 is too large for half" },
    { "half", "2049", "2048" },
    { "half", "2051", "2052" },
    { "half", "6e-8", "5.96e-08" },
    { "float", "0.1f", "0.1" },
    { "float", "16777217", "16777216" },
    { "float", "1e39", "1e39 is too large for float" },
    { "float", "-INF", "-inf" },
    { "float", "-0.0", "-0" },
    { "double", "0x1p-2", "0.25" },
    { "double", "1e999", "1e999 is too large for double" },
    { "double", "1.5x", "“1.5x” is not a number" },
    { "int", "", "“” is not a number" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      KilnScalar scalar = kiln_test_type (cases[i].type).scalar;
      g_autoptr (GError) error = NULL;
      char text[KILN_SCALAR_TEXT_SIZE];
      guint64 value;

      if (kiln_scalar_parse (scalar, cases[i].text, &value, &error))
        g_assert_cmpstr (kiln_scalar_format (scalar, &value, text), ==, cases[i].wanted);
      else
        g_assert_cmpstr (error->message, ==, cases[i].wanted);
    }
}

static void
assert_round_trip (KilnScalar scalar, gconstpointer value)
{
  char text[KILN_SCALAR_TEXT_SIZE];
  guint64 again;

  g_assert_true (
      kiln_scalar_parse (scalar, kiln_scalar_format (scalar, value, text), &again, NULL));
  if (isnan (kiln_scalar_to_double (scalar, value)))
    g_assert_true (isnan (kiln_scalar_to_double (scalar, &again)));
  else
    g_assert_cmpmem (&again, kiln_scalar_get_size (scalar), value, kiln_scalar_get_size (scalar));
}

static void
test_round_trip (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint bits = 0; bits <= G_MAXUINT16; bits++)
    assert_round_trip (KILN_SCALAR_HALF, &(guint16){ bits });
  for (int i = 0; i < 20000; i++)
    assert_round_trip (i % KILN_N_SCALARS, (guint32[]){ g_rand_int (random), g_rand_int (random) });

  g_assert_cmpfloat (kiln_scalar_to_double (KILN_SCALAR_HALF, &(guint16){ 0xc100 }), ==, -2.5);
}

static void
test_types (void)
{
  g_autoptr (KilnArray) array = create ("float3", "1 2 3 4 5 6");
  g_autofree char *element = kiln_array_format_element (array, 1);
  g_autofree char *place = kiln_array_format_place (array, "v", 4);
  KilnElementType type;

  g_assert_cmpmem (g_bytes_get_data (array->bytes, NULL), g_bytes_get_size (array->bytes),
                   ((float[]){ 1, 2, 3, 0, 4, 5, 6, 0 }), 32);
  g_assert_cmpstr (element, ==, "(4, 5, 6)");
  g_assert_cmpstr (place, ==, "v[1].y");

  g_assert_true (
      kiln_element_type_equal (kiln_test_type ("unsigned short"), KILN_ELEMENT_TYPE (USHORT, 1)));
  g_assert_false (kiln_element_type_parse ("float5", &type));
  g_assert_false (kiln_element_type_parse ("integer", &type));
  g_assert_null (kiln_array_new_zeroed (array->type, KILN_SHAPE (G_MAXSIZE, 2, 1), NULL, NULL));
}

static void
test_comparison (void)
{
  static const struct
  {
    const char *type, *actual, *expected;
    KilnTolerance tolerance;
    const char *wanted;
  } cases[] = {
    { "float", "1 nan inf -0", "1 nan inf 0" },
    { "float", "109 0.5", "100 0", { 0.1, 0.5 } },
    { "float",
      "1 111 9",
      "1 100 3",
      { 0.1, 0.5 },
      "a[1] is 111, but 100 was expected; 2 of 3 values differ" },
    { "float", "nan 1", "1 1", { 9, 9 }, "a[0] is nan, but 1 was expected; 1 of 2 values differs" },
    { "float",
      "1 inf",
      "inf -inf",
      { 9, 9 },
      "a[0] is 1, but inf was expected; 2 of 2 values differ" },
    { "int3",
      "1 2 3 4 5 6",
      "1 2 3 4 5 7",
      { 0 },
      "a[1].z is 6, but 7 was expected; 1 of 6 values differs" },
    { "int", "1 2", "1 2 3", { 0 }, "a has 2 values instead of 3" },
    { "long", "9007199254740993", "9007199254740992", { 0, 1 } },
    { "long",
      "9007199254740993",
      "9007199254740992",
      { 0 },
      "a[0] is 9007199254740993, but 9007199254740992 was expected; 1 of 1 values differs" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (KilnArray) actual = create (cases[i].type, cases[i].actual);
      g_autoptr (KilnArray) expected = create (cases[i].type, cases[i].expected);
      g_autofree char *found = NULL;
      KilnDifference difference;

      if (!kiln_array_compare (actual, expected, cases[i].tolerance, &difference))
        found = kiln_difference_describe (&difference, "a", actual, expected);
      g_assert_cmpstr (found, ==, cases[i].wanted);
    }
}

static void
test_statistics (void)
{
  g_autoptr (KilnArray) pairs = create ("float2", "1 nan 3 -inf 8 2");
  g_autoptr (KilnArray) dice = create ("int", "1 3 3 4");
  KilnStatistics found = kiln_array_get_statistics (pairs, 0);
  KilnBins bins;

  g_assert_true (found.min == 1 && found.max == 8 && found.mean == 4 && found.n_nan == 0);
  found = kiln_array_get_statistics (pairs, KILN_ALL_COMPONENTS);
  g_assert_true (found.n_finite == 4 && found.n_nan == 1 && found.n_infinite == 1);

  found = kiln_array_get_statistics (dice, KILN_ALL_COMPONENTS);
  bins = kiln_array_get_bins (dice, KILN_ALL_COMPONENTS, &found);
  g_assert_cmpmem (bins.counts, bins.n_bins * sizeof (gsize), ((gsize[]){ 1, 0, 2, 1 }),
                   4 * sizeof (gsize));
}

static void
test_bins_hold_all (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int round = 0; round < 500; round++)
    {
      guint8 *data;
      g_autoptr (KilnArray) array =
          kiln_array_new_zeroed ((KilnElementType){ round % KILN_N_SCALARS, 1 },
                                 KILN_SHAPE (round % 40 + 1, 1, 1), (gpointer *) &data, NULL);
      KilnStatistics statistics;
      gsize total = 0;
      KilnBins bins;

      for (gsize i = 0; i < g_bytes_get_size (array->bytes); i++)
        data[i] = g_rand_boolean (random) ? g_rand_int_range (random, 0, 256) : round % 3 * 0x7f;
      statistics = kiln_array_get_statistics (array, KILN_ALL_COMPONENTS);
      bins = kiln_array_get_bins (array, KILN_ALL_COMPONENTS, &statistics);
      for (guint i = 0; i < bins.n_bins; i++)
        total += bins.counts[i];
      g_assert_cmpuint (total + statistics.n_nan + statistics.n_infinite, ==, array->length);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/values/parsing", test_parsing);
  g_test_add_func ("/values/round-trip", test_round_trip);
  g_test_add_func ("/values/types", test_types);
  g_test_add_func ("/values/comparison", test_comparison);
  g_test_add_func ("/values/statistics", test_statistics);
  g_test_add_func ("/values/bins-hold-all", test_bins_hold_all);
  return g_test_run ();
}
