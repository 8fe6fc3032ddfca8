/* Marks a class as a teacher would. */

#include "kiln-test-run.h"

#define HEAD "kernel void sq (global const float *in, global float *out)"
#define KERNEL(body) HEAD "\n{\n  int i = get_global_id (0);\n  " body "\n}\n"
#define RIGHT KERNEL ("out[i] = in[i] * in[i];")
#define SECRET "the_secret"

#define PROJECT                                                                                    \
  "[Kiln Project]\nVersion=2\nEntry=sq.cl\n"                                                       \
  "[Run =Few]\nGlobal=4\nLocal=4\nArg.in=iota:4\nArg.out=zeros:4\n"
#define EXPECT "Expect.out=@expected.csv\n"
#define REFERENCE "Reference=ref.cl\n"

/* Returns NULL if the test is skipped. */
static KilnTestFolder *
create_folder (const char *driver, const char *project)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  if (!kiln_test_register (folder, driver))
    return NULL;
  kiln_test_folder_write (folder, "p/sq.kiln", project);
  kiln_test_folder_write (folder, "p/sq.cl", "#include \"given.h\"\n" KERNEL (""));
  kiln_test_folder_write (folder, "p/given.h", "#define N 4\n");
  kiln_test_folder_write (folder, "p/ref.cl", "#include \"ref.h\"\n" RIGHT);
  kiln_test_folder_write (folder, "p/ref.h", "typedef int " SECRET ";\n");
  kiln_test_folder_write (folder, "p/solution/sq.cl", "#error " SECRET "\n");
  kiln_test_folder_write (folder, "p/expected.csv", "0\n1\n4\n9\n");
  return g_steal_pointer (&folder);
}

static void
test_class (void)
{
  g_autoptr (KilnTestFolder) folder = create_folder ("oclgrind", PROJECT REFERENCE);
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;
  kiln_test_folder_write (folder, "c/a/src/sq.cl",
                          "#include \"my.h\"\n" KERNEL ("out[i] = F (in[i]);"));
  kiln_test_folder_write (folder, "c/a/src/my.h",
                          "#include \"given.h\"\n#define F(x) x * x * N / 4\n");
  kiln_test_folder_write (folder, "c/b/sq.cl",
                          "#include \"my.h\"\n" KERNEL ("out[i] = F (in[i]);"));
  kiln_test_folder_write (folder, "c/b/my.h", "#define F(x) 1/2 * x\n");
  kiln_test_folder_write (folder, "c/d.cl", KILN_TEST_CRASH);
  kiln_test_folder_write (folder, "c/e.cl",
                          KERNEL ("out[0] = i;\n  barrier (0);\n  out[i] = i * i;"));
  kiln_test_folder_write (folder, "c/f.cl",
                          "kernel void sq (global float *in, global int *out) {}");
  kiln_test_folder_write (folder, "c/g/notes.pdf", "");
  kiln_test_folder_write (folder, "c/h\xf6.cl.txt", "\xef\xbb\xbf// \xe4\r\n" RIGHT);
  kiln_test_folder_write (folder, "c/i.zip", "");

  run = kiln_test_run (folder, 0, "clkiln mark p c --format json");
  kiln_test_expect_json (run, "$.submissions[*].file",
                         "[\"c/a/src/sq.cl\",\"c/b/sq.cl\",\"c/d.cl\",\"c/e.cl\","
                         "\"c/f.cl\",\"c/g\",\"c/hö.cl.txt\"]");
  kiln_test_expect_json (run, "$.submissions[*].verdict",
                         "[\"ok\",\"wrong\",\"crashed\",\"faulty\",\"refused\","
                         "\"not-built\",\"ok\"]");
  kiln_test_expect_json (run, "$.submissions[*].passed", "[1,0,0,0,0,0,1]");
  kiln_assert_contains (run->out, "e.cl:4: data race");
  kiln_assert_contains (run->out, "no buffer out of type float");
  kiln_assert_contains (run->err, "i.zip");
}

