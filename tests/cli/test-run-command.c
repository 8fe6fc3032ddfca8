#include <glib/gstdio.h>

#include "kiln-test-run.h"
#include "kiln-test-sshd.h"

#define LAUNCH(global, values, factor)                                                             \
  "clkiln run scale.cl --global " global " --arg values=" values " --arg factor=" factor " "
#define SCALE LAUNCH ("4", "iota:4", "2")

/* NULL if the test has been skipped. */
static KilnTestFolder *
new_folder (const char *driver, const char *second_driver)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  kiln_test_folder_write (folder, "scale.cl",
                          "kernel void scale (global float *values, float factor)\n"
                          "{\n"
                          "  values[get_global_id (0)] *= factor;\n"
                          "}\n");
  if (!kiln_test_register (folder, driver) ||
      (second_driver != NULL && !kiln_test_register (folder, second_driver)))
    return NULL;
  return g_steal_pointer (&folder);
}

static void
test_files (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("quick", NULL);

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 0,
                    SCALE "--save values=a.npy --save 0=a.csv --save values=a.bin && cat a.csv",
                    "values: float[4] = 0, 2, 4, 6\n0\n2\n4\n6\n");
  kiln_test_expect (folder, 0, SCALE "--expect values=a.npy", "as expected");
  kiln_test_expect (
      folder, 1, LAUNCH ("4", "@a.bin", "2") "--expect values=a.csv",
      "scale.cl:1:13: error: values[1] is 4, but 2 was expected; 3 of 4 values differ");
  kiln_test_expect (folder, 0,
                    LAUNCH ("4", "iota:4", "2.1") "--expect values=a.csv --tolerance 0.06", "ok");
  kiln_test_expect (
      folder, 0,
      "clkiln run scale.cl --global 3,2 --arg values=fill:6:1 --arg factor=1 --save values=a.png "
      "&& od -An -tu1 -j16 -N8 a.png | tr -s ' '",
      " 0 0 0 3 0 0 0 2");

  kiln_test_expect (folder, 2, SCALE "--save values=scale.cl", "a source of the program");
  kiln_test_expect (folder, 2, SCALE "--save factor=a.csv", "not a buffer or an image");
  kiln_test_expect (folder, 2, SCALE "--save a.csv", "--save needs");
  kiln_test_expect (folder, 2, SCALE "--save values=/dev/stdout", "--save needs");
  kiln_test_expect (folder, 2, SCALE "--expect values=absent.csv", "absent.csv");
}

static void
test_saving_loses_nothing (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("quick", NULL);

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "ones.csv", "1\n1\n1\n1\n");
  kiln_test_folder_write (folder, "two.cl", "kernel void two (global int *a, global int *b) {}\n");

  kiln_test_expect (folder, 1,
                    "ln -s ones.csv link.csv && " SCALE
                    "--expect values=ones.csv --save values=link.csv",
                    "Will not write link.csv");
  kiln_test_expect (folder, 1, LAUNCH ("5", "@ones.csv", "2") "--save 0=./ones.csv",
                    "Will not write ./ones.csv");
  kiln_test_expect (
      folder, 2,
      "clkiln run two.cl --global 4 --arg a=fill:4:1 --arg b=zeros:4 --expect a=ones.csv --save b=ones.csv",
      "another parameter");
  kiln_test_expect (folder, 1,
                    "HOME=$PWD " SCALE "--expect 'values=~/ones.csv' --save values=ones.csv",
                    "Will not write");
  kiln_test_expect (folder, 0, "cat ones.csv", "1\n1\n1\n1\n");

  /* A wrong result can be kept elsewhere, and a run that goes well can work in place. */
  kiln_test_expect (folder, 0, SCALE "--expect values=ones.csv --save values=got.csv; cat got.csv",
                    "0\n2\n4\n6\n");
  kiln_test_expect (folder, 0, SCALE "--expect values=got.csv --save values=got.csv",
                    "as expected");
  kiln_test_expect (folder, 0,
                    LAUNCH ("4", "@ones.csv", "2") "--save values=ones.csv && cat ones.csv",
                    "2\n2\n2\n2\n");
}

