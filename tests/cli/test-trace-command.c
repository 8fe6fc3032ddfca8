#include <glib/gstdio.h>
#include <unistd.h>

#include "kiln-test-run.h"
#include "kiln-test-sshd.h"

#define SUM "clkiln trace sum.cl --global 64 --local 8 --arg in=iota:128 --arg out=zeros:64 "

static const char sum[] = "#include \"lib/add.h\"\n"
                          "kernel void sum (global const float *in, global float *out) {\n"
                          "  int i = get_global_id (0);\n"
                          "  float total = 0;\n"
                          "  for (int k = 0; k < 2; k++)\n"
                          "    total = add (total, in[2 * i + k]);\n"
                          "  out[i] = total;\n"
                          "}\n";

static void
write_sum (KilnTestFolder *folder)
{
  kiln_test_folder_write (folder, "sum.cl", sum);
  kiln_test_folder_write (folder, "lib/add.h",
                          "float add (float a, float b) {\n  return a + b;\n}\n");
}

static KilnTestFolder *
set_up (void)
{
  KilnTestFolder *folder;

  if (!kiln_test_need_recorder ())
    return NULL;
  folder = kiln_test_folder_new ();
  kiln_test_register (folder, "oclgrind");
  write_sum (folder);
  return folder;
}

static void
test_steps (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autoptr (KilnTestRun) all = NULL;
  g_autoptr (KilnTestRun) stop = NULL;

  if (folder == NULL)
    return;

  all = kiln_test_run (folder, 0, SUM "--item 21 --format json");
  kiln_test_expect_json (all, "$.steps[*].line", "[3,4,5,6,2,5,6,2,5,7,8]");
  kiln_test_expect_json (all, "$.steps[7].file", "[\"lib/add.h\"]");
  kiln_test_expect_json (all, "$.steps[7].variables", "[{\"a\":\"42\",\"b\":\"43\"}]");
  kiln_test_expect_json (all, "$.notes", "[[]]");

  stop = kiln_test_run (
      folder, 0, SUM "--item 21 --break 'add.h:2 if a > 0' --across b --print a+b --format json");
  kiln_test_expect_json (stop, "$.steps[*].callers[0].variables.k", "[\"1\"]");
  kiln_test_expect_json (stop, "$.steps[0].across.b[7]", "[\"47\"]");
  kiln_test_expect_json (stop, "$.steps[0].values", "[{\"a+b\":\"85\"}]");

  kiln_test_expect (folder, 0, SUM "--item 21 --max-steps 4", "→ out[21] = 85");
  kiln_test_expect (folder, 2, SUM "--break '6 if j == 1'", "no variable “j”");
  kiln_test_expect (folder, 2, SUM "--item 64", "its global IDs go from 0 to 63");
  kiln_test_expect (folder, 2, SUM "--break add.h", "is not a breakpoint");
  kiln_test_expect (folder, 2, SUM "--item 1 --writer 'out[1]'", "each choose the launch");
}

static void
test_host_string (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "host.c",
                          "#include <CL/cl.h>\n\nconst char *source =\n"
                          "  \"kernel void k (global int *out) {\\n\"\n"
                          "  \"  for (int x = get_global_id (0); x < 103; x++) {\\n\"\n"
                          "  \"    out[0] += x;\\n\"\n"
                          "  \"  }\\n}\\n\";\n");
  kiln_test_expect (folder, 0,
                    "clkiln trace host.c --global 4 --local 1 --offset 99 --arg out=zeros:1 "
                    "--item 101 --break '6 if x == 102'",
                    "→ out[0] = 203\n  In k, at host.c:6:");
}

static void
test_labels (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "jump.cl",
                          "kernel void k (global int *out) {\n"
                          "  int n = 0;\n"
                          "again:\n"
                          "  if (++n < 3)\n"
                          "    goto again;\n"
                          "  out[0] = n;\n"
                          "}\n");
  run = kiln_test_run (folder, 0,
                       "clkiln trace jump.cl --global 1 --arg out=zeros:1 --break 4 --format json");
  kiln_test_expect_json (run, "$.steps[*].variables.n", "[\"0\",\"1\",\"2\"]");
  kiln_test_expect (folder, 0, "clkiln run jump.cl --global 1 --arg out=zeros:1 --check",
                    "nothing found");
}

