#include <json-glib/json-glib.h>

#include "core/tune/kiln-ranking-export.h"
#include "core/tune/kiln-times.h"
#include "kiln-test-folder.h"

#define N_TRIALS 1000

static KilnMacroSpace *
make_space (const char *first, const char *second)
{
  g_autoptr (KilnSetup) setup = kiln_setup_new ();

  kiln_setup_add_try (setup, first, NULL);
  kiln_setup_add_try (setup, second, NULL);
  return kiln_macro_space_new (setup, NULL);
}

/* A finalist has five times, a hundredth apart. */
static KilnVariant *
add (GPtrArray *variants, guint64 point, double seconds, guint final, gboolean is_finalist)
{
  KilnVariant *variant = kiln_variant_new (point, "source", "");

  for (guint i = 0; i < (is_finalist ? 5 : 1); i++)
    kiln_variant_add_time (variant, seconds * (1 + 0.01 * i));
  variant->final = final;
  variant->is_finalist = is_finalist;
  g_ptr_array_add (variants, variant);
  return variant;
}

static guint64
get_point (const KilnRanking *ranking, guint index)
{
  return ((const KilnVariant *) ranking->variants->pdata[index])->point;
}

static GArray *
draw_times (GRand *random, double seconds, guint count)
{
  GArray *times = kiln_times_new ();

  for (guint i = 0; i < count; i++)
    g_array_append_vals (times, &(double){ seconds * g_rand_double_range (random, 1, 1.3) }, 1);
  return times;
}

static void
test_noise_is_a_tie (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint n_false = 0, n_true = 0;

  for (guint i = 0; i < N_TRIALS; i++)
    {
      g_autoptr (GArray) one = draw_times (random, 1, 5 + i % 11);
      g_autoptr (GArray) same = draw_times (random, 1, 5 + i % 11);
      g_autoptr (GArray) slower = draw_times (random, 1.31, 5 + i % 11);

      n_false += kiln_times_are_longer (same, one);
      n_true += kiln_times_are_longer (slower, one);
      g_assert_false (kiln_times_are_longer (one, slower));
    }
  g_assert_cmpuint (n_false, <=, N_TRIALS / 50);
  g_assert_cmpuint (n_true, ==, N_TRIALS);
}

static void
test_winners (void)
{
  g_autoptr (KilnMacroSpace) space = make_space ("A=0..3", "B=0,1");
  g_autoptr (GPtrArray) variants = kiln_variant_array_new ();
  g_autoptr (KilnRanking) settled = NULL;
  g_autoptr (KilnRanking) reopened = NULL;
  g_autoptr (GPtrArray) finalists = NULL;
  g_autofree int *cells = NULL;

  add (variants, 0, 1.2, 1, TRUE);
  add (variants, 1, 1.01, 1, TRUE);
  add (variants, 2, 1, 1, TRUE);
  add (variants, 3, 0.9, 1, FALSE);
  kiln_variant_fail (add (variants, 4, 0.1, 1, TRUE), KILN_VARIANT_WRONG, "no");
  add (variants, KILN_UNTUNED, 1.005, 1, TRUE);

  /* A lucky single time wins nothing, but calls for another final. */
  settled = kiln_ranking_new (space, variants);
  g_assert_true (settled->is_final && settled->is_contested);
  g_assert_cmpuint (settled->n_winners, ==, 2);
  g_assert_cmpuint (get_point (settled, 0), ==, 2);
  g_assert_cmpuint (get_point (settled, 1), ==, 1);
  g_assert_cmpuint (get_point (settled, 4), ==, 4);
  g_assert_cmpfloat (kiln_ranking_get_gain (settled), ==, 1);
  cells = kiln_ranking_map (settled, 0, 0);
  g_assert_cmpmem (cells, 4 * sizeof (int), ((int[]){ 1, 0, 4, -1 }), 4 * sizeof (int));

  add (variants, 5, 5, 2, FALSE);
  reopened = kiln_ranking_new (space, variants);
  finalists = kiln_ranking_choose_finalists (reopened);
  g_assert_false (reopened->is_final);
  g_assert_cmpuint (get_point (reopened, 0), ==, 3);
  g_assert_cmpuint (finalists->len, ==, 4);
}

static void
test_exports (void)
{
  g_autoptr (KilnMacroSpace) space = make_space ("A=-1,010", "B=\"x\",-y");
  g_autoptr (GPtrArray) variants = kiln_variant_array_new ();
  g_autoptr (KilnRanking) ranking = NULL;
  g_autoptr (JsonNode) root = NULL;
  g_autoptr (JsonNode) found = NULL;
  g_autofree char *csv = NULL;
  g_autofree char *t4 = NULL;
  g_autofree char *text = NULL;

  add (variants, 0, 0.5, 1, FALSE)->registers = 24;
  kiln_variant_fail (add (variants, 3, 1, 1, FALSE), KILN_VARIANT_NOT_BUILT, "=a,\n\"b\"");
  ranking = kiln_ranking_new (space, variants);
  g_assert_cmpstr (csv = kiln_ranking_to_csv (ranking), ==,
                   "A,B,verdict,seconds,winner,dropped,registers,spills,reason\r\n"
                   "-1,\"\"\"x\"\"\",ok,0.5,0,0,24,,\"\"\r\n"
                   "\"010\",\"'-y\",not-built,,0,0,,,\"'=a,\n\"\"b\"\"\"\r\n");

  root = json_from_string (t4 = kiln_ranking_to_t4 (ranking), NULL);
  found = json_path_query ("$.results[*].configuration", root, NULL);
  g_assert_cmpstr (text = json_to_string (found, FALSE), ==,
                   "[{\"A\":-1,\"B\":\"\\\"x\\\"\"},{\"A\":\"010\",\"B\":\"-y\"}]");
  kiln_assert_contains (t4,
                        "\"runtimes\": [500]}, \"invalidity\": \"correct\", \"correctness\": 1");
  kiln_assert_contains (t4, "\"runtimes\": []}, \"invalidity\": \"compile\", \"correctness\": 0");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ranking/noise-is-a-tie", test_noise_is_a_tie);
  g_test_add_func ("/ranking/winners", test_winners);
  g_test_add_func ("/ranking/exports", test_exports);
  return g_test_run ();
}
