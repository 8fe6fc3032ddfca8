#include "core/run/kiln-setup-keys.h"
#include "workbench/runs/sequences/kiln-positions.h"
#include "workbench/runs/sequences/kiln-sequence-edits.h"

#define SEED 14
#define N_TRIALS 300

#define HEAT                                                                                       \
  "[Run h]\nBuffer.a=iota:8\nBuffer.ab=zeros:8\nRounds=5\nLoop=20-30\nSwap=a, ab\n"                \
  "Expect.a=iota:8\nTolerance.a=0.5\nExpect.30.out=zeros:8\n"                                      \
  "[Step h 10]\nKernel=first\nArg.x=&a\n"                                                          \
  "[Step h 20]\nKernel=second\nArg.x=&a+4:2\nArg.y=&ab\n"                                          \
  "[Step h 30]\nKernel=third\n"

static KilnSetup *
read_setup (const char *text)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autoptr (GHashTable) steps = NULL;

  g_assert_true (g_key_file_load_from_data (keys, text, -1, G_KEY_FILE_NONE, NULL));
  steps = kiln_setup_index_steps (keys);
  return kiln_setup_read_keys (keys, steps, "Run h", NULL);
}

static const char *
get_value (GPtrArray *bindings, const char *name)
{
  const KilnBinding *binding = kiln_bindings_lookup (bindings, name);

  return binding != NULL ? binding->value : NULL;
}

static const char *
get_argument (const KilnSetup *setup, guint step, const char *name)
{
  return get_value (kiln_setup_get_step (setup, step)->arguments, name);
}

static void
test_order (void)
{
  g_autoptr (KilnSetup) setup = read_setup (HEAT);

  kiln_sequence_exchange_steps (setup, 1);
  g_assert_cmpstr (kiln_setup_get_step (setup, 1)->kernel, ==, "third");
  g_assert_cmpuint (kiln_setup_get_step (setup, 1)->number, ==, 2);
  g_assert_cmpstr (setup->loop, ==, "2-3");
  g_assert_cmpstr (get_value (setup->expectations, "2.out"), ==, "zeros:8");

  kiln_sequence_copy_step (setup, 2);
  g_assert_cmpstr (setup->loop, ==, "2-4");
  kiln_sequence_remove_step (setup, 0);
  g_assert_cmpstr (setup->loop, ==, "1-3");
  g_assert_cmpstr (get_value (setup->expectations, "1.out"), ==, "zeros:8");
  kiln_sequence_remove_step (setup, 0);
  g_assert_cmpuint (setup->expectations->len, ==, 1);
}

static void
test_last_of_the_loop (void)
{
  g_autoptr (KilnSetup) setup = read_setup (HEAT);

  kiln_sequence_remove_step (setup, 1);
  g_assert_cmpstr (setup->loop, ==, "2");
  kiln_sequence_remove_step (setup, 1);
  g_assert_null (setup->loop);
  g_assert_null (setup->rounds);
}

static void
test_buffers (void)
{
  g_autoptr (KilnSetup) setup = read_setup (HEAT);
  g_autofree char *free_name = kiln_sequence_dup_free_name (setup, "a");

  g_assert_cmpstr (free_name, ==, "a2");
  g_assert_false (kiln_sequence_check_buffer_name (setup, "ab", NULL));
  g_assert_false (kiln_sequence_check_buffer_name (setup, "a b", NULL));
  g_assert_false (kiln_sequence_check_buffer_name (setup, "", NULL));

  kiln_sequence_rename_buffer (setup, "a", "now");
  g_assert_cmpstr (get_value (setup->buffers, "now"), ==, "iota:8");
  g_assert_cmpstr (get_value (setup->tolerances, "now"), ==, "0.5");
  g_assert_cmpstr (get_argument (setup, 1, "x"), ==, "&now+4:2");
  g_assert_cmpstr (get_argument (setup, 1, "y"), ==, "&ab");
  g_assert_cmpstr (setup->swap, ==, "now,ab");

  kiln_sequence_remove_buffer (setup, "now");
  g_assert_null (get_argument (setup, 0, "x"));
  g_assert_null (get_value (setup->expectations, "now"));
  g_assert_null (setup->swap);
  g_assert_cmpstr (get_argument (setup, 1, "y"), ==, "&ab");
}