static void
test_usage (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("quick", NULL);

  if (folder == NULL)
    return;

  kiln_test_expect (folder, 0, "clkiln run - < scale.cl",
                    "Defaults: --global 1024 --arg values=iota:1024 --arg factor=1\n");
  kiln_test_expect (folder, 0, LAUNCH ("N+N", "iota:4", "2") "-DN=1", "= 0, 2, 2, 3");
  kiln_test_expect (folder, 2, "clkiln run scale.cl --global 4 --arg values=iota:4",
                    "“factor” (float) is missing");
  kiln_test_expect (folder, 2, "clkiln run scale.cl --arg values=iota:4 --arg factor=2",
                    "--global");
  kiln_test_expect (folder, 2, SCALE "--local 3", "local size 3 does not divide global size 4");
  kiln_test_expect (folder, 2, SCALE "-k other", "it has: scale");
  kiln_test_expect (folder, 2, SCALE "--arg factor", "“=”");
  kiln_test_expect (folder, 2, SCALE "--setup Small", "needs a .kiln project");
  kiln_test_expect (folder, 1, SCALE "-Dfactor=1+", "scale.cl:1:");
  kiln_test_expect (folder, 1, "echo '#include \"absent.h\"' | clkiln run -", "absent.h");
  kiln_test_expect (folder, 3, SCALE "-d absent", "absent");
}

static void
test_json (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("pocl", "rusticl");
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  kiln_test_folder_write (folder, "which.cl",
                          "kernel void which (global int *out)\n"
                          "{ *out = get_global_size (0) + WHICH; printf (\"hello\\n\"); }\n");
  kiln_test_folder_write (folder, "which.h",
                          KILN_TEST_IF_POCL "#define WHICH 0\n#else\n#define WHICH 1\n#endif\n");
  run = kiln_test_run (folder, 1,
                       "clkiln run which.cl -include which.h --global 1 --arg out=zeros:1 -d all "
                       "--repeat 2 --format json");
  kiln_test_expect_json (run, "$.version", "[1]");
  kiln_test_expect_json (run, "$.runs[*].device.id", "[\"pocl:0\",\"rusticl:0\"]");
  kiln_test_expect_json (run, "$.runs[*].kernel", "[\"which\",\"which\"]");
  kiln_test_expect_json (run, "$.runs[*].status", "[\"failed\",\"failed\"]");
  kiln_test_expect_json (run, "$.runs[*].verdict", "[\"wrong\",\"wrong\"]");
  kiln_test_expect_json (run, "$.runs[*].disputed", "[true,true]");
  kiln_test_expect_json (run, "$.runs[*].output", "[\"hello\\n\",\"hello\\n\"]");
  kiln_test_expect_json (run, "$.runs[*].timing.launches", "[2,2]");
  kiln_test_expect_json (run, "$.runs[1].diagnostics[*].message",
                         "[\"out[0] is 2 here, but 1 on PoCL; 1 of 1 values differs\"]");
}

static void
test_check_as_json (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("rusticl", "oclgrind");
  g_autoptr (KilnTestRun) check = NULL;

  if (folder == NULL)
    return;

  check = kiln_test_run (folder, 1, LAUNCH ("5", "iota:4", "2") "--check -d rusticl --format json");
  kiln_test_expect_json (check, "$.runs[*].device.id", "[\"oclgrind:0\"]");
  kiln_test_expect_json (
      check, "$.runs[0].diagnostics[*]",
      "[{\"severity\":\"error\",\"file\":\"scale.cl\",\"line\":3,\"column\":29,"
      "\"message\":\"out of bounds: work-item 4 writes values[4], but values has 4 "
      "elements\"}]");
}

