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
  kiln_test_expect (folder, 0, "clkiln explain log --source dump.cl",
                    "clkiln build 'dump.cl' -d all --options '-DN=1'");
  kiln_test_expect (folder, 0, "clkiln explain log", "Goodbye");
  kiln_test_expect (folder, 0, "clkiln explain log --source - </dev/null", "does not fit");
  kiln_test_expect (folder, 0, "clkiln explain - </dev/null", "no error or warning");
  kiln_test_expect (folder, 2, "clkiln explain log --source absent.cl", "absent.cl");

  kiln_test_expect (folder, 0, "cat log | clkiln explain /dev/stdin", "Goodbye");
  kiln_test_expect (folder, 0, "cat log | clkiln explain /dev/fd/7 7<&0 </dev/null", "Goodbye");
  kiln_test_expect (folder, 2, "clkiln explain /dev/fd/7 7<&-", "Cannot read “/dev/fd/7”");
  kiln_test_expect (folder, 2, "mkfifo idle && clkiln explain idle", "FIFO");
}

static void
test_in_program (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestRun) run = NULL;

  kiln_test_folder_write (folder, "lib/util/w.h", "// weights\nint w = FACTOR;\n");
  kiln_test_folder_write (folder, "app/a.cl",
                          "#include <util/w.h>\nkernel void a (void) {\n  sum++;\n}\n");
  kiln_test_folder_write (folder, "app/b.cl", "kernel void b (void) {\n  sum++;\n}\n");
  kiln_test_folder_write (folder, "log",
                          "<kernel>:70:9: error: one\nint w = FACTOR;\n        ^\n"
                          "<kernel>:90:3: error: two\n  sum++;\n  ^\n");

  run = kiln_test_run (folder, 0, "clkiln explain log --in app -I lib --format json");
  kiln_test_expect_json (run, "$.diagnostics[*].file", "[\"lib/util/w.h\",\"<kernel>\"]");
  kiln_test_expect_json (run, "$.diagnostics[*].line", "[2,90]");
  kiln_test_expect_json (run, "$.diagnostics[*].placed_by", "[\"quote\",null]");
  kiln_test_expect_json (run, "$.diagnostics[1].candidates[*].file", "[\"app/a.cl\",\"app/b.cl\"]");

  kiln_test_expect (folder, 0, "clkiln explain log --in app", "app/b.cl:2:3: note: it may be here");
  kiln_test_expect (folder, 0, "clkiln explain log --in app -k b", "app/b.cl:2:3: error: two");
  kiln_test_expect (folder, 0, "clkiln explain - --in app/a.cl -I lib <log",
                    "lib/util/w.h:2:9: error: one");
  kiln_test_expect (folder, 0, "clkiln explain log --in app/a.cl", "cannot read all");
  kiln_test_expect (folder, 0, "clkiln explain log --in app/a.cl", "app/a.cl:3:3: note: it may be");
  kiln_test_expect (folder, 2, "clkiln explain log --in absent.cl", "absent.cl");
  kiln_test_expect (folder, 2, "clkiln explain log -I lib", "--in FILE");
  kiln_test_expect (folder, 2, "clkiln explain - --in - <log", "standard input");

  /* The application's own concatenation supplies the quotes that the log lacks. */
  kiln_test_folder_write (folder, "joined.cl", "\n\n\nint w = FACTOR;\n");
  kiln_test_folder_write (folder, "bare", "input.cl:4:9: error: one\n");
  kiln_test_expect (folder, 0, "clkiln explain bare --source joined.cl --in app -I lib",
                    "lib/util/w.h:2:9: error: one");
}

static void
test_saved_source (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  kiln_test_expect (folder, 0, "echo \"(source saved as $PWD/tmp1.cl)\" >log; clkiln explain log",
                    "Ask for");
  kiln_test_expect (folder, 0, "touch tmp1.cl; clkiln explain log", "add --source '/");
}

static void
test_intercept_dump (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestRun) run = NULL;

  kiln_test_folder_write (folder, "d/CLI_0001_0A1B2C3D_source.cl",
                          "#line 9 \"lib/a.h\"\nint x = N;\n");
  kiln_test_folder_write (folder, "d/CLI_0001_0A1B2C3D_0000_11111111_options.txt", "-DN=first");
  kiln_test_folder_write (folder, "d/CLI_0001_0A1B2C3D_0000_11111111_GPU_build_log.txt",
                          "<kernel>:2:9: error: the first\n");
  kiln_test_folder_write (folder, "d/CLI_0001_0A1B2C3D_0001_22222222_options.txt",
                          "-DN=second -odd\r\n");
  kiln_test_folder_write (folder, "d/CLI_0001_0A1B2C3D_0001_22222222_GPU_build_log.txt",
                          "<kernel>:2:9: error: the second\n");
  kiln_test_folder_write (folder, "d/CLI_0001_0A1B2C3D_0002_33333333_options.txt", "-DN=3");
  kiln_test_folder_write (folder, "d/CLI_0001_0A1B2C3D_0002_33333333_GPU_build_log.txt", "\n");
  kiln_test_folder_write (folder, "d/CLI_0002_0A1B2C3D_0003_44444444_CPU_build_log.txt",
                          "<kernel>:1:1: error: of another program\n");
  kiln_test_folder_write (folder, "d/CLI_12345678_source.cl", "");
  kiln_test_folder_write (folder, "d/CLI_12345678_0000_options.txt", "-DUNNUMBERED");

  run = kiln_test_run (folder, 0, "clkiln explain d/CLI_0001*source.cl --format json");
  kiln_test_expect_json (run, "$.options", "[\"-DN=second -odd\"]");
  kiln_test_expect_json (run, "$.diagnostics[*].message", "[\"the second\"]");

  kiln_test_expect (folder, 0, "cd d; clkiln explain *11111111_GPU*",
                    "lib/a.h:9:9: error: the first");
  kiln_test_expect (folder, 0, "clkiln explain d/*11111111_GPU*", "Options: -DN=first");
  kiln_test_expect (folder, 0, "clkiln explain d/CLI_12345678_source.cl", "-DUNNUMBERED");
  kiln_test_expect (folder, 0, "clkiln explain d/CLI_12345678_source.cl", "CLI_BuildLogging=1");
  kiln_test_expect (folder, 2, "clkiln explain d/CLI_87654321_source.cl", "CLI_87654321");

  if (!kiln_test_register (folder, "pocl"))
    return;
  kiln_test_expect (folder, 1, "clkiln build d/CLI_0001*source.cl", "'second'");
  kiln_test_expect (folder, 1, "clkiln build d/CLI_0001*source.cl",
                    "-odd. To send them, add --trust");
  kiln_test_expect (folder, 1, "clkiln build d/CLI_0001*source.cl --trust", "rejects “-odd”");
}

static void
test_hints_of_a_build (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  if (!kiln_test_register (folder, "pocl"))
    return;

  kiln_test_folder_write (folder, "minus.cl", "kernel void k (global int *a) { *a = 1 − *a; }\n");
  kiln_test_expect (folder, 1, "clkiln build minus.cl", "U+2212");
  kiln_test_expect (folder, 1, "clkiln build minus.cl -DN=1 -Dp=3", "rewrites the name “p”");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/explain/explain", test_explain);
  g_test_add_func ("/explain/in-program", test_in_program);
  g_test_add_func ("/explain/saved-source", test_saved_source);
  g_test_add_func ("/explain/hints-of-a-build", test_hints_of_a_build);
  g_test_add_func ("/explain/intercept-dump", test_intercept_dump);
  return g_test_run ();
}