static void
test_forced_inlining (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  kiln_test_folder_write (
      folder, "lib/add.h",
      "inline __attribute__ ((always_inline)) float add (float a, float b) {\n  return a + b;\n}\n");
  run = kiln_test_run (folder, 0, SUM "--item 21 --format json");
  kiln_test_expect_json (run, "$.steps[*].line", "[3,4,5,6,2,5,6,2,5,7,8]");
  kiln_test_expect_json (run, "$.steps[4].depth", "[1]");

  kiln_test_folder_write (folder, "lib/add.h",
                          "#ifndef always_inline\n#define always_inline static\n#endif\n"
                          "always_inline float add (float a, float b) { return a + b; }\n");
  kiln_test_expect (folder, 0, SUM "--item 21", "→ out[21] = 85");
}

static void
test_sequence (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autoptr (KilnTestRun) writer = NULL;

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "s.cl",
                          "kernel void add (global const int2 *a, global int2 *b)\n"
                          "{ b[get_global_id (0)] = a[get_global_id (0)] + 1; }\n"
                          "kernel void mark (global int2 *b, int round)\n"
                          "{ if (round == 2) b[3 - get_global_id (0)].y *= 10; }\n");
  kiln_test_folder_write (
      folder, "s.kiln",
      "[Kiln Project]\nVersion=2\nEntry=s.cl\n"
      "[Run Loop]\nBuffer.now=zeros:24\nBuffer.next=zeros:24\nRounds=4\nSwap=now,next\n"
      "[Step Loop 1]\nKernel=add\nGlobal=24\nLocal=4\nArg.a=&now\nArg.b=&next\n"
      "[Step Loop 2]\nKernel=mark\nGlobal=4\nLocal=2\nArg.b=&next+16:4\nArg.round=ROUND\n");
  kiln_test_expect (folder, 0, "clkiln trace s.kiln --in-round 3 --item 17", "b[17] = (4, 31)");
  kiln_test_expect (folder, 0, "clkiln trace s.kiln --writer 'next[17].x'",
                    "s.cl:2:24: note: step 1 (add), round 2: work-item 17 is the last");
  writer = kiln_test_run (folder, 0,
                          "clkiln trace s.kiln --writer 'next[17].y' --print 'b[1]' --format json");
  kiln_test_expect_json (writer, "$['step']", "[2]");
  kiln_test_expect_json (writer, "$.round", "[2]");
  kiln_test_expect_json (writer, "$.item", "[[2]]");
  kiln_test_expect_json (writer, "$.steps[*].values.*", "[\"(3, 3)\"]");
  kiln_test_expect (folder, 2, "clkiln trace s.kiln --in-round 4", "its last is round 3");
}

static void
test_writers (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();

  if (folder == NULL)
    return;

  kiln_test_folder_write (
      folder, "w.cl",
      "kernel void pick (global int *count, global int *out)\n"
      "{ if (get_global_id (0) % 3 == 0) out[atomic_inc (count)] = get_global_id (0); }\n"
      "kernel void flip (global uchar *out)\n"
      "{ out[get_global_id (0) * 4096 + 4095 - get_global_id (1)] = 1; }\n");

  /* Alone, this work-item's group would write other cells. */
  kiln_test_expect (
      folder, 0,
      "clkiln trace w.cl -k pick --global 64 --local 8 --arg count=zeros:1 --arg out=zeros:64 --writer 'out[11]'",
      "→ count[0] = 12, out[11] = 33");
  kiln_test_expect (
      folder, 0,
      "clkiln trace w.cl -k pick --global 64 --local 8 --arg count=zeros:1 --arg out=zeros:64 --writer 'out[22]'",
      "no work-item writes out[22]");

  /* To run all these groups would take minutes. */
  kiln_test_expect (
      folder, 0,
      "clkiln trace w.cl -k flip --global 4096,4096 --local 16,16 --arg out=zeros:16777216 --writer 'out[5,4000]'",
      "work-item 4000,4090 is the last");
}

