#include <math.h>

#include "core/tune/kiln-macro-use.h"
#include "core/tune/kiln-search.h"
#include "kiln-test-cook.h"
#include "kiln-test-judge.h"

#define N_SEEDS 40

/* The macros of @tries have spaces between them. */
static KilnMacroSpace *
make_space (const char *tries, const char *condition, GError **error)
{
  g_autoptr (KilnSetup) setup = kiln_setup_new ();
  g_auto (GStrv) words = g_strsplit (tries, " ", -1);

  for (char **word = words; *word != NULL; word++)
    if (!kiln_setup_add_try (setup, *word, error))
      return NULL;
  setup->where = g_strdup (condition);
  return kiln_macro_space_new (setup, error);
}

static gint64
get_number (const KilnMacroSpace *space, guint64 point, guint axis)
{
  return g_ascii_strtoll (kiln_macro_space_get_value (space, point, axis), NULL, 10);
}

static KilnCooked *
cook (const char *text)
{
  g_autoptr (KilnCooker) cooker = kiln_cooker_new ();
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  kiln_cooker_set_unsaved (cooker, "/k.cl", bytes);
  return kiln_test_cook_file (cooker, "/k.cl", options, NULL);
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "", "nothing to try" },
    { "A", "is not a macro with its values" },
    { "A=1 A=2", "has its values already" },
    { "A=1,2;B=3", "Give each macro by itself" },
    { "A=1,,2", "is empty" },
    { "A=1..3,2", "value 2 twice" },
    { "A=3..1", "no range" },
    { "A=0..2000000000", "more than 256" },
    { "A(x)=1", "not the name of a macro" },
    { "A:int=1", "not the name of a macro" },
    { "A=1..256 B=1..256 C=1..256 D=1..256 E=1..256 F=1..256 G=1..256 H=1..256", "too many" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (make_space (cases[i][0], NULL, &error));
      kiln_assert_contains (error->message, cases[i][1]);
    }
}

static void
test_points_in_other_spaces (void)
{
  g_autoptr (KilnMacroSpace) one = make_space ("A=1..3 T=float,min(1,2)", NULL, NULL);
  g_autoptr (KilnMacroSpace) other = make_space ("T=min(1,2),half A=3,2", NULL, NULL);
  guint n_shared = 0;

  for (guint64 point = 0; point < one->size; point++)
    {
      g_autoptr (GVariant) values = g_variant_ref_sink (kiln_macro_space_pack (one, point));
      guint64 same, like;

      g_assert_true (kiln_macro_space_unpack (one, values, &same));
      g_assert_cmpuint (same, ==, point);
      if (!kiln_macro_space_unpack (other, values, &like))
        continue;
      n_shared++;
      g_assert_cmpint (get_number (other, like, 1), ==, get_number (one, point, 0));
      g_assert_cmpstr (kiln_macro_space_get_value (other, like, 0), ==, "min(1,2)");
    }
  g_assert_cmpuint (n_shared, ==, 2);
}

static void
test_condition_names_source (void)
{
  g_autoptr (KilnCooked) cooked =
      cook ("#ifndef A\n#define A 9\n#endif\n#define TWICE (2 * A)\n"
            "#if A > 2\n#define WIDE 1\n#else\n#define WIDE 0\n#endif\n");
  g_autoptr (KilnMacroSpace) space = make_space ("A=1..4", "TWICE <= LIMIT", NULL);
  g_autoptr (KilnMacroSpace) unsteady = make_space ("A=1..4", "WIDE", NULL);
  g_autoptr (KilnOptions) options = kiln_test_options_new ("-DLIMIT=4 -DA=7");
  g_autoptr (GError) error = NULL;
  gboolean is_wanted;

  g_assert_true (kiln_macro_space_bind_condition (space, options, cooked, NULL));
  for (guint64 point = 0; point < space->size; point++)
    {
      g_assert_true (kiln_macro_space_test (space, point, &is_wanted, NULL));
      g_assert_cmpint (is_wanted, ==, point < 2);
    }

  g_assert_false (kiln_macro_space_bind_condition (unsteady, options, cooked, &error));
  kiln_assert_contains (error->message, "under a test of A");
}

