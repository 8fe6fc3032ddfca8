#include "kiln-test-run.h"

#define REGION "$.runs[0].results[*].locations[0].physicalLocation.region"

static void
test_errors_land_in_the_host (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestRun) text = NULL;
  g_autoptr (KilnTestRun) json = NULL;
  g_autoptr (KilnTestRun) sarif = NULL;

  if (!kiln_test_register (folder, "quick"))
    return;
  kiln_test_folder_write (folder, "Host.java",
                          "class Host {\r\n"
                          "  String a = \"kernel void f(global int *x) { }\";\r\n"
                          "  String b = \"kernel void g(global int *x)\\n\"\r\n"
                          "           + \"{\\t/* é */ *x = oops; }\";\r\n"
                          "}\r\n");

  text = kiln_test_run (folder, 1, "clkiln build Host.java");
  kiln_assert_contains (text->out, "1 of 2 programs built");
  kiln_test_expect (folder, 1, "clkiln build Host.java",
                    "Host.java:4:32: error: use of undeclared");

  json = kiln_test_run (folder, 1, "clkiln build Host.java --format json");
  kiln_test_expect_json (json, "$.builds[1].diagnostics[0].line", "[4]");
  kiln_test_expect_json (json, "$.builds[1].diagnostics[0].column", "[32]");

  /* SARIF counts characters. */
  sarif = kiln_test_run (folder, 1, "clkiln build Host.java --format sarif");
  kiln_test_expect_json (sarif, REGION ".startLine", "[4]");
  kiln_test_expect_json (sarif, REGION ".startColumn", "[31]");
}

static void
test_run_and_check (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  if (!kiln_test_register (folder, "oclgrind"))
    return;
  kiln_test_folder_write (folder, "host.py",
                          "open('executed', 'w')\n"
                          "a = 'kernel void stray(global int *x)\\n{\\n\\tx[4] = 1;\\n}'\n"
                          "b = f'kernel void made(global {T} *x) {{ }}'\n"
                          "c = '''kernel void twice(global int *x) {\n"
                          "  x[get_global_id(0)] *= 2; printf(\"%d\\\\n\", 7); }'''\n");

  kiln_test_expect (folder, 0, "clkiln run host.py -k twice --global 2 --arg x=1,2 --expect x=2,4",
                    "as expected");
  kiln_test_expect (folder, 1, "clkiln run host.py -k stray --check --global 1 --arg x=zeros:4",
                    "host.py:2:50: error: out of bounds");
  kiln_test_expect (folder, 1, "clkiln run host.py -k made",
                    "host.py:3:31: error: The host program fills in");
  g_assert_false (g_file_test (kiln_test_folder_get (folder, "executed"), G_FILE_TEST_EXISTS));
}

static void
test_joined_wrapped_files (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  if (!kiln_test_register (folder, "quick"))
    return;
  kiln_test_folder_write (folder, "common.opencl", "// Types\nR\"(\ntypedef TYPE real;\n)\"\n");
  kiln_test_folder_write (folder, "scale.opencl",
                          "R\"(\nkernel void scale(global real *x) { *x *= 3; }\n)\"\n");
  kiln_test_folder_write (
      folder, "p.kiln",
      "[Kiln Project]\nVersion=2\n"
      "[Program scale]\nSources=common.opencl;scale.opencl;\nOptions=-DTYPE=int\n");

  kiln_test_expect (folder, 0, "clkiln run p.kiln -k scale --global 1 --arg x=2,2 --expect x=6,2",
                    "as expected");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/host-programs/errors-land-in-the-host", test_errors_land_in_the_host);
  g_test_add_func ("/host-programs/run-and-check", test_run_and_check);
  g_test_add_func ("/host-programs/joined-wrapped-files", test_joined_wrapped_files);
  return g_test_run ();
}
