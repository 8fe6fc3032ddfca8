#include "config.h"

#include "kiln-test-run.h"

#define REPLAY "clkiln run shot "

/* The sample of the format has two whole launches, two that lack data, and a build that failed. */
static KilnTestFolder *
set_up (void)
{
  KilnTestFolder *folder = kiln_test_folder_new ();
  g_autofree char *sample =
      g_shell_quote (g_test_get_filename (G_TEST_DIST, "data", "formats", "capture-1", NULL));
  g_autofree char *copy = g_strdup_printf ("cp -r --no-preserve=mode %s shot", sample);

  g_assert_true (kiln_test_register (folder, "quick"));
  kiln_test_run_free (kiln_test_run (folder, 0, copy));
  return folder;
}

static void
test_sample (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autoptr (KilnTestRun) run = kiln_test_run (folder, 2, REPLAY);

  kiln_assert_contains (run->out, "ended by signal 11");
  kiln_assert_contains (run->out, "recorded on Example GPU, with the driver 1.2.3");
  kiln_assert_contains (run->out, "2 launches are left out");
  kiln_assert_contains (run->out, "4 launches · 2 are as recorded · 2 are not compared");
  kiln_test_expect (folder, 0, REPLAY "-k shift", "Every launch gives the recorded result");
  kiln_test_expect (folder, 2, "sed -i 's/^Version=1/Version=2/' shot/capture.kiln && " REPLAY,
                    "from a newer Kiln");
}

static void
test_first_difference (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autoptr (KilnTestRun) json = kiln_test_run (folder, 1, REPLAY "-D STEP=2 --format json");

  kiln_test_expect_json (json, "$.runs[*].replay.outcome",
                         "[\"same\",\"differs\",\"not-compared\",\"not-compared\"]");
  kiln_test_expect_json (json, "$.replays[0].passed", "[false]");
  kiln_test_expect_json (json, "$.replays[0].first_difference.setup", "[\"2-shift\"]");
  kiln_test_expect_json (json, "$.replays[0].first_difference.buffers[*].difference.place",
                         "[\"out[0]\"]");
  kiln_test_expect (folder, 1, REPLAY "-D STEP=2", " is 2-shift.\n");
  kiln_test_expect (folder, 1, REPLAY "-D STEP=2 --format junit",
                    "type=\"wrong\" message=\"This is the first launch that differs: out[0]");
}

static void
test_cannot_run (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autoptr (KilnTestRun) run = kiln_test_run (
      folder, 1,
      "sed -i '0,/^Global=8/s//Global=1048576\\nLocal=1048576/' shot/capture.kiln && " REPLAY
      "-D STEP=2");

  kiln_assert_contains (run->out, "1 cannot run:\n  1-scale: local size 1048576");
  kiln_assert_contains (run->out, "is 2-shift, but 1 earlier launch could not be judged");
}

static void
test_recorded_failure (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();

  kiln_test_expect (
      folder, 2, "sed -i 's/=unfinished/=failed\\nRecorded.Error=-5/' shot/capture.kiln && " REPLAY,
      "6-scale: In the application, this launch failed with CL_OUT_OF_RESOURCES. "
      "Here it runs.");
}

/* A race shows only now and then, but a counter that outlives its launch always does. */
static void
test_varies (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autoptr (KilnTestRun) run = NULL;

  kiln_test_folder_write (folder, "shot/programs/1-scale.cl",
                          "global int calls;\n"
                          "kernel void scale (global float *values, float factor)\n"
                          "{\n"
                          "  if (get_global_id (0) == 0)\n"
                          "    values[0] = ++calls;\n"
                          "}\n");
  g_assert_true (kiln_test_register (folder, "pocl"));
  run = kiln_test_run (folder, 1,
                       kiln_test_driver_offers ("pocl", "program_scope_global_variables")
                           ? REPLAY "-k scale -d pocl --options -cl-std=CL3.0 --format json"
                           : REPLAY "-k scale -d pocl --options -cl-std=CL2.0 --format json");
  kiln_test_expect_json (run, "$.runs[0].replay.outcome", "[\"varies\"]");
  kiln_test_expect_json (run, "$.replays[0].first_difference", "[null]");
}