static void
test_project (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("quick", NULL);
  g_autofree char *sample = NULL;

  if (folder == NULL)
    return;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "data", "formats", "project-1-setups.kiln", NULL), &sample,
      NULL, NULL));
  kiln_test_folder_write (folder, "scale.kiln", sample);
  kiln_test_folder_write (folder, "data/in.csv", "1,2,1,2\n");
  kiln_test_folder_write (folder, "data/twice.csv", "2,4,2,4\n");

  kiln_test_expect (folder, 2, "clkiln run scale.kiln", "there is no key Save.values");
  kiln_test_expect (folder, 0,
                    "sed -i s/^Save/X-Save/ scale.kiln && clkiln run scale.kiln --setup Small && "
                    "test ! -e stolen.csv",
                    "as expected");
  kiln_test_expect (folder, 1, "clkiln run scale.kiln --setup Small --arg factor=2",
                    "values[0] is 2, but 2.5");
  kiln_test_expect (
      folder, 0,
      "cd data && clkiln run ../scale.kiln --setup Small --arg factor=2 --expect values=twice.csv",
      "as expected");
  kiln_test_expect (folder, 0, "clkiln run scale.kiln --setup Defaults --global N", "= 0, 1, 2, 3");
  kiln_test_expect (folder, 2, "clkiln run scale.kiln --setup Large", "it has: Small, Defaults");

  kiln_test_folder_write (folder, "two.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=one.cl\n"
                          "[Profile A]\nOptions=-DV=7\n[Profile B]\nOptions=-DV=8\n");
  kiln_test_folder_write (folder, "one.cl", "kernel void k (global int *out) { *out = V; }\n");
  kiln_test_expect (folder, 0, "clkiln run two.kiln --profile B --profile A", "= 7");
  kiln_test_expect (folder, 0, "clkiln run two.kiln --profile B --profile A", "= 8");
}

static void
test_no_oclgrind (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("pocl", NULL);
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  run = kiln_test_run (folder, 3, SCALE "--check --format json");
  kiln_assert_contains (run->err, "A check needs Oclgrind");
  kiln_test_expect_json (run, "$.runs[*].status", "[\"unavailable\"]");
}

static void
test_no_linker (void)
{
  g_autoptr (KilnTestFolder) folder = new_folder ("pocl", NULL);
  g_autoptr (KilnTestRun) run = NULL;

  if (folder == NULL)
    return;

  run = kiln_test_run (folder, 0, "PATH=$(dirname \"$(command -v clkiln)\") && " SCALE "|| true");
  if (strstr (run->out, "· ok ·") != NULL)
    g_test_skip ("This PoCL needs no linker on the PATH");
  else
    kiln_assert_contains (run->out, "error: The driver needs a linker");
}

static void
test_check_on_a_host (void)
{
  g_autoptr (KilnTestSshd) sshd = kiln_test_sshd_new ();

  if (sshd == NULL || !kiln_test_register (sshd->folder, "oclgrind"))
    return;

  g_assert_no_errno (g_rename (kiln_test_folder_get (sshd->folder, "vendors/oclgrind.icd"),
                               kiln_test_folder_get (sshd->folder, "far/vendors/oclgrind.icd")));
  kiln_test_register (sshd->folder, "oclgrind");
  kiln_test_folder_write (sshd->folder, "a.cl", KILN_TEST_KERNEL);
  kiln_test_expect (sshd->folder, 0, "clkiln run a.cl --check --host box -d box --timeout 300",
                    "oclgrind:0@box · ok");
  kiln_test_expect (sshd->folder, 0, "clkiln run a.cl --check --host box", "oclgrind:0 · ok");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/run-command/files", test_files);
  g_test_add_func ("/run-command/saving-loses-nothing", test_saving_loses_nothing);
  g_test_add_func ("/run-command/usage", test_usage);
  g_test_add_func ("/run-command/json", test_json);
  g_test_add_func ("/run-command/check-as-json", test_check_as_json);
  g_test_add_func ("/run-command/project", test_project);
  g_test_add_func ("/run-command/check-on-a-host", test_check_on_a_host);
  g_test_add_func ("/run-command/no-oclgrind", test_no_oclgrind);
  g_test_add_func ("/run-command/no-linker", test_no_linker);
  return g_test_run ();
}
