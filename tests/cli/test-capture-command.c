#include "config.h"

#include "kiln-test-run.h"
#include "kiln-test-sshd.h"

#define CAPTURE "clkiln capture -o shot "
#define JSON CAPTURE "--format json "

/* The command says "waiting" and then hangs, with Kiln's process ID in $!. */
#define START_HANGING                                                                              \
  "mkfifo said; " JSON "-- sh -c 'echo $$ >pid; exec ./app basic hang >said' & "                   \
  "exec 3<said; grep -q waiting <&3; "

static KilnTestFolder *
set_up (void)
{
  KilnTestFolder *folder = kiln_test_folder_new ();
  g_autofree char *app = g_test_build_filename (G_TEST_BUILT, "support", "sample-app", NULL);

  g_assert_no_errno (symlink (app, kiln_test_folder_get (folder, "app")));
  g_assert_true (kiln_test_register (folder, "quick"));
  return folder;
}

static void
test_replays_elsewhere (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autoptr (KilnTestRun) capture = kiln_test_run (
      folder, 0, JSON "-- ./app basic arguments sub-buffers images headers link child");
  g_autoptr (KilnTestRun) replay = NULL;

  kiln_test_expect_json (capture, "$.left_out", "[[]]");
  kiln_test_expect_json (capture, "$.advice", "[[]]");
  kiln_test_expect (folder, 0, "test -z \"$(find shot -perm /077)\" && ls shot",
                    "README.md\ncapture.kiln\ndata\nprograms\n");

  replay = kiln_test_run (folder, 0, "mv shot moved && clkiln run moved --format json");
  kiln_test_expect_json (replay, "$.summary.failed", "[0]");
  kiln_test_expect_json (replay, "$.summary.left_out", "[0]");

  /* The recorded results really are held against the replay. */
  kiln_test_expect (folder, 1,
                    "sed -i 's/+= amount/-= amount/' moved/programs/1-*/source.cl && "
                    "clkiln run moved --setup 1-add",
                    "1-add");
}

static void
test_streams (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autoptr (KilnTestRun) plain = kiln_test_run (folder, 7, "echo typed; ./app basic fail");
  g_autoptr (KilnTestRun) captured =
      kiln_test_run (folder, 0,
                     "trap '' HUP; echo typed | " CAPTURE
                     "-- sh -c 'kill -HUP $$; cat >&3; ./app basic fail' 3>&1");

  g_assert_cmpstr (captured->out, ==, plain->out);
  kiln_assert_contains (captured->err, "exited with status 7");
  kiln_assert_contains (captured->err, "may be your own data");
  kiln_test_expect (folder, 2, CAPTURE "-- ./app basic", "is not an empty folder");
}

static void
test_filters (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autoptr (KilnTestRun) run =
      kiln_test_run (folder, 0, JSON "--no-data --launches 2-3 -k 's*' -- ./app basic");

  kiln_test_expect_json (run, "$.launches", "[1]");
  kiln_test_expect_json (run, "$.launches_with_data", "[0]");
  kiln_test_expect (folder, 0, "test ! -e shot/data && cat shot/README.md",
                    "2 launches are left out");
  kiln_test_expect (folder, 0, "clkiln capture -o small --budget 10B -- ./app basic",
                    "raise --budget");
}

static void
test_privacy (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();

  kiln_test_expect (folder, 0,
                    "HOME=$PWD " CAPTURE "-- \"$PWD/app\" headers bad-build && "
                    "! grep -rF \"$PWD\" shot && ! find shot | grep -F \"$PWD\"",
                    "(1 failed)");
  kiln_test_expect (folder, 0, "cat shot/README.md", "/HOME/app headers");
}

static void
test_signal_is_passed_on (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autoptr (KilnTestRun) run = kiln_test_run (folder, 0, START_HANGING "kill $!; wait $!");

  kiln_test_expect_json (run, "$.signal", "[15]");
  kiln_test_expect_json (run, "$.launches_with_data", "[3]");
}

static void
test_recovery (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();

  kiln_test_expect (folder, 0, START_HANGING CAPTURE "; kill -KILL $! $(cat pid); wait; cat <&3",
                    "is still under way");
  kiln_test_expect (folder, 2, CAPTURE "-- ./app basic", "holds an unfinished capture");
  kiln_test_expect (folder, 0, CAPTURE, "3 launches");
  kiln_test_expect (folder, 2, CAPTURE, "holds no unfinished capture");
}

static void
test_orphan (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();

  /* The child starts its work only when Kiln has said that it waits. */
  kiln_test_expect (folder, 0,
                    "mkfifo go; " CAPTURE "-- sh -c '(cat go; ./app basic) >/dev/null &' 2>&1 | "
                    "{ read -r line; echo >go; cat; }",
                    "3 launches");
}

static void
test_nothing_seen (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();

  kiln_test_expect (folder, 3, CAPTURE "echo its --help", "its --help");
  kiln_test_expect (folder, 2, CAPTURE "-- app", "write “./app”");
  kiln_test_expect (folder, 3, CAPTURE "-- env -u OPENCL_LAYERS ./app basic", "LD_PRELOAD=");
  kiln_test_expect (folder, 3, CAPTURE "-- ./app nothing", "built no program");
  kiln_test_expect (folder, 3, "./app cached && " CAPTURE "-- ./app cached", "PYOPENCL_NO_CACHE=1");
  kiln_test_expect (folder, 0, "test ! -e shot && " CAPTURE "--refuse-binaries -- ./app cached",
                    "1 build");
}

static void
test_sandbox (void)
{
  g_autoptr (KilnTestFolder) folder = set_up ();
  g_autofree char *open = g_strdup_printf ("[Context]\nfilesystems=%s;\n"
                                           "[Session Bus Policy]\norg.freedesktop.Flatpak=talk\n",
                                           folder->path);

  kiln_test_folder_write (folder, "closed", "");
  kiln_test_folder_write (folder, "open", open);
  kiln_test_folder_write_script (folder, "bin/flatpak-spawn",
                                 "for word; do case $word in --env=*) export \"${word#--env=}\";;\n"
                                 "--*) ;; *) break;; esac; shift; done; OUTSIDE=yes exec \"$@\"");

  kiln_test_expect (folder, 2, "KILN_FLATPAK_INFO=closed " CAPTURE "-- none", "flatpak override");
  kiln_test_expect (folder, 0,
                    "KILN_FLATPAK_INFO=open PATH=$PWD/bin:$PATH " CAPTURE
                    "-- sh -c './app basic >&2 && echo $OUTSIDE ${OPENCL_LAYERS##*/shot/}'",
                    "yes raw-record/clkiln-layer.so");
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/capture/replays-elsewhere", test_replays_elsewhere);
  g_test_add_func ("/capture/streams", test_streams);
  g_test_add_func ("/capture/filters", test_filters);
  g_test_add_func ("/capture/privacy", test_privacy);
  g_test_add_func ("/capture/signal-is-passed-on", test_signal_is_passed_on);
  g_test_add_func ("/capture/recovery", test_recovery);
  g_test_add_func ("/capture/orphan", test_orphan);
  g_test_add_func ("/capture/nothing-seen", test_nothing_seen);
  g_test_add_func ("/capture/sandbox", test_sandbox);
  return g_test_run ();
}
