/* Wrong kernels that must not pass, and right ones that must not be blamed, on the command line. */

#include <glib/gstdio.h>

#include "kiln-test-run.h"

#define PROJECT "[Kiln Project]\nVersion=1\nEntry=k.cl\n"
#define KERNELS                                                                                    \
  "kernel void one (global int *out) { out[get_global_id (0)] = 1; }\n"                            \
  "kernel void two (global int *out) { out[get_global_id (0)] = 2; }\n"
#define SETUP(name, kernel, value)                                                                 \
  "[Run " name "]\nKernel=" kernel "\nGlobal=2\nArg.out=zeros:2\nExpect.out=fill:2:" value "\n"

/* Returns NULL if the test has been skipped for want of one of the @drivers, which end in NULL. */
static KilnTestFolder *
new_folder (const char *source, const char *const *drivers)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  kiln_test_folder_write (folder, "k.cl", source);
  for (; *drivers != NULL; drivers++)
    if (!kiln_test_register (folder, *drivers))
      return NULL;
  return g_steal_pointer (&folder);
}

#define NEW_FOLDER(source, ...) new_folder (source, (const char *[]){ __VA_ARGS__, NULL })

static void
test_every_setup (void)
{
  g_autoptr (KilnTestFolder) folder = NEW_FOLDER (KERNELS, "quick");
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "p.kiln",
                          PROJECT SETUP ("A", "one", "1") SETUP ("B", "one", "7")
                              SETUP ("C", "two", "2") "[Profile P]\n[Profile Q]\n");
  kiln_test_expect (folder, 1, "clkiln run p.kiln", "2 of 3 set-ups passed · 1 failed: B\n");
  kiln_test_expect (folder, 1, "clkiln run p.kiln --setup B --setup A", "failed: B · 1 left out");
  kiln_test_expect (folder, 0, "clkiln run p.kiln -k two", "1 of 1 set-up passed · 2 left out");
  kiln_test_expect (folder, 1, "clkiln run p.kiln -k one -k two", "2 of 3");
  kiln_test_expect (folder, 1, "clkiln run p.kiln --global 1", "0 of 3");
  kiln_test_expect (folder, 1, "clkiln run p.kiln -k one --profile P --profile Q", "B (P), B (Q)");
  kiln_test_expect (folder, 2, "clkiln run p.kiln --save out=a.csv", "single set-up");
  g_assert_false (g_file_test (kiln_test_folder_get (folder, "a.csv"), G_FILE_TEST_EXISTS));

  run = kiln_test_run (folder, 1, "clkiln run p.kiln -k one --format json");
  kiln_test_expect_json (run, "$.runs[*].setup", "[\"A\",\"B\"]");
  kiln_test_expect_json (run, "$.runs[*].verdict", "[\"ok\",\"wrong\"]");
  kiln_test_expect_json (run, "$.summary", "[{\"passed\":1,\"failed\":1,\"left_out\":1}]");
}

static void
test_repeated_flags (void)
{
  g_autoptr (KilnTestFolder) folder = NEW_FOLDER (KERNELS, "quick");

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 2, "clkiln run k.cl --global 1 --global 2", "given twice");
  kiln_test_expect (folder, 2, "clkiln cook k.cl -o a.cl -o b.cl", "given twice");
  kiln_test_expect (folder, 2, "clkiln run k.cl --expect out=a.csv --expect out=b.csv",
                    "same parameter");
  kiln_test_expect (folder, 2, "clkiln run k.cl -k one --global 1 --arg out=zeros:1 --arg 0=iota:1",
                    "by its index 0");
  kiln_test_expect (folder, 2, "clkiln run k.cl --save a=x.csv --save b=./x.csv", "twice");
  kiln_test_expect (folder, 0, "clkiln run k.cl -k one -k one --repeat 1 --repeat 1", "ok");
}

static void
test_misspelt_project (void)
{
  g_autoptr (KilnTestFolder) folder = NEW_FOLDER (KERNELS, "quick");

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "p.kiln", PROJECT "[Run A]\nKernel=one\nExpected.out=7,7\n");
  kiln_test_expect (folder, 2, "clkiln run p.kiln",
                    "p.kiln, line 6: there is no key Expected.out; did you mean Expect.out?");
  kiln_test_expect (folder, 0, "clkiln build p.kiln", "did you mean Expect.out?");

  kiln_test_folder_write (folder, "p.kiln",
                          PROJECT "[run A]\nKERNEL=one\nglobal=2\nexpect.out=7,7\n");
  kiln_test_expect (folder, 1, "clkiln run p.kiln", "out[0] is 1, but 7 was expected");
}

