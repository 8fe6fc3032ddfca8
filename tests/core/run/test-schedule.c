#include "core/run/kiln-generator.h"
#include "core/run/kiln-schedule.h"
#include "core/run/kiln-setup-keys.h"

#define SEED 1
#define N_BUFFERS 4

static KilnSetup *
make_setup (GRand *random)
{
  KilnSetup *setup = kiln_setup_new ();
  g_autoptr (GString) swap = g_string_new (NULL);
  int n_steps = g_rand_int_range (random, 1, 6);
  int first = g_rand_int_range (random, 0, n_steps);

  for (int i = 0; i < n_steps; i++)
    kiln_setup_add_step (setup)->number = 10 * (i + 1);
  for (int i = 0; i < N_BUFFERS; i++)
    kiln_bindings_set (setup->buffers, (char[]){ (char) ('a' + i), 0 }, NULL, "zeros:1");
  for (int i = g_rand_int_range (random, 0, 4); i > 0; i--)
    {
      int one = g_rand_int_range (random, 0, N_BUFFERS);

      g_string_append_printf (swap, "%c, %c;", 'a' + one,
                              'a' + (one + g_rand_int_range (random, 1, N_BUFFERS)) % N_BUFFERS);
    }

  kiln_setup_set_text (&setup->swap, swap->str);
  setup->rounds = g_strdup_printf ("%d", g_rand_int_range (random, 1, 9));
  setup->loop = g_strdup_printf ("%d-%d", 10 * (first + 1),
                                 10 * (g_rand_int_range (random, first, n_steps) + 1));
  return setup;
}

static void
assert_next (const KilnSchedule *schedule,
             const KilnSetup *setup,
             guint64 *position,
             KilnBeat wanted)
{
  KilnBeat beat = kiln_schedule_get_beat (schedule, (*position)++);
  KilnMoment after = { wanted.rounds + wanted.ends_round,
                       wanted.ends_round ? 0 : kiln_setup_get_step (setup, wanted.step)->number };

  g_assert_cmpmem (&beat, sizeof beat, &wanted, sizeof wanted);
  g_assert_cmpuint (kiln_schedule_locate (schedule, setup, after), ==, *position);
  g_assert_cmpuint (kiln_schedule_count_rounds (schedule, *position), ==, after.rounds);
}

static void
assert_swaps (const KilnSchedule *schedule, guint *holders, guint rounds)
{
  for (guint i = 0; i < schedule->n_swaps; i += 2)
    {
      guint held = holders[schedule->swaps[i]];

      holders[schedule->swaps[i]] = holders[schedule->swaps[i + 1]];
      holders[schedule->swaps[i + 1]] = held;
    }
  for (guint i = 0; i < N_BUFFERS; i++)
    g_assert_cmpuint (kiln_schedule_follow (schedule, i, rounds), ==, holders[i]);
}

/* The schedule's arithmetic agrees with a host program's plain loops. */
static void
test_beats (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (KilnOptions) options = kiln_options_new ();

  for (int i = 0; i < 300; i++)
    {
      g_autoptr (KilnSetup) setup = make_setup (random);
      guint holders[N_BUFFERS] = { 0, 1, 2, 3 };
      KilnSchedule schedule;
      guint64 position = 0;
      guint step = 0;

      g_assert_true (kiln_schedule_read (&schedule, setup, options, NULL));
      for (; step < schedule.first_looped; step++)
        assert_next (&schedule, setup, &position, (KilnBeat){ step });
      for (guint round = 0; round < schedule.n_rounds; round++)
        {
          for (step = schedule.first_looped; kiln_schedule_is_looped (&schedule, step); step++)
            assert_next (&schedule, setup, &position, (KilnBeat){ step, round });
          assert_next (&schedule, setup, &position, (KilnBeat){ step - 1, round, TRUE });
          assert_swaps (&schedule, holders, round + 1);
        }
      for (; step < schedule.n_steps; step++)
        assert_next (&schedule, setup, &position, (KilnBeat){ step, schedule.n_rounds });
      g_assert_cmpuint (position, ==, kiln_schedule_count_beats (&schedule));
      kiln_schedule_clear (&schedule);
    }
}

static void
test_steps_are_stored (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (GKeyFile) keys = g_key_file_new ();

  /* This step belongs to the run "My run 2". */
  g_key_file_set_string (keys, "Step My run 2 1", "Kernel", "other");
  for (int i = 0; i < 20; i++)
    {
      g_autoptr (KilnSetup) setup = make_setup (random);
      g_autoptr (KilnSetup) read = NULL;
      g_autoptr (GHashTable) steps = NULL;

      g_assert_true (kiln_setup_write_keys (setup, keys, "Run My run", NULL));
      steps = kiln_setup_index_steps (keys);
      read = kiln_setup_read_keys (keys, steps, "Run My run", NULL);
      g_assert_true (kiln_setup_needs_version_2 (read));
      g_assert_cmpstr (read->swap, ==, setup->swap);
      g_assert_cmpuint (read->steps->len, ==, setup->steps->len);
      for (guint j = 0; j < read->steps->len; j++)
        g_assert_cmpuint (kiln_setup_get_step (read, j)->number, ==, 10 * (j + 1));
    }

  kiln_setup_remove_keys (keys, "Run My run");
  g_assert_false (g_key_file_has_group (keys, "Step My run 10"));
  g_assert_true (g_key_file_has_group (keys, "Step My run 2 1"));
}

/* Any part of a generated buffer is as in the whole, since a worker makes it in chunks. */
static void
test_generator_parts (void)
{
  static const guint widths[] = { 1, 2, 3, 16 };
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (GBytes) pattern = g_bytes_new_static ("abcdefg", 7);

  for (int i = 0; i < 500; i++)
    {
      KilnGenerator generator = {
        g_rand_int_range (random, KILN_GENERATOR_ZEROS, KILN_GENERATOR_RANDOM + 1),
        { g_rand_int_range (random, 0, KILN_SCALAR_DOUBLE + 1),
          widths[g_rand_int_range (random, 0, 4)] },
        g_rand_int (random),
        pattern,
      };
      gsize each = kiln_element_type_get_size (generator.type);
      gsize start = each * g_rand_int_range (random, 0, 300);
      gsize size = each * g_rand_int_range (random, 1, 50);
      g_autofree guint8 *whole = g_malloc (start + size);
      g_autofree guint8 *part = g_malloc (size);

      kiln_generator_make (&generator, 0, whole, start + size);
      kiln_generator_make (&generator, start, part, size);
      g_assert_cmpmem (part, size, whole + start, size);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/schedule/beats", test_beats);
  g_test_add_func ("/schedule/steps-are-stored", test_steps_are_stored);
  g_test_add_func ("/schedule/generator-parts", test_generator_parts);
  return g_test_run ();
}