/* The set-up after the time-out is postponed, and must still be tried. */
static void
test_endless_in_one_setup (void)
{
  g_autoptr (KilnTestFolder) folder =
      create_folder ("oclgrind", PROJECT EXPECT
                     "[Run B]\nGlobal=2\nArg.in=2,3\nArg.out=zeros:2\nExpect.out=4,9\n");
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;
  kiln_test_folder_write (
      folder, "a.cl", KERNEL ("while (i == 3) printf (\"more\\n\");\n  out[i] = in[i] * in[i];"));
  kiln_test_folder_write (folder, "b.cl", RIGHT);
  run = kiln_test_run (folder, 0, "clkiln mark p ?.cl -j 2 --timeout 3 --no-check --format json");
  kiln_test_expect_json (run, "$.submissions[*].runs[*].verdict",
                         "[\"timeout\",\"ok\",\"ok\",\"ok\"]");
}

static void
test_fence (void)
{
  static const char *const rows[][2] = {
    { "echo '#include \"ref.cl\"' > s/k.cl", "includes the solution" },
    { "echo '#include \"../p/sq.cl\"' > s/k.cl", "includes the solution" },
    { "echo '#include <ref.h>' > s/k.cl", "includes the solution" },
    { "printf '#define S(x) #x\\n#include S(solution/sq.cl)\\n' > s/k.cl",
      "includes the solution" },
    { "ln p/solution/sq.cl s/a.h && echo '#include \"a.h\"' > s/k.cl", "includes the solution" },
    { "ln -s ../p/solution s/d && echo '#include \"d/sq.cl\"' > s/k.cl", "includes the solution" },
    { "ln -s ../p/ref.cl s/k.cl", "a link to the solution" },
    { "ln p/ref.cl s/k.cl", "a link to the solution" },
    { "echo '#include \"expected.csv\"' > s/k.cl", "the data of a test" },
    { "echo '#include \"sq.kiln\"' > s/k.cl", "neither its own" },
    { "echo '#include \"../other/k.cl\"' > s/k.cl", "another submission" },
    { "echo '#include \"../other/k.h\"' > s/k.cl", "neither its own" },
    { "ln -s ../other/k.cl s/k.cl", "not its own" },
    { "echo '__asm__ (\".include ref.cl\");' > s/k.cl", "inline assembly" },
    { "printf 'a\\0b' > s/k.cl", "binary" },
  };
  g_autoptr (KilnTestFolder) folder =
      create_folder ("quick", PROJECT EXPECT "[Run B]\nGlobal=4\n" REFERENCE);
  g_autoptr (GString) script = g_string_new ("");
  g_autoptr (KilnTestRun) run = NULL;
  g_auto (GStrv) lines = NULL;

  kiln_test_folder_write (folder, "other/k.cl", "#include \"none.h\"\n");
  kiln_test_folder_write (folder, "other/k.h", "#error " SECRET "\n");
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    g_string_append_printf (script, "mkdir s && %s && mv s s%02zu && ", rows[i][0], i);
  g_string_append (script, "clkiln mark p s*/k.cl other --no-check --format csv");

  run = kiln_test_run (folder, 0, script->str);
  lines = g_strsplit (run->out, "\r\n", -1);
  g_assert_cmpuint (g_strv_length (lines), ==, G_N_ELEMENTS (rows) + 3);
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      kiln_assert_contains (lines[i + 1], ",0,2,not-built,");
      kiln_assert_contains (lines[i + 1], rows[i][1]);
    }
  g_assert_null (strstr (run->out, SECRET));
}

static void
test_csv (void)
{
  g_autoptr (KilnTestFolder) folder = create_folder ("quick", PROJECT EXPECT);
  g_autoptr (KilnTestRun) run = NULL;

  kiln_test_folder_write (folder, "=a\"b,\nc.cl", RIGHT);
  run = kiln_test_run (folder, 0, "clkiln mark p/sq.kiln =* p/ref.cl --no-check --format csv");
  g_assert_cmpstr (run->out, ==,
                   "file,passed,total,verdict,reason,hint,\"'=Few\"\r\n"
                   "\"'=a\"\"b,\nc.cl\",1,1,ok,\"\",\"\",ok\r\n"
                   "\"p/ref.cl\",1,1,ok,\"\",\"\",ok\r\n");
  kiln_assert_contains (run->err, "Nothing was checked");
}

