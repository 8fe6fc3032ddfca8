#include <math.h>

#include "core/run/kiln-setup.h"
#include "core/run/kiln-tolerance.h"
#include "kiln-test-folder.h"

#define SEED 12
#define LENGTH 8

static void
test_choice (void)
{
  static const struct
  {
    const char *text;
    KilnScalar scalar;
    double magnitude;
    KilnTolerance wanted;
  } rows[] = {
    { NULL, KILN_SCALAR_FLOAT, 1, { 1e-5, 1e-6 } },
    { NULL, KILN_SCALAR_FLOAT, 1e9, { 1e-5, 1e-6 } },
    { NULL, KILN_SCALAR_FLOAT, 0, { 1e-5, 1e-6 } },
    { NULL, KILN_SCALAR_FLOAT, 0x1p-30, { 1e-5, 1e-6 * 0x1p-30 } },
    { NULL, KILN_SCALAR_INT, 1, { 0, 0 } },
    { "0.01", KILN_SCALAR_FLOAT, 1, { 0.01, 1e-6 } },
    { "0.01", KILN_SCALAR_FLOAT, 0.5, { 0.01, 0.5e-6 } },
    { "0", KILN_SCALAR_FLOAT, 1, { 0, 0 } },
    { "0,0.5", KILN_SCALAR_FLOAT, 1e-9, { 0, 0.5 } },
    { "0.01,0", KILN_SCALAR_FLOAT, 1, { 0.01, 0 } },
    { "0,1", KILN_SCALAR_INT, 1, { 0, 1 } },
    { "0,1", KILN_SCALAR_FLOAT, 1, { 1e-5, 1e-6 } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      KilnTolerance found = kiln_tolerance_choose (rows[i].text, rows[i].scalar, rows[i].magnitude);

      g_assert_cmpfloat (found.relative, ==, rows[i].wanted.relative);
      g_assert_cmpfloat (found.absolute, ==, rows[i].wanted.absolute);
    }
}

static void
test_decimal_commas (void)
{
  static const char *const ambiguous[] = { "0,1", "0,5", "1,5", "0,25", "0,001", "1,5e-3" };
  static const char *const clear[] = { "0,0", "0,1.0", "0, 1", "0,1e-6", "1e-4,1", "0.1,2" };

  for (gsize i = 0; i < G_N_ELEMENTS (ambiguous); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_false (kiln_tolerance_check (ambiguous[i], TRUE, &error));
      kiln_assert_contains (error->message, "decimal comma");
    }
  for (gsize i = 0; i < G_N_ELEMENTS (clear); i++)
    g_assert_true (kiln_tolerance_check (clear[i], TRUE, NULL));
  g_assert_true (kiln_tolerance_check ("0,1", FALSE, NULL));
  g_assert_false (kiln_tolerance_check ("0,001", FALSE, NULL));
}

static KilnArray *
make_array (KilnScalar scalar, const double *values)
{
  guint8 *data;
  KilnArray *array = kiln_array_new_zeroed ((KilnElementType){ scalar, 1 },
                                            KILN_SHAPE (LENGTH, 1, 1), (gpointer *) &data, NULL);

  for (gsize i = 0; i < LENGTH; i++)
    kiln_scalar_from_double (scalar, values[i], data + kiln_array_get_offset (array, i));
  return array;
}

/* Returns what the comparison under @text suggests, or NULL if it passes. */
static char *
suggest (const KilnArray *actual, const KilnArray *expected, const char *text)
{
  KilnTolerance tolerance =
      kiln_tolerance_choose (text, actual->type.scalar, kiln_array_get_magnitude (expected, 1));
  KilnToleranceNeed need = { 0 };
  KilnDifference difference;
  gboolean passes = kiln_array_compare (actual, expected, tolerance, &difference);
  double largest = kiln_array_get_magnitude (expected, G_MAXDOUBLE);
  char *suggestion;

  kiln_tolerance_need_add (&need, expected, &difference);
  suggestion = kiln_tolerance_need_spell (&need, text);
  if (passes || (largest > 0 && difference.needed.absolute > largest * 0.1))
    g_assert_null (suggestion);
  else if (largest > 0)
    g_assert_nonnull (suggestion);
  return suggestion;
}

static void
test_suggestion_passes (void)
{
  static const KilnScalar scalars[] = { KILN_SCALAR_FLOAT, KILN_SCALAR_DOUBLE, KILN_SCALAR_INT };
  static const char *const texts[] = { NULL, "0", "1e-3", "1e-7,1e-9" };
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  guint n_suggested = 0;

  for (int round = 0; round < 3000; round++)
    {
      KilnScalar scalar = scalars[round % G_N_ELEMENTS (scalars)];
      double scale = pow (10, g_rand_int_range (random, -12, 7));
      double noise = scale * pow (10, g_rand_int_range (random, -8, 2));
      double wanted[LENGTH], found[LENGTH];
      g_autoptr (KilnArray) expected = NULL;
      g_autoptr (KilnArray) actual = NULL;
      g_autofree char *suggestion = NULL;

      for (gsize i = 0; i < LENGTH; i++)
        {
          wanted[i] = g_rand_int_range (random, 0, 20) > 0 ? scale * g_rand_double (random) : 0;
          found[i] = wanted[i] + noise * g_rand_double_range (random, -1, 1);
        }
      expected = make_array (scalar, wanted);
      actual = make_array (scalar, found);
      suggestion = suggest (actual, expected, texts[round % G_N_ELEMENTS (texts)]);
      if (suggestion == NULL)
        continue;

      n_suggested++;
      g_assert_true (kiln_tolerance_check (suggestion, kiln_scalar_is_float (scalar), NULL));
      g_assert_true (kiln_array_compare (
          actual, expected,
          kiln_tolerance_choose (suggestion, scalar, kiln_array_get_magnitude (expected, 1)),
          &(KilnDifference){ 0 }));
    }
  g_assert_cmpuint (n_suggested, >, 1000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tolerance/choice", test_choice);
  g_test_add_func ("/tolerance/decimal-commas", test_decimal_commas);
  g_test_add_func ("/tolerance/suggestion-passes", test_suggestion_passes);
  return g_test_run ();
}
