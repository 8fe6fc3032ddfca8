#include "core/reduce/kiln-launch-cuts.h"

/* An oracle that wants one work-item of a launch in one dimension. */
static gboolean
has_item (const KilnSetup *launch, gpointer item)
{
  guint64 offset = launch->offset != NULL ? g_ascii_strtoull (launch->offset, NULL, 10) : 0;
  guint64 global = g_ascii_strtoull (launch->global, NULL, 10);

  return *(guint64 *) item >= offset && *(guint64 *) item < offset + global;
}

static void
test_keeps_the_item (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < 200; i++)
    {
      guint64 unit = g_rand_int_range (rand, 1, 65);
      KilnLaunchSizes sizes = { 1, { unit * g_rand_int_range (rand, 4, 5000) }, { 0 }, { unit } };
      guint64 item = g_rand_int_range (rand, 0, (int) sizes.global[0]);
      g_autoptr (KilnSetup) launch = kiln_setup_new ();
      guint64 global;

      g_assert_true (kiln_launch_cut (launch, sizes, has_item, &item));
      g_assert_true (has_item (launch, &item));
      global = g_ascii_strtoull (launch->global, NULL, 10);
      g_assert_true (global == 2 * unit || global == 3 * unit);
    }
}

static void
test_needs_all (void)
{
  g_autoptr (KilnSetup) launch = kiln_setup_new ();
  guint64 outside = 64;

  g_assert_false (
      kiln_launch_cut (launch, (KilnLaunchSizes){ 1, { 64 }, { 0 }, { 1 } }, has_item, &outside));
  g_assert_null (launch->global);
  g_assert_null (launch->offset);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/launch-cuts/keeps-the-item", test_keeps_the_item);
  g_test_add_func ("/launch-cuts/needs-all", test_needs_all);
  return g_test_run ();
}
