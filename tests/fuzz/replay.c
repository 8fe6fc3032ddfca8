/* Runs a fuzz target without libFuzzer: on its seeds, and on seeded changes to them. */

#include "kiln-fuzz.h"

#define N_MUTANTS 300

static void
replay (const char *seed, gsize length)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (length);

  g_assert_cmpint (LLVMFuzzerTestOneInput ((const uint8_t *) seed, length), ==, 0);
  for (int i = 0; i < N_MUTANTS; i++)
    {
      g_autofree uint8_t *mutant = g_memdup2 (seed, length);

      for (int n = 0; n < 3; n++)
        {
          int from = g_rand_int_range (random, 0, length);

          mutant[g_rand_int_range (random, 0, length)] = seed[from];
        }
      g_assert_cmpint (LLVMFuzzerTestOneInput (mutant, length - i % MIN (length, 4)), ==, 0);
    }
}

static void
test_seeds (gconstpointer folder)
{
  g_autoptr (GDir) seeds = g_dir_open (folder, 0, NULL);

  g_assert_nonnull (seeds);
  for (const char *name; (name = g_dir_read_name (seeds)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *seed = NULL;
      gsize length = 0;

      g_assert_true (g_file_get_contents (path, &seed, &length, NULL));
      replay (seed, length);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_assert_cmpint (argc, ==, 2);
  g_test_add_data_func ("/fuzz/seeds", argv[1], test_seeds);
  return g_test_run ();
}
