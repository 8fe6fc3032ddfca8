#include "engine/build/kiln-culprits.h"

#include <string.h>

#define SEED 1

/* A driver that fails when it gets every word of one of its dislikes. */
typedef struct
{
  const char *dislikes[3];
  guint n_trials;
  guint abort_at;
} Driver;

static KilnTrial
try_options (const char *options, gpointer data)
{
  Driver *driver = data;

  if (++driver->n_trials == driver->abort_at)
    return KILN_TRIAL_ABORTED;

  for (const char *const *dislike = driver->dislikes; *dislike != NULL; dislike++)
    {
      g_auto (GStrv) words = g_strsplit (*dislike, " ", -1);
      char **word = words;

      while (*word != NULL && strstr (options, *word) != NULL)
        word++;
      if (*word == NULL)
        return KILN_TRIAL_FAILED;
    }
  return KILN_TRIAL_PASSED;
}

static void
assert_culprits (const char *options, Driver *driver, const char *expected)
{
  g_auto (GStrv) culprits = kiln_culprits_find (options, try_options, driver);
  g_autofree char *joined = g_strjoinv ("|", culprits);

  g_assert_cmpstr (joined, ==, expected);
}

static void
test_examples (void)
{
  assert_culprits ("-a -b -c", &(Driver){ { "-b" } }, "-b");
  assert_culprits ("-a -b -c", &(Driver){ { "-c", "-a" } }, "-a|-c");
  assert_culprits ("-a -b -c -d", &(Driver){ { "-b -d" } }, "-b -d");
  assert_culprits ("  -a  -D bad -c ", &(Driver){ { "bad" } }, "-D bad");
  assert_culprits ("-a -DX=\"bad -1\" -c", &(Driver){ { "bad" } }, "-DX=\"bad -1\"");
  assert_culprits ("-a -DX=\"bad\\", &(Driver){ { "bad" } }, "-DX=\"bad\\");
}

static void
test_nobody_is_blamed_by_guess (void)
{
  assert_culprits ("", &(Driver){ { "" } }, "");
  assert_culprits ("-a -b", &(Driver){ { "-z" } }, "");
  assert_culprits ("-a -b", &(Driver){ { "" } }, "");
  for (guint trial = 1; trial <= 4; trial++)
    assert_culprits ("-a -b -c -d", &(Driver){ { "-c" }, .abort_at = trial }, "");
}

static void
test_random_sets_take_few_trials (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (int round = 0; round < 500; round++)
    {
      g_autoptr (GString) options = g_string_new (NULL);
      g_autoptr (GString) guilty = g_string_new (NULL);
      guint count = g_rand_int_range (random, 1, 65);
      guint n_guilty = 0;
      Driver driver = { 0 };

      for (guint i = 0; i < count; i++)
        {
          g_string_append_printf (options, " -x%02u", i);
          if (g_rand_int_range (random, 0, 20) == 0 || (i == count - 1 && n_guilty == 0))
            g_string_append_printf (guilty, "%s-x%02u", n_guilty++ > 0 ? " " : "", i);
        }

      driver.dislikes[0] = guilty->str;
      assert_culprits (options->str, &driver, guilty->str);
      g_assert_cmpuint (driver.n_trials, <=, 3 + n_guilty * (g_bit_storage (count) + 1));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/culprits/examples", test_examples);
  g_test_add_func ("/culprits/no-guess", test_nobody_is_blamed_by_guess);
  g_test_add_func ("/culprits/random", test_random_sets_take_few_trials);
  return g_test_run ();
}
