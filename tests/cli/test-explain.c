#include "kiln-test-run.h"

static void
test_explain (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestRun) run = NULL;

  kiln_test_folder_write (folder, "dump.cl", "#line 9 \"lib/a.h\"\ndouble x;\n");
  kiln_test_folder_write (
      folder, "log",
      "> Options used: -DN=1\n> <kernel>:2:1: error: use of type 'double' requires cl_khr_fp64 support\n> Goodbye\n");

  run = kiln_test_run (folder, 0, "clkiln explain - --source dump.cl --format json <log");
  kiln_test_expect_json (run, "$.driver", "[\"NVIDIA\"]");
  kiln_test_expect_json (run, "$.options", "[\"-DN=1\"]");
  kiln_test_expect_json (run, "$.diagnostics[*].line", "[9]");
  kiln_test_expect_json (run, "$.hints[*].id", "[\"no-double\"]");

  kiln_test_expect (folder, 0, "clkiln explain log --source dump.cl", "lib/a.h:9:1: error: ");
  kiln_test_expect (folder, 0, "clkiln explain log", "Goodbye");
  kiln_test_expect (folder, 0, "clkiln explain log --source - </dev/null", "does not fit");
  kiln_test_expect (folder, 0, "clkiln explain - </dev/null", "no error or warning");
  kiln_test_expect (folder, 2, "clkiln explain log --source absent.cl", "absent.cl");
}

static void
test_hints_of_a_build (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  if (!kiln_test_register (folder, "pocl"))
    return;

  kiln_test_folder_write (folder, "minus.cl", "kernel void k (global int *p) { *p = 1 − *p; }\n");
  kiln_test_expect (folder, 1, "clkiln build minus.cl", "U+2212");
  kiln_test_expect (folder, 1, "clkiln build minus.cl -DN=1 -Dflags=3", "Suspects: flags");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/explain/explain", test_explain);
  g_test_add_func ("/explain/hints-of-a-build", test_hints_of_a_build);
  return g_test_run ();
}
