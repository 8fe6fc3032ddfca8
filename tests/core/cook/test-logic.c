#include "core/cook/kiln-logic.h"

/* With five unknowns, a truth table is 32 bits. Equal tables must be the same condition. */
static void
test_against_truth_tables (void)
{
  static const guint32 columns[] = { 0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000 };
  guint64 work = 0;
  g_autoptr (KilnLogic) logic = kiln_logic_new (&work);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  KilnCondition conditions[400] = { KILN_NEVER, KILN_ALWAYS };
  guint32 tables[400] = { 0, G_MAXUINT32 };
  gsize n = 2;

  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++, n++)
    {
      conditions[n] = kiln_logic_new_unknown (logic);
      tables[n] = columns[i];
    }

  for (; n < G_N_ELEMENTS (tables); n++)
    {
      int a = g_rand_int_range (random, 0, n);
      int b = g_rand_int_range (random, 0, n);
      int c = g_rand_int_range (random, 0, n);

      conditions[n] = kiln_logic_choose (logic, conditions[a], conditions[b], conditions[c]);
      tables[n] = (tables[a] & tables[b]) | (~tables[a] & tables[c]);
      for (gsize i = 0; i < n; i++)
        g_assert_cmpint (conditions[i] == conditions[n], ==, tables[i] == tables[n]);
    }
}

/* In this order of unknowns, the diagram of x0·y0 + x1·y1 + … doubles with each term. */
static void
test_gives_up_in_time (void)
{
  guint64 work = 0;
  g_autoptr (KilnLogic) logic = kiln_logic_new (&work);
  KilnCondition xs[60], sum = KILN_NEVER;

  for (gsize i = 0; i < G_N_ELEMENTS (xs); i++)
    xs[i] = kiln_logic_new_unknown (logic);
  for (gsize i = 0; i < G_N_ELEMENTS (xs); i++)
    sum = kiln_logic_or (logic, sum, kiln_logic_and (logic, xs[i], kiln_logic_new_unknown (logic)));

  g_assert_true (sum != KILN_NEVER && sum != KILN_ALWAYS);
  g_assert_cmpuint (work, <, 1000000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/logic/against-truth-tables", test_against_truth_tables);
  g_test_add_func ("/logic/gives-up-in-time", test_gives_up_in_time);
  return g_test_run ();
}
