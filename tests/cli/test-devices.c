#include "kiln-test-run.h"

static void
test_listing (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestRun) run = NULL;

  if (!kiln_test_register (folder, "pocl"))
    return;

  kiln_test_register (folder, "fake");
  kiln_test_register (folder, "fake-crashing");
  run = kiln_test_run (folder, 0, "clkiln devices --format json");
  kiln_test_expect_json (run, "$.version", "[1]");
  kiln_test_expect_json (run, "$.devices[*].id", "[\"fake:0\",\"fake:1\",\"pocl:0\"]");
  kiln_test_expect_json (run, "$.devices[*].default", "[true,false,false]");
  kiln_test_expect_json (run, "$.devices[2].platform", "[\"Portable Computing Language\"]");
  kiln_test_expect_json (run, "$.problems[*].driver", "[\"fake-crashing\"]");

  kiln_test_expect (folder, 0, "clkiln devices",
                    "fake-crashing: Loading failed. The driver crashed");
  kiln_test_expect (folder, 0, "clkiln devices --verbose", "Standards: CL1.1 CL1.2");
}

static void
test_none (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestRun) run = NULL;

  kiln_test_use_vendors (folder);
  kiln_test_expect (folder, 3, "clkiln devices", "Install a driver");
  run = kiln_test_run (folder, 3, "clkiln devices --format=json");
  kiln_test_expect_json (run, "$.devices", "[[]]");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/devices/listing", test_listing);
  g_test_add_func ("/devices/none", test_none);
  return g_test_run ();
}
