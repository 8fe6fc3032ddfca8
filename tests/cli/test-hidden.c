#include "config.h"

#include "kiln-test-run.h"

/* The folder stands for the sandbox's whole view. What Flatpak would hide is simply not there. */
#define SANDBOXED "export KILN_FLATPAK_INFO=$PWD/info HOME=$PWD/home XDG_RUNTIME_DIR=$PWD/run; "
#define PORTAL "Flatpak shares only what was opened"
#define INSIDE "exists only inside Flatpak’s sandbox"
#define INCLUDER "#include \"lib/w.h\"\n"

static KilnTestFolder *
set_up (const char *filesystems)
{
  KilnTestFolder *folder = kiln_test_folder_new ();
  g_autofree char *info = g_strconcat ("[Context]\nfilesystems=", filesystems, "\n", NULL);

  kiln_test_folder_write (folder, "info", info);
  kiln_test_folder_write (folder, "home/k.cl", INCLUDER);
  return folder;
}

static void
expect_plain (KilnTestFolder *folder, int status, const char *script)
{
  g_autoptr (KilnTestRun) run = kiln_test_run (folder, status, script);

  kiln_assert_contains (run->err, status == 1 ? "was not found" : "No such file");
  g_assert_null (strstr (run->err, "Flatpak"));
}

static void
test_portal (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("home;");

  kiln_test_folder_write (folder, "flatpak/doc/1/k.cl", INCLUDER);
  kiln_test_folder_write (folder, "flatpak/doc/2/p.kiln",
                          "[Kiln Project]\nVersion=1\nEntry=k.cl\n");
  kiln_test_folder_write (folder, "flatpak/doc/3/folder/k.cl", INCLUDER);
  kiln_test_folder_write (folder, "flatpak/doc/3/folder/up.cl", "#include \"../w.h\"\n");
  kiln_test_folder_write (folder, "flatpak/doc/4/gaussian.cl", "#include \"gaussian.clh\"\n");
  kiln_test_expect (folder, 0, "mkdir run && ln -s ../flatpak/doc run", "");

  kiln_test_expect (folder, 1, SANDBOXED "clkiln cook run/doc/1/k.cl", PORTAL);
  kiln_test_expect (folder, 2, SANDBOXED "clkiln cook run/doc/2/p.kiln", PORTAL);
  kiln_test_expect (folder, 1, SANDBOXED "clkiln cook run/doc/3/folder/up.cl", PORTAL);
  kiln_test_expect (folder, 1, SANDBOXED "clkiln cook run/doc/4/gaussian.cl", "”? " PORTAL);
  expect_plain (folder, 1, SANDBOXED "clkiln cook run/doc/3/folder/k.cl");
  expect_plain (folder, 1, "XDG_RUNTIME_DIR=$PWD/run clkiln cook run/doc/1/k.cl");
}

static void
test_folders (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("home;");

  expect_plain (folder, 1, SANDBOXED "clkiln cook home/k.cl");
  expect_plain (folder, 2, SANDBOXED "clkiln cook home/absent.cl");
  kiln_test_expect (folder, 1, SANDBOXED "clkiln cook home/k.cl -I /no/sdk",
                    "flatpak override --user --filesystem='/no/sdk/lib' " KILN_APP_ID);
  kiln_test_expect (folder, 2, SANDBOXED "clkiln cook \"/no/it's: here/k.cl\"",
                    "--filesystem='/no/it'\\''s\\: here' ");
  kiln_test_expect (folder, 2, SANDBOXED "clkiln explain /no/build.log", "Flatpak hides “/no”");
  kiln_test_expect (folder, 2, SANDBOXED "clkiln cook /usr/no/k.cl", "copy the files");

  kiln_test_expect (folder, 1, SANDBOXED "ln -s /no/disk home/lib; clkiln cook home/k.cl",
                    "--filesystem='/no/disk' ");
  kiln_test_expect (folder, 2, SANDBOXED "ln -s loop home/loop; clkiln cook home/loop/k.cl",
                    "Cannot read");
  kiln_test_expect (folder, 2, SANDBOXED "cd home; clkiln cook absent.cl",
                    "if it hides the working folder");
}

static void
test_permissions (void)
{
  g_autoptr (KilnTestFolder) some = set_up ("~/src:create;/no/a\\\\:b:ro;!/no/c;");
  g_autoptr (KilnTestFolder) host = set_up ("host;");

  expect_plain (some, 2, SANDBOXED "clkiln cook home/src/k.cl");
  expect_plain (some, 2, SANDBOXED "clkiln cook home/.var/app/" KILN_APP_ID "/k.cl");
  expect_plain (some, 2, SANDBOXED "clkiln cook /no/a:b/k.cl");
  kiln_test_expect (some, 2, SANDBOXED "clkiln cook home/src2/k.cl", "Flatpak hides");
  kiln_test_expect (some, 2, SANDBOXED "clkiln cook /no/c/k.cl", "Flatpak hides");

  expect_plain (host, 2, SANDBOXED "clkiln cook /no/k.cl");
  expect_plain (host, 1, SANDBOXED "clkiln cook home/k.cl");
  kiln_test_expect (host, 2, SANDBOXED "clkiln cook /var/no/k.cl", "--filesystem='/var/no' ");
}

/* Only the driver reaches this include, and only the run reads this file. */
static void
test_later (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("home;");

  if (!kiln_test_register (folder, "quick"))
    return;

  kiln_test_folder_write (folder, "home/k.cl",
                          "#ifdef FAST\n#include \"/no/fast.h\"\n#endif\n"
                          "kernel void k(global int *x) {}\n");
  kiln_test_expect (folder, 1, SANDBOXED "clkiln build home/k.cl -DFAST", "Flatpak hides “/no”");
  kiln_test_expect (folder, 2, SANDBOXED "clkiln run home/k.cl --global 1 --arg x=@/no/x.csv",
                    "Flatpak hides “/no”");
}

static void
test_output (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ("home;");
  g_autoptr (KilnTestRun) seen = NULL;

  if (!kiln_test_register (folder, "quick"))
    return;

  kiln_test_folder_write (folder, "home/k.cl", "kernel void k(global int *x) {}\n");
  seen = kiln_test_run (
      folder, 0,
      SANDBOXED
      "clkiln cook home/k.cl -o home/out.cl && clkiln cook home/k.cl -o /dev/null && clkiln report home/k.cl -o out --dry-run");
  g_assert_cmpstr (seen->err, ==, "");

  kiln_test_expect (folder, 0, SANDBOXED "clkiln cook home/k.cl -o out.cl", INSIDE);
  kiln_test_expect (folder, 0, SANDBOXED "clkiln run home/k.cl --save x=out.csv", INSIDE);
  kiln_test_expect (folder, 0, SANDBOXED "clkiln report home/k.cl -o out", INSIDE);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/hidden/portal", test_portal);
  g_test_add_func ("/hidden/folders", test_folders);
  g_test_add_func ("/hidden/permissions", test_permissions);
  g_test_add_func ("/hidden/later", test_later);
  g_test_add_func ("/hidden/output", test_output);
  return g_test_run ();
}
