#include "kiln-test-run.h"

#define PROJECT                                                                                    \
  "[Kiln Project]\nVersion=1\nEntry=a.cl\n"                                                        \
  "[Profile Float]\nOptions=-DT=float\n[Profile Double]\nOptions=-DT=double\n"

#define RESULTS "$.runs[0].results"
#define PLACES RESULTS "[*].locations[0].physicalLocation"

/* NULL if the test has been skipped. */
static KilnTestFolder *
new_folder (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  kiln_test_folder_write (folder, "a.cl",
                          "kernel void k (global float *f) { T x = f[1]; f[0] = x; }\n");
  kiln_test_folder_write (folder, "p.kiln", PROJECT);
  if (!kiln_test_register (folder, "rusticl") || !kiln_test_register (folder, "oclgrind"))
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
      "\n\np.kiln +Float +Double\n"
      "rusticl:0 +ok · [\\d.]+ m?s +failed · 1 error \\(1 only here\\) · [\\d.]+ m?s\n"
      "oclgrind:0 +ok · [\\d.]+ m?s +ok · [\\d.]+ m?s\n$",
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
      kiln_test_run (folder, 2, "clkiln build p.kiln --profile Double --profile all --format json");
  kiln_test_expect_json (foreign, "$.builds[*].profile", "[\"Double\",\"Float\"]");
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

static void
test_sarif (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ();
  g_autoptr (KilnTestRun) run = NULL;
  g_autoptr (KilnTestRun) clean = NULL;

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "a.cl", "#include \"é #1.h\"\nvoid f (void) { T x; }\n");
  kiln_test_folder_write (
      folder, "é #1.h",
      "#line 70 \"generator.py\"\n/* 日本 */ constant int n = oops_zq;\n#error {0}\n");
  run = kiln_test_run (folder, 1, "clkiln build p.kiln --profile all -d all --format sarif");
  kiln_test_expect_json (run, "$.version", "[\"2.1.0\"]");
  kiln_test_expect_json (run, "$.runs[0].columnKind", "[\"unicodeCodePoints\"]");
  kiln_test_expect_json (run, "$.runs[0].invocations[0].executionSuccessful", "[true]");
  kiln_test_expect_json (run, PLACES ".artifactLocation.uri",
                         "[\"%C3%A9%20%231.h\",\"%C3%A9%20%231.h\",\"a.cl\"]");
  kiln_test_expect_json (run, PLACES ".region.startLine", "[2,3,2]");
  kiln_test_expect_json (run, PLACES ".region.startColumn", "[27,2,17]");
  kiln_test_expect_json (run, RESULTS "[1].message.text", "[\"{{0}}\"]");
  kiln_test_expect_json (run, RESULTS "[*].properties.profiles",
                         "[[\"Float\",\"Double\"],[\"Float\",\"Double\"],[\"Double\"]]");
  kiln_test_expect_json (run, RESULTS "[2].properties.devices", "[[\"rusticl:0\"]]");
  kiln_assert_contains (run->out, "Doubles need cl_khr_fp64");

  clean =
      kiln_test_run (folder, 0, "echo 'kernel void k (void) {}' | clkiln build - --format sarif");
  kiln_test_expect_json (clean, RESULTS, "[[]]");
}

static void
test_sarif_without_places (void)
{
  g_autoptr (KilnTestFolder) folder = new_fake_folder ("EXIT");
  g_autoptr (KilnTestRun) run = NULL;

  run = kiln_test_run (
      folder, 3, "mkdir in && cd in && echo FAIL | clkiln build ../a.cl - lost.cl --format sarif");
  kiln_test_expect_json (run, RESULTS "[*].ruleId", "[\"driver-failure\",\"build-error\"]");
  kiln_test_expect_json (
      run, RESULTS "[1].locations[0].physicalLocation",
      "[{\"artifactLocation\":{\"description\":{\"text\":\"standard input\"}}}]");
  kiln_test_expect_json (run, "$.runs[0].invocations[0].executionSuccessful", "[false]");
  g_assert_true (g_regex_match_simple ("\"file:///[^\"]*/a\\.cl\"", run->out, 0, 0));
  kiln_assert_contains (run->out, "lost.cl");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/summary/table", test_table);
  g_test_add_func ("/summary/all-profiles", test_all_profiles);
  g_test_add_func ("/summary/repeat", test_repeat);
  g_test_add_func ("/summary/progress", test_progress);
  g_test_add_func ("/summary/sarif", test_sarif);
  g_test_add_func ("/summary/sarif-without-places", test_sarif_without_places);
  return g_test_run ();
}
