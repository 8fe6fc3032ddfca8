#include "engine/build/kiln-build-private.h"
#include "engine/reduce/kiln-failure.h"
#include "kiln-test-rig.h"

static void
test_messages (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("quick");
  g_autoptr (KilnBuild) both = NULL;
  g_autoptr (KilnBuild) second = NULL;
  g_autoptr (KilnBuild) healthy = NULL;
  g_autoptr (KilnFailure) first = NULL;
  g_autoptr (KilnFailure) matched = NULL;

  if (rig == NULL)
    return;

  both = kiln_test_rig_build (rig, "void f (int pixel) { one = 1; pixl = 2; }\n");
  second = kiln_test_rig_build (rig, "\n\nvoid g (void) { pixl; }\n");
  healthy = kiln_test_rig_build (rig, KILN_TEST_KERNEL);
  first = kiln_failure_new (both, NULL, NULL);
  matched = kiln_failure_new (both, NULL, "did you mean 'pixel'");

  g_assert_true (kiln_failure_is_shown_by (first, both, NULL));
  g_assert_false (kiln_failure_is_shown_by (first, second, NULL));
  g_assert_true (kiln_failure_is_shown_by (matched, second, NULL));
  g_assert_false (kiln_failure_is_shown_by (matched, healthy, NULL));
  g_assert_null (kiln_failure_new (both, NULL, "no such text"));
  g_assert_null (kiln_failure_new (healthy, NULL, NULL));
}

static const struct
{
  KilnBuildStatus status;
  gboolean same;
  const char *messages[2];
  const char *outputs[2];
} pairs[] = {
  { KILN_BUILD_FAILED, TRUE, { "(unnamed at /tmp/a.cl:1:2)", "(unnamed at input.cl:30:4)" } },
  { KILN_BUILD_FAILED, TRUE, { "uses 0x4000 bytes, line 3", "uses 0xc0 bytes, line 12" } },
  { KILN_BUILD_FAILED, FALSE, { "expected 2, have 1", "expected 2, have 3" } },
  { KILN_BUILD_FAILED, FALSE, { "expected ';'", "expected ')'" } },
  { KILN_BUILD_CRASHED, FALSE, { "SIGSEGV", "SIGILL" } },
  { KILN_BUILD_CRASHED, TRUE, { "SIGSEGV", "SIGSEGV" }, { "1 warning generated.", "" } },
  { KILN_BUILD_CRASHED, FALSE, { "", "" }, { "Assertion `a' failed.", "Assertion `b' failed." } },
  { KILN_BUILD_CRASHED, TRUE, { "", "" }, { "LLVM ERROR: no t4", "LLVM ERROR: no t19" } },
  { KILN_BUILD_TIMEOUT, TRUE, { "within 1 s", "within 2 s" } },
};

static KilnBuild *
make_up_build (KilnBuild *model, gsize pair, gsize side)
{
  KilnBuild *build = kiln_build_new (model->cooked, model->device);

  build->status = pairs[pair].status;
  kiln_build_add_error (build, pairs[pair].messages[side]);
  if (pairs[pair].outputs[side] != NULL)
    {
      g_free (build->output);
      build->output = g_strdup (pairs[pair].outputs[side]);
    }
  return build;
}

static void
test_what_counts (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("fake");
  g_autoptr (KilnBuild) model = kiln_test_rig_build (rig, "");

  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_autoptr (KilnBuild) one = make_up_build (model, i, 0);
      g_autoptr (KilnBuild) other = make_up_build (model, i, 1);
      g_autoptr (KilnFailure) failure = kiln_failure_new (one, NULL, NULL);

      g_test_message ("Pair %" G_GSIZE_FORMAT, i);
      g_assert_cmpint (kiln_failure_is_shown_by (failure, other, NULL), ==, pairs[i].same);
    }
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/failure/messages", test_messages);
  g_test_add_func ("/failure/what-counts", test_what_counts);
  return g_test_run ();
}
