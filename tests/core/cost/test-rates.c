#include <string.h>

#include "core/cost/kiln-rates.h"

#define SMALL_CACHE 1000

/* Returns the rates of 100 groups that take a second, from the bytes of three. */
static KilnRates *
rate (guint64 first, guint64 middle, guint64 last, guint64 memory_size, gboolean is_cut)
{
  KilnGroupCost samples[] = {
    { (char *) "k", .totals = { .bytes = first, .flops = 7 } },
    { (char *) "k", .totals = { .bytes = middle, .flops = 7 } },
    { (char *) "k", .totals = { .bytes = last, .flops = 7 }, .is_cut = is_cut },
  };
  g_autoptr (GPtrArray) groups = g_ptr_array_new ();
  const KilnStepCost step = { 0, groups, 100, memory_size };
  KilnRates *rates = kiln_rates_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    g_ptr_array_add (groups, &samples[i]);
  rates->peaks = (KilnPeaks){ 1e6, 1e6 };
  kiln_rates_add_step (rates, &step, 1, SMALL_CACHE);
  return rates;
}

static void
expect_note (const KilnRates *rates, const char *part)
{
  g_assert_cmpuint (rates->notes->len, ==, 1);
  g_assert_nonnull (strstr (rates->notes->pdata[0], part));
}

static void
test_estimates (void)
{
  g_autoptr (KilnRates) even = rate (100, 100, 100, 10000, FALSE);
  g_autoptr (KilnRates) ragged = rate (100, 100, 10, 10000, FALSE);
  const KilnStepRates *step = &g_array_index (even->steps, KilnStepRates, 0);

  g_assert_cmpfloat (step->bytes.estimate, ==, 10000);
  g_assert_cmpfloat (step->flops.estimate, ==, 700);
  g_assert_cmpuint (even->notes->len, ==, 0);

  step = &g_array_index (ragged->steps, KilnStepRates, 0);
  g_assert_cmpfloat (step->bytes.estimate, ==, 9910);
  g_assert_cmpfloat (step->bytes.least, ==, 1180);
  g_assert_cmpfloat (step->bytes.most, ==, 9910);
  expect_note (ragged, "only three were counted");
}

static void
test_doubts (void)
{
  g_autoptr (KilnRates) cached = rate (5, 5, 5, 500, FALSE);
  g_autoptr (KilnRates) shared = rate (100, 100, 100, 2000, FALSE);
  g_autoptr (KilnRates) cut = rate (100, 100, 100, 10000, TRUE);

  expect_note (cached, "may stay in a cache");
  expect_note (shared, "read the same data");
  expect_note (cut, "has no rates");
  g_assert_cmpuint (cut->steps->len, ==, 0);
}

static void
test_words (void)
{
  g_autofree char *sure = kiln_rate_describe (&(KilnRate){ 12.5e9, 12.5e9, 12.5e9 }, 25e9, FALSE);
  g_autofree char *rough = kiln_rate_describe (&(KilnRate){ 2e9, 1e9, 3e9 }, 0, TRUE);

  g_assert_cmpstr (sure, ==, "12.5 GB/s, 50% of the peak");
  g_assert_cmpstr (rough, ==, "about 2.00 GFLOP/s (1.00 to 3.00)");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/rates/estimates", test_estimates);
  g_test_add_func ("/rates/doubts", test_doubts);
  g_test_add_func ("/rates/words", test_words);
  return g_test_run ();
}
