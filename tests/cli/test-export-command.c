/* Compiles and runs the host programs that exports and reports hold. */

#include <unistd.h>

#include "kiln-test-run.h"

#define RUN_C "cc -Wall -Wextra -Werror main.c -lOpenCL -lm && ./a.out"

/* The distribution's PyOpenCL is for the distribution's Python. */
#define RUN_PYTHON "/usr/bin/python3 -W error::UserWarning main.py"

/* A program is started again once its kernels have been spoilt. */
#define SPOIL "sed -i '1i #define WRONG' *.cl"

#define COPY "kernel void k (global const int *in, global int *out) { *out = *in; }\n"

typedef struct
{
  const char *setup;
  const char *difference;
  gboolean compares_anew; /* Python is slow to start, so only these kinds are spoilt there. */
} Kind;

static const Kind kinds[] = {
  { "Rounds", "a[1] is 17, but 14 was expected" },
  { "Parts", "end[1] is 1032, but 1028 was expected" },
  { "Structs", "is 4, but 3 was expected", TRUE },
  { "Local", "out[1] is 3.0" },
  { "Images", "Differences: 2" },
  { "Rows", "is 5, but 4 was expected" },
  { "Reference", "errno[1] is 18446744073709551601, but 18446744073709551600 was expected", TRUE },
  { "Linked", "out[1] is 0, but 12 was expected" },
};

static KilnTestFolder *
set_up (const char *driver)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  if (!kiln_test_register (folder, driver))
    return NULL;
  g_assert_no_errno (symlink (g_test_get_filename (G_TEST_DIST, "data", "export", NULL),
                              kiln_test_folder_get (folder, "p")));
  return g_steal_pointer (&folder);
}

static void
check_kind (const Kind *kind, const char *language, const char *command)
{
  g_autoptr (KilnTestFolder) folder = set_up ("oclgrind");
  g_autofree char *right =
      g_strdup_printf ("clkiln export p/kinds.kiln --setup %s -o out --as %s && cd out && %s",
                       kind->setup, language, command);
  g_autofree char *wrong =
      g_strdup_printf ("cd out && " SPOIL " && %s", *language == 'c' ? "./a.out" : command);

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 0, right, "The results are as expected.");
  if (*language == 'c' || kind->compares_anew)
    kiln_test_expect (folder, 1, wrong, kind->difference);
}

static void
test_c (gconstpointer kind)
{
  check_kind (kind, "c", RUN_C);
}

static void
test_python (gconstpointer kind)
{
  if (g_file_test ("/usr/lib/python3/dist-packages/pyopencl", G_FILE_TEST_IS_DIR))
    check_kind (kind, "python", RUN_PYTHON);
  else
    g_test_skip ("PyOpenCL is not installed");
}

/* What Kiln has made of the inputs becomes the expectation. */
static void
test_generators (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("quick");

  kiln_test_folder_write (folder, "k.cl",
                          "kernel void k (global float3 *a, global char *b, global short2 *c) {}");
  kiln_test_expect (folder, 0,
                    "set -- k.cl --global 1 --arg a=random:20:7 --arg b=iota:300 "
                    "--arg c=fill:40:1,2,3,4 && "
                    "clkiln run $@ --save a=a.npy --save b=b.npy --save c=c.npy && "
                    "clkiln export $@ --expect a=@a.npy --expect b=@b.npy --expect c=@c.npy "
                    "--tolerance 0 -o out && cd out && ls *.bin | wc -l | grep -x 3 && " RUN_C,
                    "The results are as expected.");
  kiln_test_expect (folder, 2, "cd out && truncate -s 8 b_expected.bin && ./a.out", "wrong size");
  kiln_test_expect (folder, 2, "cd out && ./a.out Absent", "no such OpenCL device");
}

static void
test_text_stays_text (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("quick");

  kiln_test_folder_write (folder, "a\"*\\.cl", COPY);
  kiln_test_expect (folder, 0,
                    "clkiln export a*.cl '-DT=%s\\n@BODY@é' --global 1 --buffer b=1,2 "
                    "--arg 'in=&b' --arg out=zeros:1 --expect out=1 -o out && cd out && " RUN_C
                    " && grep -aF '%s\\n@BODY@é' -q a.out",
                    "The results are as expected.");
}

