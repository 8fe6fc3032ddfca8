/* No driver's bug is needed here: Oclgrind numbers the variables in memory, and only when it
 * optimizes is "one" the first. So ODD is 1 with optimization, and 0 without. */

#include "kiln-test-run.h"

#define ODD "((ulong) &one >> 32 == 1)"
#define REDUCE                                                                                     \
  "clkiln reduce main.cl -d oclgrind:0 --differs-from oclgrind:0 --global 4 --arg out=zeros:4 "
#define REDUCE_CAPTURE                                                                             \
  "clkiln reduce capture.kiln -d oclgrind:0 --differs-from oclgrind:0 -o out.cl --setup "

/* Returns NULL if the test is skipped. */
static KilnTestFolder *
prepare (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  return kiln_test_register (folder, "oclgrind") ? g_steal_pointer (&folder) : NULL;
}

static void
write_kernel (KilnTestFolder *folder, const char *type, const char *body)
{
  g_autofree char *text = g_strdup_printf ("int unused (void) { return 1; }\n"
                                           "kernel void k (global %s *out)\n{\n"
                                           "  int i = get_global_id (0), one = 1;\n  %s\n}\n",
                                           type, body);

  kiln_test_folder_write (folder, "main.cl", text);
}

/* Unguarded, the result would lose a variable's value, or have all work-items write out[0]. */
static void
test_result_is_sound (void)
{
  g_autoptr (KilnTestFolder) folder = prepare ();
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  write_kernel (folder, "int", "int sum; sum = 7; sum += " ODD "; out[i] = sum;");
  run = kiln_test_run (folder, 0, REDUCE "-DSPARE -o out.cl --format json");
  kiln_test_expect_json (run, "$.status", "[\"complete\"]");
  kiln_test_expect_json (run, "$.options", "[\"\"]");
  kiln_test_expect_json (run, "$.difference.buffer", "[\"out\"]");
  kiln_test_expect_json (run, "$.difference.sides[*].optimized", "[true,false]");
  kiln_test_expect_json (run, "$.project", "[\"out.kiln\"]");

  kiln_test_expect (folder, 0, "! grep unused out.cl && cat out.cl", "get_global_id");
  kiln_test_expect (folder, 1, "clkiln run out.kiln", "wrong result");
  kiln_test_expect (folder, 0, "clkiln report out.kiln --setup k -o report", "main.c");
  kiln_test_expect (folder, 0, "clkiln run out.kiln --check -cl-opt-disable", "as expected");
}

/* Oclgrind's build of the kernel has the same result as one side, which proves nothing. */
static void
test_blames_neither_device (void)
{
  g_autoptr (KilnTestFolder) folder = prepare ();

  if (folder == NULL || !kiln_test_register (folder, "rusticl"))
    return;

  kiln_test_folder_write (folder, "main.cl",
                          "kernel void k (global int *out) { *out = __OPENCL_VERSION__; }");
  kiln_test_expect (folder, 0,
                    "clkiln reduce main.cl -d oclgrind:0 --differs-from rusticl:0 --global 1 "
                    "--arg out=zeros:1 -o out.cl",
                    "out[0] is 120 on Oclgrind, but 300 on rusticl.");
  kiln_test_expect (folder, 0,
                    "! grep Expect out.kiln && clkiln report out.kiln --setup k --dry-run",
                    "On Oclgrind, the result differs from that of another device");
}

static void
test_faulty_kernels (void)
{
  static const char *const cases[][2] = {
    { "out[i + 1] = " ODD ";", "main.cl:5: " },
    { "out[0] = i + " ODD ";", "race" },
    { "int n[2]; n[0] = 1; out[i] = " ODD " + (i == 3 ? n[i & 1] & 2 : 0);", "main.cl:5: " },
    { "out[i] = " ODD " + 8 / i;", "by zero" },
    { "out[i] = " ODD " + clamp ((uint) i, -2u, 9u);", "clamp" },
    { "out[i] = " ODD " + i * INT_MAX;", "overflow" },
    { "out[i] = " ODD " + (int) (i * 1e10f);", "cannot hold it" },
    { "int n = 0; out[i] = " ODD " + n++ + n++;", "unsequenced" },
  };
  g_autoptr (KilnTestFolder) folder = prepare ();

  for (gsize i = 0; folder != NULL && i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (KilnTestRun) run = NULL;

      write_kernel (folder, "int", cases[i][0]);
      run = kiln_test_run (folder, 1, REDUCE "-o out.cl --format json");
      kiln_test_expect_json (run, "$.status", "[\"faulty\"]");
      kiln_assert_contains (run->out, cases[i][1]);
      g_assert_false (g_file_test (kiln_test_folder_get (folder, "out.cl"), G_FILE_TEST_EXISTS));
    }
}