static void
test_comparing (void)
{
  g_autoptr (KilnTestFolder) folder = NEW_FOLDER (
      "typedef struct { float x; } S;\n"
      "kernel void k (global float *v) {}\nkernel void s (global S *v) { v->x = -8; }\n",
      "quick");

  if (folder == NULL)
    return;

#define RUN "clkiln run k.cl --global 1 -k "
  kiln_test_folder_write (folder, "tiny.csv", "6.7e-11\n0\n");
  kiln_test_folder_write (folder, "ones.csv", "1\n1\n");
  kiln_test_expect (folder, 1, RUN "k --arg v=zeros:2 --expect v=tiny.csv", "but 6.7e-11");
  kiln_test_expect (folder, 1, RUN "k --arg v=1,1.00025 --expect v=ones.csv",
                    "the largest error is 0.00025, and a tolerance of 3e-4 would pass");
  kiln_test_expect (folder, 1, RUN "k --arg v=1,-2e9 --expect v=ones.csv",
                    "the largest error is 2e+09\n");
  kiln_test_expect (folder, 0, RUN "k --arg v=1,1.00025 --expect v=ones.csv --tolerance 3e-4",
                    "ok");
  kiln_test_expect (folder, 2, RUN "k --arg v=1,1.9 --expect v=ones.csv --tolerance 0,1",
                    "decimal comma");

  kiln_test_expect (folder, 0, RUN "k --arg v=1,1.1 --save v=white.png", "ok");
  kiln_test_expect (folder, 0, RUN "k --arg v=1,1.1 --expect v=white.png", "as expected");
  kiln_test_expect (folder, 1, RUN "k --arg v=200,255 --expect v=white.png",
                    "2 of 2 values differ");

  kiln_test_folder_write_bytes (folder, "two.bin", &(float){ -2 }, sizeof (float));
  kiln_test_expect (folder, 1, RUN "s --arg v=zeros:1 --expect v=two.bin --tolerance 0.01",
                    "v[0].x is -8, but -2 was expected");
#undef RUN
}

static void
test_odd_one_out (void)
{
  g_autoptr (KilnTestFolder) folder =
      NEW_FOLDER ("kernel void k (global float *out) {\n" KILN_TEST_IF_POCL
                  "*out = 6.7e-11f;\n#endif\nwhile (0);\n}\n",
                  "pocl", "rusticl", "oclgrind");
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

#define RUN "clkiln run k.cl --global 1 --arg out=zeros:1 -d pocl:0 -d oclgrind:0 "
  kiln_test_expect (folder, 1, RUN, "k · pocl:0 · devices disagree");
  run = kiln_test_run (folder, 1, RUN "-d rusticl:0 --save out=most.csv --format json");
  kiln_test_expect_json (run, "$.runs[*].status", "[\"failed\",\"ok\",\"ok\"]");
  kiln_test_expect_json (run, "$.runs[*].agrees_with", "[[],[\"rusticl:0\"],[\"oclgrind:0\"]]");
  kiln_assert_contains (run->out, "out[0] is 6.7e-11 here, but 0 on Oclgrind, rusticl");
  kiln_assert_contains (run->out, "cuts loops short");
  kiln_test_expect (folder, 0, "test $(cat most.csv) = 0", "");
#undef RUN
}

static void
test_margins (void)
{
  g_autoptr (KilnTestFolder) folder = NEW_FOLDER (
      "#define I get_global_id (0)\n"
      "kernel void relu (global float *v) { v[I] = fmax (v[I], 0.0f); }\n"
      "kernel void cap (global float *v) { v[I] = fmin (v[I], 1.0f); }\n"
      "kernel void next (global const float *a, global const float *b, global float *v)\n"
      "{ v[I] = a[I] + b[I + 1]; }\n"
      "kernel void order (global int *n, global int *v) { v[I] = atomic_inc (n); }\n",
      "pocl");

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 1, "clkiln run k.cl -k relu --global 4 --arg v=-1,2,3", "writes v[3]");
  kiln_test_expect (folder, 1, "clkiln run k.cl -k cap --global 4 --arg v=-1,2,3 --repeat 1",
                    "writes v[3]");
  kiln_test_expect (folder, 1, "clkiln run k.cl -k next",
                    "v[1023] depends on what the kernel reads outside b");

  /* A result that varies by itself is no sign of a stray read. */
  kiln_test_expect (folder, 0,
                    "clkiln run k.cl -k order --global 65536 --local 16 --arg n=zeros:1 "
                    "--arg v=zeros:65536",
                    "· ok ·");
}

