#include "kiln-test-run.h"

#define SECRET "hunter2"
#define KERNEL "kernel void k (global int *o) { *o = oops; }\n"

/* A home folder with private files, and a project in it. */
static KilnTestFolder *
new_home (void)
{
  KilnTestFolder *folder = kiln_test_folder_new ();

  g_assert_true (kiln_test_register (folder, "quick"));
  kiln_test_folder_write (folder, "notes.txt", "constant int " SECRET " = nothing;\n");
  kiln_test_folder_write (folder, ".ssh/key", SECRET "\n");
  kiln_test_folder_write (folder, "lib/util.h", "int from_header;\n");
  kiln_test_folder_write (folder, "lib/table.dat", "int from_table;\n");
  kiln_test_folder_write (folder, "p/own.txt", "int from_project;\n");
  kiln_test_folder_write (folder, "p/k.cl", "#ifdef A\n#include \"../notes.txt\"\n#endif\n" KERNEL);
  return folder;
}

static KilnTestRun *
run_at_home (KilnTestFolder *folder, int status, const char *script)
{
  g_autofree char *whole = g_strconcat ("export HOME=$PWD; ", script, NULL);

  return kiln_test_run (folder, status, whole);
}

#define PROJECT(keys) "printf '[Kiln Project]\\nVersion=1\\n" keys "\\n' >p/p.kiln; "
#define INCLUDE(name) "echo '#include " name "' >p/a.cl; "

static void
test_private_files_stay_out (void)
{
  static const char *const scripts[] = {
    "clkiln cook p/k.cl",
    "clkiln cook p/k.cl --no-line -DA",
    "cd p; clkiln cook - <k.cl",
    "echo \"#include \\\"$PWD/notes.txt\\\"\" >p/a.cl; clkiln cook p/a.cl",
    "ln -s ../notes.txt p/nice.h; " INCLUDE ("\"nice.h\"") "clkiln cook p/a.cl",
    "ln -s .. p/up; " INCLUDE ("<notes.txt>") "clkiln cook p/a.cl -I p/up",
    INCLUDE ("NAME") "clkiln cook p/a.cl '-DNAME=\"../notes.txt\"'",
    "touch p/a.cl; clkiln cook p/a.cl -include notes.txt",
    INCLUDE ("<notes.txt>") PROJECT ("Entry=a.cl\\nIncludePaths=..") "clkiln cook p/p.kiln",
    INCLUDE ("<key>") PROJECT ("Entry=a.cl\\nIncludePaths=../.ssh") "clkiln cook p/p.kiln",
    "echo \"#include <${PWD#/}/notes.txt>\" >p/a.cl; clkiln cook p/a.cl -I /",
    "echo '#include \"notes.txt\"' >a.cl; clkiln cook a.cl",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (scripts); i++)
    {
      g_autoptr (KilnTestFolder) folder = new_home ();
      g_autoptr (KilnTestFolder) second = new_home ();
      g_autofree char *allowing = g_strconcat (scripts[i], " --allow-outside", NULL);
      g_autoptr (KilnTestRun) plain = run_at_home (folder, 0, scripts[i]);
      g_autoptr (KilnTestRun) allowed = run_at_home (second, 0, allowing);

      g_assert_null (strstr (plain->out, SECRET));
      kiln_assert_contains (plain->out, "#error \"Kiln: ");
      kiln_assert_contains (plain->err, "add --allow-outside");
      kiln_assert_contains (plain->err, folder->path);
      kiln_assert_contains (allowed->out, SECRET);
      kiln_assert_contains (allowed->err, "holds the text of this file");
    }
}

static void
test_private_entry (void)
{
  static const char *const scripts[] = {
    PROJECT ("Entry=../.ssh/key") "clkiln cook p/p.kiln",
    PROJECT ("Entry=../.ssh/key") "clkiln reduce p/p.kiln -o -",
    "ln -s ../.ssh/key p/a.cl; clkiln cook p/a.cl",
  };
  g_autoptr (KilnTestFolder) folder = new_home ();
  g_autoptr (KilnTestRun) chosen = run_at_home (folder, 0, "clkiln cook notes.txt");

  for (gsize i = 0; i < G_N_ELEMENTS (scripts); i++)
    {
      g_autoptr (KilnTestRun) run = run_at_home (folder, 1, scripts[i]);

      g_assert_cmpstr (run->out, ==, "");
      kiln_assert_contains (run->err, "/.ssh/key");
    }
  kiln_assert_contains (chosen->out, SECRET);
  g_assert_cmpstr (chosen->err, ==, "");
}

static void
test_other_files_are_named (void)
{
  g_autoptr (KilnTestFolder) folder = new_home ();
  g_autoptr (KilnTestRun) run = NULL;

  kiln_test_folder_write (
      folder, "p/a.cl", "#include \"own.txt\"\n#include \"../lib/util.h\"\n#include <table.dat>\n");
  run = run_at_home (folder, 0, "clkiln cook p/a.cl -I lib");
  kiln_assert_contains (run->out, "from_project");
  kiln_assert_contains (run->out, "from_header");
  kiln_assert_contains (run->out, "from_table");
  kiln_assert_contains (run->err, "/lib/util.h\n");
  kiln_assert_contains (run->err, "/lib/table.dat\n");
  g_assert_null (strstr (run->err, "own.txt"));
}

static void
test_check_fires_only_when_reached (void)
{
  g_autoptr (KilnTestFolder) folder = new_home ();

  kiln_test_expect (folder, 0, "clkiln cook p/k.cl -o out.cl && clkiln build out.cl -Doops=1",
                    "ok");
  kiln_test_expect (folder, 1, "clkiln build out.cl -Doops=1 -DA", "--allow-outside");
  kiln_test_expect (folder, 0, "clkiln build p/k.cl -Doops=1 -DA -Dnothing=0", "ok");
}

static void
test_report (void)
{
  g_autoptr (KilnTestFolder) folder = new_home ();
  g_autofree char *listed = g_strdup_printf ("[\"%s/notes.txt\"]", folder->path);
  g_autoptr (KilnTestRun) run = kiln_test_run (
      folder, 0, "clkiln report p/k.cl -DA -o out --format json && ! grep -r " SECRET " out");

  kiln_test_expect_json (run, "$.withheld_files[*]", listed);
  kiln_test_expect_json (run, "$.outside_files[*]", "[]");
  kiln_test_expect (folder, 0, "clkiln report p/k.cl -o all --allow-outside && cat all/cooked.cl",
                    SECRET);
}

static void
test_reduce (void)
{
  g_autoptr (KilnTestFolder) folder = new_home ();
  g_autoptr (KilnTestRun) run = NULL;

  kiln_test_folder_write (folder, "notes.txt", "#error " SECRET "\n");
  kiln_test_folder_write (folder, "p/k.cl", "#include \"../notes.txt\"\n");
  run = kiln_test_run (folder, 0, "clkiln reduce p/k.cl -o -");
  g_assert_null (strstr (run->out, SECRET));
  kiln_assert_contains (run->err, "/notes.txt");
  kiln_test_expect (folder, 0, "clkiln reduce p/k.cl -o - --allow-outside 2>/dev/null", SECRET);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/sharing/private-files", test_private_files_stay_out);
  g_test_add_func ("/sharing/private-entry", test_private_entry);
  g_test_add_func ("/sharing/other-files", test_other_files_are_named);
  g_test_add_func ("/sharing/check", test_check_fires_only_when_reached);
  g_test_add_func ("/sharing/report", test_report);
  g_test_add_func ("/sharing/reduce", test_reduce);
  return g_test_run ();
}