static void
test_recorded_build (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autoptr (KilnTestRun) text = kiln_test_run (folder, 0, "clkiln build shot -D count=1");
  g_autoptr (KilnTestRun) json =
      kiln_test_run (folder, 0, "clkiln build shot -D count=1 --format json");

  kiln_assert_contains (text->out, "this build failed with CL_BUILD_PROGRAM_FAILURE");
  kiln_assert_contains (text->out, "log is in shot/logs/2-sum.log");
  kiln_test_expect_json (json, "$.builds[*].recorded.ok", "[true,false]");
}

static void
test_report_on_good_build (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();

  kiln_test_expect (folder, 0, "clkiln report shot --program 1-scale --dry-run 2>&1",
                    "add --setup with one of these: 1-scale, 2-shift");
  kiln_test_expect (folder, 0, "clkiln report shot --program 2-sum -D count=1 --dry-run 2>&1",
                    "In the application, this build failed");
}

static void
test_report_tells_gap_once (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();

  kiln_test_expect (folder, 0,
                    "clkiln report shot --setup 6 -o out >said && "
                    "echo \"[$(grep -c 'not recorded' out/report.md)]\"",
                    "[1]");
}

static void
test_linked_program (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autoptr (KilnTestRun) unlinked = NULL;
  g_autoptr (KilnTestRun) rejected = NULL;

  kiln_test_folder_write (folder, "a.cl",
                          "static int own (void) { return N; }\n"
                          "int other (void) { return own (); }\n");
  kiln_test_folder_write (folder, "b.cl",
                          "static int own (void) { return N; }\n"
                          "int other (void);\n"
                          "kernel void k (global int *out) { *out = own () + other (); }\n");
  kiln_test_folder_write (folder, "p.kiln",
                          "[Kiln Project]\nVersion=2\n[Program p]\nObjects=a;b;\n"
                          "[Object a]\nSources=a.cl;\nOptions=-DN=40\n"
                          "[Object b]\nSources=b.cl;\nOptions=-DN=2\n");
  g_assert_true (kiln_test_register (folder, "pocl"));
  kiln_test_expect (folder, 0, "clkiln run p.kiln -d pocl:0 --global 1 --arg 0=zeros:1", "= 42");

  /* Only the user's own options can be at fault. */
  unlinked =
      kiln_test_run (folder, 1, "sed -i s/other/another/ a.cl && clkiln build p.kiln -d pocl:0");
  g_assert_null (strstr (unlinked->out, "rejects"));
  rejected = kiln_test_run (
      folder, 1, "sed -i 's/N=2/N=2 -frob/' p.kiln && clkiln build p.kiln -d pocl:0 --trust");
  kiln_assert_contains (rejected->out, "-frob");
  g_assert_null (strstr (rejected->out, "kiln-part"));

  kiln_test_expect (folder, 2, "sed -i 's/a;b;/a;c;/' p.kiln && clkiln build p.kiln",
                    "there is no [Object c]");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/replay/sample", test_sample);
  g_test_add_func ("/replay/first-difference", test_first_difference);
  g_test_add_func ("/replay/cannot-run", test_cannot_run);
  g_test_add_func ("/replay/recorded-failure", test_recorded_failure);
  g_test_add_func ("/replay/varies", test_varies);
  g_test_add_func ("/replay/recorded-build", test_recorded_build);
  g_test_add_func ("/replay/linked-program", test_linked_program);
  g_test_add_func ("/replay/report-on-good-build", test_report_on_good_build);
  g_test_add_func ("/replay/report-tells-gap-once", test_report_tells_gap_once);
  return g_test_run ();
}
