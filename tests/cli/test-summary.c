#include "kiln-test-run.h"

#define PROJECT                                                                                    \
  "[Kiln Project]\nVersion=1\nEntry=a.cl\n"                                                        \
  "[Profile Float]\nOptions=-DT=float\n[Profile Long]\nOptions=-DT=long\n"

/* NULL if the test has been skipped. */
static KilnTestFolder *
new_folder (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  kiln_test_folder_write (
      folder, "a.cl",
      "kernel void k (global float *f) { T x = f[1]; f[0] = x; }\n" KILN_TEST_IF_POCL
      "typedef char only_floats[sizeof (T) == 4 ? 1 : -1];\n#endif\n");
  kiln_test_folder_write (folder, "p.kiln", PROJECT);
  if (!kiln_test_register (folder, "rusticl") || !kiln_test_register (folder, "pocl"))
    return NULL;
  return g_steal_pointer (&folder);
}

static KilnTestFolder *
new_fake_folder (const char *source)
{
  KilnTestFolder *folder = kiln_test_folder_new ();

  kiln_test_folder_write (folder, "a.cl", source);
  kiln_test_register (folder, "fake");
  return folder;
}

static void
test_table (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ();
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  run = kiln_test_run (folder, 1, "clkiln build p.kiln --profile all -d all");
  g_test_message ("%s", run->out);
  g_assert_true (g_regex_match_simple (
      "\n\np.kiln +Float +Long\n"
      "pocl:0 +ok · [\\d.]+ m?s +failed · 1 error \\(1 only here\\) · [\\d.]+ m?s\n"
      "rusticl:0 +ok · [\\d.]+ m?s +ok · [\\d.]+ m?s\n$",
      run->out, 0, 0));
  g_assert_cmpstr (run->err, ==, "");
}

static void
test_all_profiles (void)
{
  g_autoptr (KilnTestFolder) folder = new_fake_folder ("");
  g_autoptr (KilnTestRun) named = NULL;
  g_autoptr (KilnTestRun) foreign = NULL;

  kiln_test_folder_write (folder, "named.kiln", PROJECT "[Profile all]\nOptions=-DALL\n");
  named = kiln_test_run (folder, 0, "clkiln build named.kiln --profile all --format json");
  kiln_test_expect_json (named, "$.builds[*].options", "[\"-DALL\"]");

  kiln_test_folder_write (folder, "p.kiln", PROJECT "[Profile Foreign]\nOptions=-frob\n");
  foreign =
      kiln_test_run (folder, 2, "clkiln build p.kiln --profile Long --profile all --format json");
  kiln_test_expect_json (foreign, "$.builds[*].profile", "[\"Long\",\"Float\"]");
  kiln_assert_contains (foreign->err, "--trust");

  kiln_test_expect (folder, 2, "clkiln cook p.kiln --profile all", "“all”");
  kiln_test_expect (folder, 2, "clkiln build p.kiln --profile all --trust --save-binary b",
                    "single program and profile");
}

static void
test_repeat (void)
{
  g_autoptr (KilnTestFolder) folder = new_fake_folder ("FLAKY");
  g_autoptr (KilnTestRun) flaky = NULL;
  g_autoptr (KilnTestRun) fresh = NULL;

  flaky = kiln_test_run (folder, 3,
                         "FAKE_TOGGLE=$PWD/toggle clkiln build a.cl --repeat 5 --format json");
  kiln_test_expect_json (flaky, "$.builds[*].status", "[\"crashed\"]");
  kiln_test_expect_json (flaky, "$.builds[0].repeat.count", "[5]");
  kiln_test_expect_json (flaky, "$.builds[0].repeat.outcomes[*].status", "[\"ok\",\"crashed\"]");
  kiln_test_expect_json (flaky, "$.builds[0].repeat.outcomes[*].count", "[3,2]");
  kiln_test_expect (
      folder, 3, "FAKE_TOGGLE=$PWD/toggle clkiln build a.cl --repeat 3",
      "3 builds in fresh workers:\n    2 × crashed · The driver crashed with SIGABRT");

  kiln_test_folder_write (folder, "a.cl", "FIRST_ONLY");
  fresh = kiln_test_run (
      folder, 0, "clkiln build a.cl >/dev/null && clkiln build a.cl --repeat 3 --format json");
  kiln_test_expect_json (fresh, "$.builds[0].repeat.outcomes[*].count", "[3]");
  kiln_test_expect_json (fresh, "$.builds[0].cached", "[false]");
}

static void
test_progress (void)
{
  g_autoptr (KilnTestFolder) folder = new_fake_folder ("HANG");
  g_autofree char *script = g_find_program_in_path ("script");
  g_autoptr (KilnTestRun) piped = NULL;
  g_autoptr (KilnTestRun) terminal = NULL;

  if (script == NULL)
    {
      g_test_skip ("script is not installed");
      return;
    }

  piped = kiln_test_run (folder, 3, "clkiln build a.cl --timeout 2");
  g_assert_cmpstr (piped->err, ==, "");
  terminal = kiln_test_run (
      folder, 3,
      "TERM=xterm NO_COLOR=1 script -qec 'clkiln build a.cl --timeout 2' /dev/null </dev/null");
  kiln_assert_contains (terminal->out, "Building a.cl · fake:0\r\033[K");
  kiln_assert_contains (terminal->out, "\r\033[Ka.cl: error: ");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/summary/table", test_table);
  g_test_add_func ("/summary/all-profiles", test_all_profiles);
  g_test_add_func ("/summary/repeat", test_repeat);
  g_test_add_func ("/summary/progress", test_progress);
  return g_test_run ();
}