static void
test_without_checker (void)
{
  g_autoptr (KilnTestFolder) folder =
      create_folder ("rusticl", PROJECT EXPECT "[Lesson]\nCheck=true\n");

  if (folder == NULL)
    return;
  kiln_test_folder_write (folder, "p/lesson.md", "# Squares\n");
  kiln_test_folder_write (folder, "a.cl", RIGHT);
  kiln_test_expect (folder, 3, "clkiln mark p a.cl", "0/1  not checked");
  kiln_test_expect (folder, 2, "clkiln mark p a.cl --no-check", "demands a clean check");
}

/* The teacher's test program includes the entry file, and a macro says how much is expected. */
static void
test_harness (void)
{
  g_autoptr (KilnTestFolder) folder = create_folder (
      "quick",
      "[Kiln Project]\nVersion=2\nEntry=sq.cl\nPrograms=test.cl;\n"
      "[Run T]\nProgram=test.cl\nKernel=test\nGlobal=N\nArg.out=zeros:N\nExpect.out=iota:N\n");
  g_autoptr (KilnTestRun) run = NULL;

  kiln_test_folder_write (folder, "p/sq.cl", "#define N 4\nint f (int i) { return i; }\n");
  kiln_test_folder_write (folder, "p/test.cl",
                          "#include \"sq.cl\"\nkernel void test (global int *out)\n"
                          "{ out[get_global_id (0)] = f (get_global_id (0)); }\n");
  kiln_test_folder_write (folder, "a.cl", "#define N 4\nint f (int i) { return i + 0; }\n");
  kiln_test_folder_write (folder, "b.cl", "#define N 4\nint f (int i) { return 0; }\n");
  kiln_test_folder_write (folder, "c.cl", "#define N 1\nint f (int i) { return 0; }\n");
  run = kiln_test_run (folder, 0, "clkiln mark p ?.cl --no-check --format json");
  kiln_test_expect_json (run, "$.submissions[*].verdict", "[\"ok\",\"wrong\",\"not-built\"]");
  kiln_assert_contains (run->out, "changes the macro N");
}

static void
test_reference (void)
{
  g_autoptr (KilnTestFolder) folder = create_folder ("quick", PROJECT REFERENCE);

  kiln_test_folder_write (folder, "a.cl", RIGHT);
  kiln_test_folder_write (folder, "p/sq.cl", "Write your kernel here.\n");
  kiln_test_expect (folder, 0, "clkiln mark p a.cl --no-check", "1 of 1 submission passed");
  kiln_test_expect (folder, 2, "clkiln mark p a.cl b.cl --no-check", "no submission “b.cl”");
  kiln_test_folder_write (folder, "p/ref.cl", "nonsense\n");
  kiln_test_expect (folder, 2, "clkiln mark p a.cl --no-check", "the reference of “=Few” fails");
  kiln_test_folder_write (folder, "p/sq.kiln", PROJECT);
  kiln_test_expect (folder, 2, "clkiln mark p a.cl --no-check", "any result would pass");
  kiln_test_folder_write (folder, "p/sq.kiln", PROJECT "Expect.out=@lost.csv\n");
  kiln_test_expect (folder, 2, "clkiln mark p a.cl --no-check", "no file “lost.csv”");
}

static void
test_extra_kernel (void)
{
  g_autoptr (KilnTestFolder) folder = create_folder ("quick", PROJECT REFERENCE);

  kiln_test_folder_write (folder, "a.cl", "kernel void attempt (global int *x) {}\n" RIGHT);
  kiln_test_expect (folder, 0, "clkiln mark p a.cl --no-check", "1 of 1 submission passed");
}

static void
test_doubtful_driver (void)
{
  g_autoptr (KilnTestFolder) folder = create_folder ("oclgrind", PROJECT EXPECT);

  if (folder == NULL || !kiln_test_register (folder, "pocl"))
    return;
  kiln_test_folder_write (folder, "a.cl",
                          KERNEL ("\n#ifndef __SPIR__\nreturn;\n#endif\nout[i] = in[i] * in[i];"));
  kiln_test_expect (folder, 0, "clkiln mark p a.cl -d pocl", "the driver may be at fault");
}

