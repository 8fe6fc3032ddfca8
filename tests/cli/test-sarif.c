#include "kiln-test-run.h"

#define PROJECT                                                                                    \
  "[Kiln Project]\nVersion=1\nEntry=a.cl\n"                                                        \
  "[Profile Float]\nOptions=-DT=float\n[Profile Double]\nOptions=-DT=double\n"

#define RESULTS "$.runs[0].results"
#define PLACES RESULTS "[*].locations[0].physicalLocation"

/* Asserts that each of the objects at @path has a string that is not empty at @member. */
static void
assert_all_have (JsonNode *root, const char *path, const char *member)
{
  g_autofree char *longer = g_strconcat (path, member, NULL);
  g_autoptr (JsonNode) objects = json_path_query (path, root, NULL);
  g_autoptr (JsonNode) found = json_path_query (longer, root, NULL);
  JsonArray *strings = json_node_get_array (found);

  g_assert_cmpuint (json_array_get_length (strings), ==,
                    json_array_get_length (json_node_get_array (objects)));
  for (guint i = 0; i < json_array_get_length (strings); i++)
    g_assert_cmpstr (json_array_get_string_element (strings, i), >, "");
}

/* What GitHub's code scanning demands beyond the schema. */
static void
assert_github_accepts (KilnTestRun *run)
{
  g_autoptr (JsonNode) root = json_from_string (run->out, NULL);

  kiln_test_expect_json (run, "$.runs[*].invocations[*].executionSuccessful", "[true]");
  assert_all_have (root, RESULTS "[*]", ".message.text");
  assert_all_have (root, RESULTS "[*]", ".locations[0].physicalLocation.artifactLocation.uri");
  assert_all_have (root, RESULTS "[*].relatedLocations[*]",
                   ".physicalLocation.artifactLocation.uri");
}

static void
test_results (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestRun) run = NULL;
  g_autoptr (KilnTestRun) clean = NULL;

  if (!kiln_test_register (folder, "rusticl") || !kiln_test_register (folder, "pocl"))
    return;

  kiln_test_folder_write (folder, "p.kiln", PROJECT);
  kiln_test_folder_write (folder, "a.cl", "#include \"é #1.h\"\nvoid f (void) { T x; }\n");
  kiln_test_folder_write (
      folder, "é #1.h",
      "#line 70 \"generator.py\"\n#error {0}\n/* 日本 */ constant int n = oops_zq;\n");
  run = kiln_test_run (folder, 1, "clkiln build p.kiln --profile all -d all --format sarif");
  assert_github_accepts (run);
  kiln_test_expect_json (run, "$.version", "[\"2.1.0\"]");
  kiln_test_expect_json (run, "$.runs[0].columnKind", "[\"unicodeCodePoints\"]");
  kiln_test_expect_json (run, "$.runs[0].invocations[0].executionSuccessful", "[true]");
  kiln_test_expect_json (run, PLACES ".artifactLocation.uri",
                         "[\"%C3%A9%20%231.h\",\"%C3%A9%20%231.h\",\"a.cl\"]");
  kiln_test_expect_json (run, PLACES ".region.startLine", "[2,3,2]");
  kiln_test_expect_json (run, PLACES ".region.startColumn", "[2,27,17]");
  kiln_test_expect_json (run, RESULTS "[0].message.text", "[\"{{0}}\"]");
  kiln_test_expect_json (run, RESULTS "[*].properties.profiles",
                         "[[\"Float\",\"Double\"],[\"Float\",\"Double\"],[\"Double\"]]");
  kiln_test_expect_json (run, RESULTS "[2].properties.devices", "[[\"rusticl:0\"]]");
  kiln_assert_contains (run->out, "Doubles need cl_khr_fp64");

  clean =
      kiln_test_run (folder, 0, "echo 'kernel void k (void) {}' | clkiln build - --format sarif");
  kiln_test_expect_json (clean, RESULTS, "[[]]");
}

static void
test_without_places (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestRun) run = NULL;

  kiln_test_folder_write (folder, "a.cl", "EXIT");
  kiln_test_register (folder, "fake");
  run = kiln_test_run (
      folder, 3, "mkdir in && cd in && echo FAIL | clkiln build ../a.cl - lost.cl --format sarif");
  assert_github_accepts (run);
  kiln_test_expect_json (run, RESULTS "[*].ruleId", "[\"driver-failure\",\"build-error\"]");
  kiln_test_expect_json (run, RESULTS "[1].locations[0].physicalLocation.artifactLocation.uri",
                         "[\"%3Cstdin%3E\"]");
  kiln_test_expect_json (run, "$.runs[0].invocations[0].exitCode", "[3]");
  kiln_test_expect_json (run, "$.runs[0].invocations[0].toolExecutionNotifications[*].level",
                         "[\"error\"]");
  g_assert_true (g_regex_match_simple ("\"file:///[^\"]*/a\\.cl\"", run->out, 0, 0));
  kiln_assert_contains (run->out, "lost.cl");
}

static void
test_note_in_driver_header (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestRun) run = NULL;

  if (!kiln_test_register (folder, "oclgrind"))
    return;

  kiln_test_folder_write (folder, "a.cl",
                          "#error\nkernel void k (global int *o) { o[0] = oops; }\n");
  run = kiln_test_run (folder, 1, "clkiln build a.cl --format sarif");
  assert_github_accepts (run);
  kiln_test_expect_json (run, PLACES ".region.startLine", "[1,2]");
  kiln_test_expect_json (run, RESULTS "[1].relatedLocations[*].physicalLocation.region.startLine",
                         "[2]");
}

static void
test_too_many_results (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestRun) run = NULL;

  if (!kiln_test_register (folder, "quick"))
    return;

  run = kiln_test_run (folder, 1,
                       "{ yes '#warning w' | head -n 25000; echo '#error last'; } >a.cl && "
                       "clkiln build a.cl --format sarif >a.sarif; status=$?; "
                       "grep -c ruleId a.sarif; grep -m 2 'Only\\|last' a.sarif; exit $status");
  g_assert_true (g_str_has_prefix (run->out, "25000\n"));
  kiln_assert_contains (run->out, "Only 25000 of 25001 results");
  kiln_assert_contains (run->out, "\"last\"");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/sarif/results", test_results);
  g_test_add_func ("/sarif/without-places", test_without_places);
  g_test_add_func ("/sarif/note-in-driver-header", test_note_in_driver_header);
  g_test_add_func ("/sarif/too-many-results", test_too_many_results);
  return g_test_run ();
}
