#include "kiln-test-run.h"

#define PROJECT "[Kiln Project]\nVersion=2\n"

static void
write_programs (KilnTestFolder *folder)
{
  kiln_test_folder_write (folder, "k/common.h", "int one (void) { return 1; }\n");
  kiln_test_folder_write (folder, "k/part.cl", "int two (void) { return one () + 1; }\n");
  kiln_test_folder_write (folder, "k/a.cl",
                          "#include \"common.h\"\n#include \"part.cl\"\n"
                          "kernel void a (global int *p) { *p = two (); }\n");
  kiln_test_folder_write (folder, "k/b.cl", "kernel void b (global int *p) { *p = N; }\n");
  kiln_test_folder_write (folder, "k/host.py",
                          "A = 'kernel void h (global int *p) {}'\n"
                          "B = 'kernel void i (global int *p) { *p = N; }'\n");
}

static void
test_summary (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestRun) json = NULL;
  g_autoptr (KilnTestRun) sarif = NULL;

  if (!kiln_test_register (folder, "quick"))
    return;

  write_programs (folder);
  kiln_test_expect (folder, 1, "clkiln build k",
                    "\n2 of 4 programs built · 2 failed: b.cl, host.py:2\n");
  kiln_test_expect (folder, 0, "clkiln build k -DN=1 -j 1", "\n4 of 4 programs built\n");
  kiln_test_expect (folder, 0, "clkiln build k --program a.cl --program host.py:1", "2 of 2");
  kiln_test_expect (folder, 2, "clkiln build k --program c.cl", "no program “c.cl”; it has: a.cl");
  kiln_test_expect (folder, 2, "mkdir empty; clkiln build empty", "it holds no OpenCL program");

  json = kiln_test_run (folder, 1, "clkiln build k/ --format json");
  kiln_test_expect_json (json, "$.builds[*].file",
                         "[\"k/a.cl\",\"k/b.cl\",\"k/host.py\",\"k/host.py\"]");
  kiln_test_expect_json (json, "$.builds[*].status", "[\"ok\",\"failed\",\"ok\",\"failed\"]");
  kiln_test_expect_json (json, "$.summary.failed_programs", "[[\"b.cl\",\"host.py:2\"]]");

  sarif = kiln_test_run (folder, 1, "clkiln build k --format sarif");
  kiln_test_expect_json (sarif, "$.runs[0].results[*].properties.programs",
                         "[[\"b.cl\"],[\"host.py:2\"]]");
  kiln_test_expect_json (sarif, "$.runs[0].properties.summary.built", "[2]");
}

static void
test_own_options (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestRun) stored = NULL;
  g_autoptr (KilnTestRun) given = NULL;

  if (!kiln_test_register (folder, "quick"))
    return;

  write_programs (folder);
  kiln_test_folder_write (folder, "p.kiln",
                          PROJECT "Programs=k/b.cl\n[Profile P]\nOptions=-DN=1\n"
                                  "[Program j]\nSources=k/common.h;k/part.cl\nOptions=-DN=2\n");
  stored = kiln_test_run (folder, 0, "clkiln build p.kiln --format json");
  kiln_test_expect_json (stored, "$.builds[*].options", "[\"-DN=1\",\"-DN=2\"]");
  given = kiln_test_run (folder, 0, "clkiln build p.kiln -DN=3 --format json");
  kiln_test_expect_json (given, "$.builds[*].options", "[\"-DN=3\",\"-DN=3\"]");

  kiln_test_folder_write (folder, "p.kiln", PROJECT "Programs=k/a.cl;gone.cl\n");
  kiln_test_expect (folder, 2, "clkiln build p.kiln", "1 of 2 programs built · 1 failed: gone.cl");
  kiln_test_folder_write (folder, "p.kiln",
                          PROJECT "Programs=k/*.cl\n[Program b.cl]\nOptions=-frob\n");
  kiln_test_expect (folder, 2, "clkiln build p.kiln", "not know to be harmless: -frob");
}

static void
test_choosing (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();

  write_programs (folder);
  kiln_test_expect (folder, 2, "clkiln cook k",
                    "a.cl, b.cl, host.py:1, host.py:2\nChoose with --program");
  kiln_test_expect (folder, 0, "clkiln cook k --program a.cl", "int two");
  kiln_test_expect (folder, 0, "clkiln cook k -k i", "kernel void i");
  kiln_test_expect (folder, 2, "clkiln cook k -k nothing",
                    "No program spells out a kernel “nothing”");
  kiln_test_expect (folder, 2, "clkiln cook k -k b -o k/a.cl", "it is a source");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/folder/summary", test_summary);
  g_test_add_func ("/folder/own-options", test_own_options);
  g_test_add_func ("/folder/choosing", test_choosing);
  return g_test_run ();
}