static void
test_no_looser_tolerance (void)
{
  g_autoptr (KilnTestFolder) folder = create_folder (
      "quick", "[Kiln Project]\nVersion=2\nEntry=sq.cl\n[Run A]\nGlobal=1\nArg.x=zeros:1\n"
               "Expect.x=1\n");
  g_autoptr (KilnTestRun) marked = NULL;
  g_autoptr (KilnTestRun) tested = NULL;
  const char *near = "kernel void k (global float *x) { x[0] = 1.01f; }\n";

  kiln_test_folder_write (folder, "p/lesson.md", "# One\n");
  kiln_test_folder_write (folder, "p/sq.cl", near);
  kiln_test_folder_write (folder, "p/solution/sq.cl", near);
  kiln_test_folder_write (folder, "a.cl", near);
  marked = kiln_test_run (folder, 0, "clkiln mark p a.cl --no-check");
  kiln_assert_contains (marked->out, "the largest error is 0.01\n");
  tested = kiln_test_run (folder, 1, "clkiln lesson test p");
  kiln_assert_contains (tested->out, "the largest error is 0.01\n");

  /* The teacher, who can change the tolerance, is told. */
  kiln_test_expect (folder, 1, "clkiln lesson verify p", "and a tolerance of");
}

static void
test_cost_limit (void)
{
  g_autoptr (KilnTestFolder) folder = create_folder (
      "oclgrind", "[Kiln Project]\nVersion=2\nEntry=sq.cl\n[Run A]\nGlobal=32\nLocal=32\n"
                  "Arg.in=iota:1024\nArg.out=zeros:32\nCostLimit.SectorRatio=1\n" REFERENCE);
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL || !kiln_test_need_recorder ())
    return;
  kiln_test_folder_write (folder, "a.cl", RIGHT);
  kiln_test_folder_write (folder, "b.cl", KERNEL ("out[i] = in[32 * i] * in[i] / 32;"));
  run = kiln_test_run (folder, 0, "clkiln mark p a.cl b.cl --format json");
  kiln_test_expect_json (run, "$.submissions[*].verdict", "[\"ok\",\"slow\"]");
}

static void
test_hints (void)
{
  g_autoptr (KilnTestFolder) folder = create_folder ("quick", PROJECT EXPECT);

  kiln_test_folder_write (folder, "a.cl", KERNEL ("out[i] = 1/2 * in[i];"));
  kiln_test_expect (folder, 0, "clkiln build a.cl", "a.cl:4:12: warning: 1/2 is 0 here");
  kiln_test_expect (folder, 0, "clkiln build a.cl", "write 1.0f/2");
  kiln_test_expect (folder, 0, "clkiln run a.cl", "write 1.0f/2");
  kiln_test_expect (folder, 2,
                    "clkiln run a.cl --global 100 --local 16 --arg in=iota:100 --arg out=zeros:100",
                    "size up to 112");
  kiln_test_folder_write (folder, "a.cl", "kernel void k (float *out) {}\n");
  kiln_test_expect (folder, 1, "clkiln run a.cl", "put “global” before the type");

  kiln_test_folder_write (folder, "p/sq.kiln", PROJECT EXPECT);
  kiln_test_folder_write (folder, "p/lesson.md", "# Squares\n");
  kiln_test_folder_write (folder, "p/sq.cl", "kernel void k (float *out) {}\n");
  kiln_test_expect (folder, 1, "clkiln lesson test p", "put “global” before the type");
  kiln_test_folder_write (folder, "p/sq.cl", KERNEL ("out[i] = 1/2 * in[i];"));
  kiln_test_expect (folder, 1, "clkiln lesson test p", "write 1.0f/2");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/mark-command/class", test_class);
  g_test_add_func ("/mark-command/endless-in-one-setup", test_endless_in_one_setup);
  g_test_add_func ("/mark-command/fence", test_fence);
  g_test_add_func ("/mark-command/csv", test_csv);
  g_test_add_func ("/mark-command/without-checker", test_without_checker);
  g_test_add_func ("/mark-command/harness", test_harness);
  g_test_add_func ("/mark-command/reference", test_reference);
  g_test_add_func ("/mark-command/extra-kernel", test_extra_kernel);
  g_test_add_func ("/mark-command/doubtful-driver", test_doubtful_driver);
  g_test_add_func ("/mark-command/no-looser-tolerance", test_no_looser_tolerance);
  g_test_add_func ("/mark-command/cost-limit", test_cost_limit);
  g_test_add_func ("/mark-command/hints", test_hints);
  return g_test_run ();
}
