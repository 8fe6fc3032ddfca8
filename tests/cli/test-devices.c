#include "kiln-test-run.h"

#define ON_BOARD "env -u OCL_ICD_VENDORS OPENCL_VENDOR_PATH=vendors LD_LIBRARY_PATH=\"$PWD/board\" "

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

/* Oclgrind also comes as a library that takes the loader's place, as a Mali board's driver does. */
static void
test_no_loader (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestRun) run = NULL;

  if (!kiln_test_register (folder, "oclgrind"))
    return;

  kiln_test_register (folder, "fake");
  kiln_test_folder_write (folder, "say.cl", "kernel void say () { printf (\"said\\n\"); }\n");
  kiln_test_expect (folder, 0,
                    "mkdir board && cp \"$(sed s/-icd// vendors/oclgrind.icd)\" board/libmali.so &&"
                    "ln -s libmali.so board/libOpenCL.so.1 && rm vendors/oclgrind.icd",
                    "");

  run = kiln_test_run (folder, 0, ON_BOARD "clkiln devices --format json");
  kiln_test_expect_json (run, "$.devices[*].id", "[\"mali:0\"]");
  kiln_test_expect_json (run, "$.problems[0].driver", "[\"fake\"]");
  kiln_assert_contains (run->out, "libOpenCL is a driver itself");
  kiln_test_expect (folder, 0, ON_BOARD "clkiln run say.cl --global 1", "said");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/devices/listing", test_listing);
  g_test_add_func ("/devices/none", test_none);
  g_test_add_func ("/devices/no-loader", test_no_loader);
  return g_test_run ();
}