static void
test_large_struct (gconstpointer driver)
{
  g_autoptr (KilnTestFolder) folder = NEW_FOLDER (
      "typedef struct { char a[65536]; } A; typedef struct { float b[20000]; } B;\n"
      "kernel void k (global A *a, global B *b) { a->a[65535] = 1; b->b[19999] = 1; }\n",
      driver);

  if (folder != NULL)
    kiln_test_expect (folder, 0, "clkiln run k.cl --global 1 --arg a=zeros:1 --arg b=zeros:1",
                      "B has 80000 bytes");
}

static void
test_oclgrind (void)
{
  g_autoptr (KilnTestFolder) folder = NEW_FOLDER (
      "kernel void fast (global int *o) {\n"
      "#if defined __FAST_RELAXED_MATH__ && __FINITE_MATH_ONLY__\n  o[1] = 1;\n#endif\n}\n"
      "kernel void ids (global int *o) { o[get_global_id (0)] = get_global_id (0); }\n"
      "kernel void distance_of (global int *o) { int d = o[0] - o[1]; o[2] = d < 0 ? -d : d; }\n",
      "oclgrind");

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 0, "clkiln run k.cl -k fast --global 1 --arg o=zeros:1 --check",
                    "nothing found");
  kiln_test_expect (
      folder, 1,
      "clkiln run k.cl -k fast -Werror -cl-fast-relaxed-math --global 1 --arg o=zeros:1 --check",
      "k.cl:3:8: error: out of bounds");
  kiln_test_expect (folder, 0, "clkiln run k.cl -k distance_of --global 1 --arg o=3,5,0",
                    "3, 5, 2");
  kiln_test_expect (folder, 0,
                    "OCLGRIND_QUICK=1 clkiln run k.cl -k ids --global 4 --local 1 --arg o=zeros:4",
                    "0, 1, 2, 3");
  kiln_test_expect (folder, 1,
                    "OCLGRIND_LOG=$PWD/log clkiln run k.cl -k ids --global 4 --arg o=zeros:3",
                    "writes o[3]");
}

static void
test_driver_decides_on_groups (void)
{
  g_autoptr (KilnTestFolder) folder = NEW_FOLDER (KILN_TEST_KERNEL, "pocl");

  if (folder != NULL)
    kiln_test_expect (folder, 2,
                      "clkiln run k.cl --global 256,256 --local 256,256 --arg out=zeros:1",
                      "work-groups of 65536, but the device allows ");
}

static void
test_loop_note_needs_loop (void)
{
  g_autoptr (KilnTestFolder) folder =
      NEW_FOLDER ("kernel void k (global int *format) { BODY; }\n", "rusticl");

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 0,
                    "clkiln run k.cl -d rusticl -DBODY= >said && ! grep 65,535 said && cat said",
                    "ok");
  kiln_test_expect (folder, 0, "clkiln run k.cl -d rusticl '-DBODY=while(0)'", "65,535");
  kiln_test_folder_write (folder, "k.cl", "kernel void k (global int *out) { for (; 0;); }\n");
  kiln_test_expect (folder, 0, "clkiln run k.cl -d rusticl", "65,535");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/verdicts/every-setup", test_every_setup);
  g_test_add_func ("/verdicts/repeated-flags", test_repeated_flags);
  g_test_add_func ("/verdicts/misspelt-project", test_misspelt_project);
  g_test_add_func ("/verdicts/comparing", test_comparing);
  g_test_add_func ("/verdicts/odd-one-out", test_odd_one_out);
  g_test_add_func ("/verdicts/margins", test_margins);
  kiln_test_add_for_each_driver ("/verdicts/large-struct", test_large_struct);
  g_test_add_func ("/verdicts/oclgrind", test_oclgrind);
  g_test_add_func ("/verdicts/driver-decides-on-groups", test_driver_decides_on_groups);
  g_test_add_func ("/verdicts/loop-note-needs-loop", test_loop_note_needs_loop);
  return g_test_run ();
}
