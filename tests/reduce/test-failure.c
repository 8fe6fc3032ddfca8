#include "kiln-build-private.h"
#include "kiln-failure.h"
#include "kiln-test-rig.h"

static void
test_messages (void)
{
  g_autoptr (KilnTestRig) rig = kiln_test_rig_new ("oclgrind");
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
  const char *messages[2];
  const char *outputs[2];
  gboolean same;
} pairs[] = {
  { KILN_BUILD_FAILED,
    { "(unnamed at /tmp/a.cl:1:2)", "(unnamed at input.cl:30:4)" },
    .same = TRUE },
  { KILN_BUILD_FAILED, { "uses 0x4000 bytes, line 3", "uses 0xc0 bytes, line 12" }, .same = TRUE },
  { KILN_BUILD_FAILED, { "expected 2, have 1", "expected 2, have 3" } },
  { KILN_BUILD_FAILED, { "expected ';'", "expected ')'" } },
  { KILN_BUILD_CRASHED, { "SIGSEGV", "SIGILL" } },
  { KILN_BUILD_CRASHED, { "SIGSEGV", "SIGSEGV" }, { "1 warning generated.", "" }, TRUE },
  { KILN_BUILD_CRASHED,
    { "SIGABRT", "SIGABRT" },
    { "Assertion `a' failed.", "Assertion `b' failed." } },
  { KILN_BUILD_CRASHED,
    { "SIGABRT", "SIGABRT" },
    { "LLVM ERROR: Cannot select: t4", "LLVM ERROR: Cannot select: t19" },
    TRUE },
  { KILN_BUILD_TIMEOUT, { "within 1 s", "within 2 s" }, .same = TRUE },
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

      g_test_message ("%s", pairs[i].messages[0]);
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