static void
test_findings (void)
{
  static const char *const moments[] = {
    "→ out[2] is out of bounds\n  k = 2\n",
    "  k = 1\n  When no work-item can go any further:\n"
    "    0 … 2: waiting at the barrier, b.cl:5\n    3: ended\n",
    "b.cl:7: if (u[k] && i == 0) out[0] = 1;\n  k = 1\n"
  };
  g_autoptr (KilnTestFolder) folder = set_up ();

  if (folder == NULL)
    return;

  kiln_test_folder_write (
      folder, "b.cl",
      "kernel void k (global int *out) { int i = get_local_id (0), u[2]; u[0] = 0;\n"
      "  for (int k = 0; k < 4; k++)\n"
      "    if (i == 1 && k > 0) out[k] = 1;\n"
      "  for (int k = 0; k < 2; k++)\n"
      "    if (k == 0 || i < 3) barrier (CLK_LOCAL_MEM_FENCE);\n"
      "  for (int k = 0; k < 2; k++)\n"
      "    if (u[k] && i == 0) out[0] = 1;\n}\n");
  for (guint i = 0; i < G_N_ELEMENTS (moments); i++)
    {
      g_autofree char *script = g_strdup_printf (
          "clkiln trace b.cl --global 4 --local 4 --arg out=zeros:2 --print k --barriers --finding %u",
          i + 1);

      kiln_test_expect (folder, 1, script, moments[i]);
    }

  kiln_test_folder_write (folder, "c.cl",
                          "kernel void k (global int *out, int n) { int i = get_global_id (0);\n"
                          "  for (int k = 0; k < 4; k++)\n"
                          "    if (k == 1) out[8] = 1;\n"
                          "    else out[i] = 12 / (i - 6 + n * k);\n}\n");
  kiln_test_expect (
      folder, 1,
      "clkiln trace c.cl --arg out=zeros:9 --print k --print i --finding 2 --arg n=3 --global 4",
      "  k = 2\n  i = 0\n");
  kiln_test_expect (
      folder, 0, "clkiln trace c.cl --arg out=zeros:9 --print k --finding 1 --arg n=9 --global 4",
      "  k = 1\n");
  kiln_test_expect (folder, 0, "clkiln run c.cl --arg out=zeros:9 --check --arg n=9 --global 4",
                    "ok, with warnings\n  Hint: ");
}

static void
test_capture (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autofree char *app = g_test_build_filename (G_TEST_BUILT, "support", "sample-app", NULL);

  if (folder == NULL)
    return;

  g_assert_no_errno (symlink (app, kiln_test_folder_get (folder, "app")));
  kiln_test_expect (
      folder, 0,
      "clkiln capture -o shot -- ./app basic && clkiln trace shot --setup 1-add --item 3",
      "+= amount;");
}

static void
test_on_a_host (void)
{
  g_autoptr (KilnTestSshd) sshd = kiln_test_need_recorder () ? kiln_test_sshd_new () : NULL;

  if (sshd == NULL)
    return;

  kiln_test_register (sshd->folder, "oclgrind");
  g_assert_no_errno (g_rename (kiln_test_folder_get (sshd->folder, "vendors/oclgrind.icd"),
                               kiln_test_folder_get (sshd->folder, "far/vendors/oclgrind.icd")));
  write_sum (sshd->folder);
  kiln_test_expect (sshd->folder, 0, SUM "--host box -d box --timeout 300 --writer 'out[21]'",
                    "→ out[21] = 85");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/trace-command/steps", test_steps);
  g_test_add_func ("/trace-command/host-string", test_host_string);
  g_test_add_func ("/trace-command/labels", test_labels);
  g_test_add_func ("/trace-command/forced-inlining", test_forced_inlining);
  g_test_add_func ("/trace-command/sequence", test_sequence);
  g_test_add_func ("/trace-command/writers", test_writers);
  g_test_add_func ("/trace-command/findings", test_findings);
  g_test_add_func ("/trace-command/capture", test_capture);
  g_test_add_func ("/trace-command/on-a-host", test_on_a_host);
  return g_test_run ();
}