static void
test_no_real_difference (void)
{
  g_autoptr (KilnTestFolder) folder = prepare ();

  if (folder == NULL)
    return;

  write_kernel (folder, "int", "out[i] = one;");
  kiln_test_expect (folder, 2, REDUCE "-o out.cl", "give the same result");

  write_kernel (folder, "float", "out[i] = 1 + " ODD " * FLT_EPSILON;");
  kiln_test_expect (folder, 2, REDUCE "-o out.cl",
                    "only by rounding, within the tolerance. out[0]");

  /* The macro shows that Kiln has put sin in the place of native_sin. */
  write_kernel (folder, "float", "\n#ifndef native_sin\nout[i] = " ODD ";\n#endif");
  kiln_test_expect (folder, 2, REDUCE "-o out.cl", "only by rounding that OpenCL allows");
}

/* An application's buffer need not hold a whole number of elements. */
static void
test_captured_launch (void)
{
  g_autoptr (KilnTestFolder) folder = prepare ();

  if (folder == NULL)
    return;

  write_kernel (folder, "int", "out[i] = " ODD " * out[i];");
  kiln_test_folder_write (folder, "out.bin", "eighteen bytes ...");
  kiln_test_folder_write (
      folder, "capture.kiln",
      "[Kiln Project]\nVersion=2\n[Capture]\nVersion=1\nCommand=app\nExitStatus=0\n"
      "[Program 1-k]\nSources=main.cl;\nRecorded.Status=ok\n"
      "[Run 1-k]\nKernel=k\nGlobal=4\nArg.0=@out.bin\nRecorded.Number=1\nRecorded.Status=ok\n"
      "[Run 2-k]\nKernel=k\nGlobal=4\nArg.0=zeros:16B\nRecorded.Number=2\nRecorded.Status=ok\n"
      "Recorded.MissingInputs=no-data\n");
  kiln_test_expect (folder, 0, REDUCE_CAPTURE "1-k", "Wrote out.cl");
  kiln_test_expect (folder, 1, "clkiln run out.kiln", "wrong result");
  kiln_test_expect (folder, 2, REDUCE_CAPTURE "2-k", "With zeros in its place");
}

static void
test_misuse (void)
{
  g_autoptr (KilnTestFolder) folder = prepare ();

  if (folder == NULL)
    return;

  write_kernel (folder, "int", "out[i] = " ODD ";");
  kiln_test_folder_write (folder, "mine.kiln", "[Kiln Project]\n");
  kiln_test_expect (folder, 2, REDUCE "-o mine.cl", "would replace “mine.kiln”");
  kiln_test_expect (folder, 2, REDUCE "-o out.kiln", "The result is a source");
  kiln_test_expect (folder, 2, REDUCE "-o out.cl --match x", "do not go with");
  kiln_test_expect (folder, 2, REDUCE "-o out.cl --arg absent=1", "absent");
  kiln_test_expect (folder, 2, "clkiln reduce main.cl --global 4 -o out.cl", "--differs-from");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/reduce-difference/result-is-sound", test_result_is_sound);
  g_test_add_func ("/reduce-difference/blames-neither-device", test_blames_neither_device);
  g_test_add_func ("/reduce-difference/faulty-kernels", test_faulty_kernels);
  g_test_add_func ("/reduce-difference/no-real-difference", test_no_real_difference);
  g_test_add_func ("/reduce-difference/captured-launch", test_captured_launch);
  g_test_add_func ("/reduce-difference/misuse", test_misuse);
  return g_test_run ();
}