static void
test_macros_without_effect (void)
{
  g_autoptr (KilnCooked) cooked = cook ("#ifndef A\n#define A 1\n#endif\n#define B 2\n");
  g_autoptr (KilnMacroSpace) space = make_space ("A=5 B=2,3", NULL, NULL);
  g_autoptr (KilnOptions) same = kiln_macro_space_dup_options (space, 0);
  g_autoptr (KilnOptions) other = kiln_macro_space_dup_options (space, 1);
  g_autoptr (GError) error = NULL;

  g_assert_true (kiln_cooked_keeps_macros (cooked, same, same, NULL));
  g_assert_false (kiln_cooked_keeps_macros (cooked, other, other, &error));
  kiln_assert_contains (error->message, "k.cl:4 defines B anew");

  g_assert_true (kiln_code_names_macro ("x[A]", "A"));
  g_assert_false (kiln_code_names_macro ("AA /* A */ \"A\" // A", "A"));
}

static gboolean
take_next (KilnSearch *search, guint64 *point)
{
  KilnSearchStep step;

  while ((step = kiln_search_next (search, point, NULL)) == KILN_SEARCH_GOES_ON)
    continue;
  return step == KILN_SEARCH_FOUND;
}

/* Whatever times it hears, a search hands out each wanted point exactly once. */
static void
test_search_is_complete (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      int n_a = g_rand_int_range (random, 1, 14), n_b = g_rand_int_range (random, 1, 14);
      g_autofree char *tries = g_strdup_printf ("A=1..%d B=1..%d", n_a, n_b);
      g_autoptr (KilnMacroSpace) space = make_space (tries, "(A + B) % 3 != 0", NULL);
      g_autoptr (KilnSearch) search = kiln_search_new (space, seed);
      g_autofree int *counts = g_new0 (int, space->size);
      guint64 point;

      while (take_next (search, &point))
        {
          counts[point]++;
          kiln_search_hear (search, point, g_rand_int_range (random, 0, 5));
        }
      for (point = 0; point < space->size; point++)
        g_assert_cmpint (counts[point], ==,
                         (get_number (space, point, 0) + get_number (space, point, 1)) % 3 != 0);
    }
}

/* Returns the best of 300 points in a bowl of a million, and adds them to @trail. */
static double
descend (guint32 seed, GArray *trail)
{
  g_autoptr (KilnMacroSpace) space =
      make_space ("A=0..9 B=0..9 C=0..9 D=0..9 E=0..9 F=0..9", NULL, NULL);
  g_autoptr (KilnSearch) search = kiln_search_new (space, seed);
  double best = G_MAXDOUBLE;
  guint64 point;

  for (guint i = 0; i < 300 && take_next (search, &point); i++)
    {
      double seconds = 1;

      for (guint axis = 0; axis < space->n_axes; axis++)
        seconds += fabs ((double) get_number (space, point, axis) - axis);
      kiln_search_hear (search, point, seconds);
      g_array_append_val (trail, point);
      best = MIN (best, seconds);
    }
  return best;
}

static void
test_search_descends (void)
{
  g_autoptr (GArray) first = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_autoptr (GArray) again = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_autoptr (GArray) other = g_array_new (FALSE, FALSE, sizeof (guint64));

  g_assert_cmpfloat (descend (1, first), ==, 1);
  descend (1, again);
  g_assert_cmpfloat (descend (2, other), ==, 1);
  g_assert_cmpmem (first->data, first->len * sizeof (guint64), again->data,
                   again->len * sizeof (guint64));
  g_assert_cmpuint (g_array_index (first, guint64, 0), !=, g_array_index (other, guint64, 0));
}

static void
test_search_meets_bad_condition (void)
{
  g_autoptr (KilnMacroSpace) space = make_space ("A=0", "4 % A", NULL);
  g_autoptr (KilnSearch) search = kiln_search_new (space, 1);
  g_autoptr (GError) error = NULL;
  guint64 point;

  g_assert_cmpint (kiln_search_next (search, &point, &error), ==, KILN_SEARCH_ENDED);
  kiln_assert_contains (error->message, "cannot be tested for A=0");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/macro-space/refusals", test_refusals);
  g_test_add_func ("/macro-space/points-in-other-spaces", test_points_in_other_spaces);
  g_test_add_func ("/macro-space/condition-names-source", test_condition_names_source);
  g_test_add_func ("/macro-space/macros-without-effect", test_macros_without_effect);
  g_test_add_func ("/macro-space/search-is-complete", test_search_is_complete);
  g_test_add_func ("/macro-space/search-descends", test_search_descends);
  g_test_add_func ("/macro-space/search-meets-bad-condition", test_search_meets_bad_condition);
  return g_test_run ();
}
