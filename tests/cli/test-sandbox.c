#include "config.h"

#include "kiln-test-run.h"
#include "kiln-test-sshd.h"

#define INFO "[Application]\nname=" KILN_APP_ID "\n"
#define PERMISSION "[Session Bus Policy]\norg.freedesktop.Flatpak="
#define COMMAND "flatpak override --user --talk-name=org.freedesktop.Flatpak " KILN_APP_ID
#define SANDBOXED "KILN_FLATPAK_INFO=info PATH=\"$PWD/bin:$PATH\" clkiln "

/* A real driver is inside, and the fake driver's two GPUs are outside. */
static gboolean
set_up (KilnTestFolder *folder, const char *info)
{
  kiln_test_folder_write (folder, "info", info);
  kiln_test_folder_write (folder, "good.cl", KILN_TEST_KERNEL);
  kiln_test_folder_write_script (folder, "bin/flatpak-spawn",
                                 "echo \"$*\" >>spawned\n"
                                 "while [ \"${1#--}\" != \"$1\" ]; do shift; done\n"
                                 "OCL_ICD_VENDORS=$PWD/outside exec \"$@\"");
  kiln_test_register (folder, "fake");
  kiln_test_expect (folder, 0, "mv vendors outside", "");
  return kiln_test_register (folder, "quick");
}

static void
test_closed (gconstpointer info)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestRun) run = NULL;

  if (!set_up (folder, info))
    return;

  kiln_test_expect (folder, 0, SANDBOXED "devices", "A GPU may be missing");
  kiln_test_expect (folder, 0, SANDBOXED "devices", "\n" COMMAND "\n");
  kiln_test_expect (folder, 3, SANDBOXED "build good.cl -d radeon", COMMAND);
  kiln_test_expect (folder, 3, SANDBOXED "devices --host box",
                    "box: Flatpak keeps Kiln from using ssh");

  run = kiln_test_run (folder, 0, SANDBOXED "build good.cl -d all");
  g_assert_null (strstr (run->err, "Flatpak"));
  g_assert_false (g_file_test (kiln_test_folder_get (folder, "spawned"), G_FILE_TEST_EXISTS));
}

static void
test_open (void)
{
  g_autoptr (KilnTestFolder) folder = kiln_test_folder_new ();
  g_autoptr (KilnTestRun) listing = NULL;
  g_autoptr (KilnTestRun) build = NULL;

  if (!set_up (folder, INFO PERMISSION "talk\n"))
    return;

  listing = kiln_test_run (folder, 0, SANDBOXED "devices --format json");
  kiln_test_expect_json (listing, "$.devices[*].id",
                         "[\"quick:0\",\"fake:0@.host\",\"fake:1@.host\"]");
  kiln_test_expect_json (listing, "$.problems", "[[]]");
  kiln_test_expect (folder, 0, "cat spawned", "--host --watch-bus --directory=/ ");

  /* The system's GPU is on this machine, so it is the default. */
  build = kiln_test_run (folder, 0, SANDBOXED "build good.cl --format json");
  kiln_test_expect_json (build, "$.builds[*].device.id", "[\"fake:0@.host\"]");

  kiln_test_folder_write_script (folder, "bin/flatpak-spawn",
                                 "echo Portal call failed >&2; exit 1");
  kiln_test_expect (
      folder, 0, SANDBOXED "devices",
      "Outside the sandbox: Kiln’s worker did not start there. The last message was: Portal call failed");
}

static void
test_ssh_is_the_systems (void)
{
  g_autoptr (KilnTestSshd) sshd = kiln_test_sshd_new ();

  if (sshd == NULL || !set_up (sshd->folder, INFO PERMISSION "talk\n"))
    return;

  kiln_test_expect (sshd->folder, 0,
                    "cp vendors/* far/vendors; " SANDBOXED
                    "build good.cl --host box -d quick:0@box --format json --timeout 300",
                    "quick:0@box");
  kiln_test_expect (sshd->folder, 0, "grep -c ' ssh .* -- box ' spawned", "2\n");
  g_assert_cmpuint (kiln_test_sshd_count_calls (sshd), ==, 2);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_data_func ("/sandbox/closed/by-default", INFO, test_closed);
  g_test_add_data_func ("/sandbox/closed/only-seen", INFO PERMISSION "see\n", test_closed);
  g_test_add_func ("/sandbox/open", test_open);
  g_test_add_func ("/sandbox/ssh-is-the-systems", test_ssh_is_the_systems);
  return g_test_run ();
}