static void
test_refusals (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("quick");

  kiln_test_folder_write (folder, "q/k.cl", COPY);
  kiln_test_folder_write (folder, "q/bad.cl", "kernel void k () { nope; }\n");
  kiln_test_expect (folder, 2, "clkiln export q/k.cl -o out --as rust", "c, python");
  kiln_test_expect (folder, 2, "clkiln export p/kinds.kiln -o out", "Rounds, Parts");
  kiln_test_expect (folder, 2, "clkiln export q/k.cl -o q", "empty");
  kiln_test_expect (folder, 1, "clkiln export q/bad.cl -o out", "bad.cl:1: ");

  kiln_test_folder_write (folder, "notes.txt", "hunter2\n");
  kiln_test_folder_write (folder, "q/nosy.cl",
                          "#ifdef cl_nosy\n#include \"../notes.txt\"\n#endif\n" COPY);
  kiln_test_expect (folder, 1,
                    "HOME=$PWD clkiln export q/nosy.cl -DP=$PWD -o nosy && "
                    "grep -r \"hunter2\\|$PWD\" nosy",
                    "notes.txt");

  kiln_test_folder_write (folder, "secret.csv", "4711");
  kiln_test_folder_write (folder, "q/k.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=k.cl\n[Run A]\nGlobal=1\n"
                          "Arg.in=@../secret.csv\nArg.out=zeros:1\n");
  kiln_test_expect (folder, 2, "clkiln export q/k.kiln --trust -o out", "secret.csv");
  kiln_test_expect (folder, 0,
                    "test ! -e out && clkiln export q/k.kiln --trust --allow-outside -o out && "
                    "cd out && " RUN_C,
                    "out[0] = 4711\nThe run has ended. Nothing is expected of it");
}

static void
test_wrong_result (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("quick");
  g_autoptr (KilnTestRun) run = kiln_test_run (
      folder, 0, "clkiln report p/kinds.kiln --setup Rounds -DWRONG -o out --format json");

  kiln_test_expect_json (run, "$.stage", "[\"launch\"]");
  kiln_test_expect_json (run, "$.verdict", "[\"wrong\"]");
  kiln_test_expect (folder, 0, "head -1 out/report.md", kinds[0].difference);
  kiln_test_expect (folder, 1, "cd out && unset OCL_ICD_VENDORS && " RUN_C, kinds[0].difference);
  kiln_test_expect (folder, 1, "clkiln run out/report.kiln", kinds[0].difference);
}

/* Nothing is expected, so the other device's result stands in. */
static void
test_disagreement (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("oclgrind");

  if (folder == NULL || !kiln_test_register (folder, "rusticl"))
    return;

  kiln_test_folder_write (folder, "k.cl",
                          "kernel void k (global int *out) { *out = __OPENCL_VERSION__; }");
  kiln_test_expect (folder, 0,
                    "clkiln report k.cl -d oclgrind:0 -d rusticl:0 --global 1 "
                    "--arg out=zeros:1 -o out",
                    "differs from that of another device");
  kiln_test_expect (folder, 0, "cat out/report.md", "| Status | `disputed` |");
  kiln_test_expect (folder, 1, "cd out && unset OCL_ICD_VENDORS && " RUN_C,
                    "out[0] is 120, but 300 was expected");
}

static void
test_linked_reports (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("oclgrind");

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 1,
                    "clkiln report p/kinds.kiln --setup Linked -DWRONG -o run >said && "
                    "clkiln run run/report.kiln",
                    "out[1] is 0, but 12 was expected");
  kiln_test_expect (folder, 0,
                    "clkiln report p/kinds.kiln --program linked -o build && cd build && "
                    "grep -c ^clCompileProgram: options.txt | grep -x 2 && "
                    "cc -Wall -Wextra -Werror repro.c -lOpenCL && ./a.out",
                    "The program builds.");
}

static void
test_crashed_launch (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("pocl");

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "k.cl", COPY);
  kiln_test_expect (folder, 0,
                    "clkiln report k.cl --global 1 --arg in=null --arg out=zeros:1 -o out",
                    "the run crashes");
  kiln_test_expect (folder, 0, "cat out/report.md", "## Backtrace");
  kiln_test_expect (folder, 0, "ulimit -c 0; cd out && " RUN_C "; kill -l $?", "SEGV");
}

static void
test_version_2 (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("oclgrind");

  if (folder == NULL)
    return;

  g_assert_no_errno (
      symlink (g_test_get_filename (G_TEST_DIST, "data", "formats", "report-2", NULL),
               kiln_test_folder_get (folder, "old")));
  kiln_test_expect (folder, 1, "clkiln run old/report.kiln", "out[1] is 2, but 1 was expected");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autofree char *c = g_strconcat ("/export/c/", kinds[i].setup, NULL);
      g_autofree char *python = g_strconcat ("/export/python/", kinds[i].setup, NULL);

      g_test_add_data_func (c, &kinds[i], test_c);
      g_test_add_data_func (python, &kinds[i], test_python);
    }
  g_test_add_func ("/export/generators", test_generators);
  g_test_add_func ("/export/text-stays-text", test_text_stays_text);
  g_test_add_func ("/export/refusals", test_refusals);
  g_test_add_func ("/export/report/wrong-result", test_wrong_result);
  g_test_add_func ("/export/report/disagreement", test_disagreement);
  g_test_add_func ("/export/report/linked", test_linked_reports);
  g_test_add_func ("/export/report/crashed-launch", test_crashed_launch);
  g_test_add_func ("/export/report/version-2", test_version_2);
  return g_test_run ();
}