static void
test_end (void)
{
  g_autoptr (KilnSetup) setup =
      read_setup ("[Run h]\nGlobal=8\nBuffer.a:uchar=iota:8\nRounds=2\nExpect.a=zeros:8\n"
                  "[Step h 1]\nKernel=k\nArg.x=&a\n");

  kiln_sequence_end (setup);
  g_assert_false (kiln_setup_needs_version_2 (setup));
  g_assert_cmpstr (setup->kernel, ==, "k");
  g_assert_cmpstr (setup->global, ==, "8");
  g_assert_cmpstr (kiln_bindings_lookup (setup->arguments, "x")->type, ==, "uchar");
  g_assert_cmpstr (get_value (setup->expectations, "x"), ==, "zeros:8");
}

static void
test_end_with_crossed_names (void)
{
  g_autoptr (KilnSetup) setup =
      read_setup ("[Run h]\nBuffer.a=iota:8\nBuffer.b=zeros:8\nExpect.b=fill:8:1\n"
                  "[Step h 1]\nKernel=k\nArg.a=&b\nArg.b=&a\n");

  kiln_sequence_end (setup);
  g_assert_cmpstr (get_value (setup->arguments, "a"), ==, "zeros:8");
  g_assert_cmpstr (get_value (setup->expectations, "a"), ==, "fill:8:1");
  g_assert_null (get_value (setup->expectations, "b"));
}

static void
assert_position (KilnItinerary itinerary, guint64 position, guint step, guint rounds)
{
  g_assert_cmpuint (kiln_itinerary_get_step (itinerary, position), ==, step);
  g_assert_cmpuint (kiln_itinerary_count_rounds (itinerary, position), ==, rounds);
  g_assert_cmpuint (kiln_itinerary_locate_step (itinerary, step, position), ==, position);
}

/* The arithmetic of positions agrees with counting the launches one by one. */
static void
test_positions (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (SEED);

  for (guint trial = 0; trial < N_TRIALS; trial++)
    {
      KilnItinerary itinerary = { g_rand_int_range (dice, 0, 3), g_rand_int_range (dice, 1, 4),
                                  g_rand_int_range (dice, 0, 3), g_rand_int_range (dice, 0, 6) };
      guint64 position = 0;

      for (guint i = 0; i < itinerary.n_before; i++)
        assert_position (itinerary, ++position, i, 0);
      for (guint round = 0; round < itinerary.n_rounds; round++)
        {
          g_assert_cmpuint (kiln_itinerary_locate_round (itinerary, round), ==, position);
          for (guint i = 0; i < itinerary.n_looped; i++)
            assert_position (itinerary, ++position, itinerary.n_before + i,
                             round + (i + 1 == itinerary.n_looped));
        }
      for (guint i = 0; i < itinerary.n_after; i++)
        assert_position (itinerary, ++position, itinerary.n_before + itinerary.n_looped + i,
                         itinerary.n_rounds);
      g_assert_cmpuint (kiln_itinerary_get_end (itinerary), ==, position);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sequence-edits/order", test_order);
  g_test_add_func ("/sequence-edits/last-of-the-loop", test_last_of_the_loop);
  g_test_add_func ("/sequence-edits/buffers", test_buffers);
  g_test_add_func ("/sequence-edits/end", test_end);
  g_test_add_func ("/sequence-edits/end-with-crossed-names", test_end_with_crossed_names);
  g_test_add_func ("/sequence-edits/positions", test_positions);
  return g_test_run ();
}
