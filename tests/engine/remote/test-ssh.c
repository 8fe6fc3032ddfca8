#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

#include "kiln-test-rig.h"
#include "kiln-test-run.h"
#include "kiln-test-sshd.h"

/* A busy machine may take long over a login. */
#define PATIENT " --timeout 300"

static gboolean
register_there (KilnTestSshd *sshd, const char *driver, const char *stem)
{
  g_autofree char *here = g_strdup_printf ("vendors/%s.icd", driver);
  g_autofree char *there = g_strdup_printf ("far/vendors/%s.icd", stem);

  if (!kiln_test_register (sshd->folder, driver))
    return FALSE;
  g_assert_no_errno (g_rename (kiln_test_folder_get (sshd->folder, here),
                               kiln_test_folder_get (sshd->folder, there)));
  return TRUE;
}

/* A real driver is on both sides. */
static KilnTestSshd *
set_up (void)
{
  g_autoptr (KilnTestSshd) sshd = kiln_test_sshd_new ();

  if (sshd == NULL || !register_there (sshd, "quick", "quick") ||
      !kiln_test_register (sshd->folder, "quick"))
    return NULL;
  kiln_test_folder_write (sshd->folder, "good.cl", KILN_TEST_KERNEL);
  return g_steal_pointer (&sshd);
}

static void
test_devices_join_the_list (void)
{
  g_autoptr (KilnTestSshd) sshd = set_up ();
  g_autoptr (KilnTestRun) run = NULL;

  if (sshd == NULL)
    return;

  register_there (sshd, "fake", "fake");
  register_there (sshd, "fake-crashing", "broken");
  run =
      kiln_test_run (sshd->folder, 0, "clkiln devices --host box --host box --format json" PATIENT);
  kiln_test_expect_json (run, "$.devices[*].id",
                         "[\"quick:0\",\"fake:0@box\",\"fake:1@box\",\"quick:0@box\"]");
  kiln_test_expect_json (run, "$.devices[*].host", "[null,\"box\",\"box\",\"box\"]");
  kiln_test_expect_json (run, "$.devices[*].default", "[true,false,false,false]");
  kiln_test_expect_json (run, "$.problems[*].driver", "[\"broken@box\"]");
  kiln_assert_contains (run->out, "The driver crashed with SIG");
}

static void
test_builds_there (void)
{
  g_autoptr (KilnTestSshd) sshd = set_up ();
  g_autoptr (KilnTestRun) run = NULL;

  if (sshd == NULL || !register_there (sshd, "pocl", "pocl"))
    return;

  kiln_test_folder_write (sshd->folder, "bad.h", "\nint f (void) { return pixl; }\n");
  kiln_test_folder_write (sshd->folder, "bad.cl", "#include \"bad.h\"\n" KILN_TEST_KERNEL);
  run =
      kiln_test_run (sshd->folder, 1,
                     "clkiln build good.cl bad.cl --host box -d pocl:0@box --format json" PATIENT);
  kiln_test_expect_json (run, "$.builds[*].status", "[\"ok\",\"failed\"]");
  kiln_test_expect_json (run, "$.builds[0].kernels[*].name", "[\"fill\"]");
  kiln_test_expect_json (run, "$.builds[1].diagnostics[0].file", "[\"bad.h\"]");
  kiln_test_expect_json (run, "$.builds[1].diagnostics[0].line", "[2]");

  /* One to list the drivers, and a worker that stays warm. */
  g_assert_cmpuint (kiln_test_sshd_count_calls (sshd), ==, 2);
  g_assert_cmpuint (kiln_test_count_files (kiln_test_folder_get (sshd->folder, "far/tmp")), ==, 0);
}

static void
test_runs_there (void)
{
  g_autoptr (KilnTestSshd) sshd = set_up ();

  if (sshd == NULL)
    return;

  kiln_test_folder_write (
      sshd->folder, "say.cl",
      "kernel void say (global int *in) { printf (\"last %d\\n\", in[999999]); }\n");
  kiln_test_expect (sshd->folder, 0,
                    "clkiln run say.cl --global 1 --arg in=iota:1000000 --host box -d box" PATIENT,
                    "last 999999");
  kiln_test_expect (sshd->folder, 0,
                    "clkiln tune good.cl --global N -DN=1 --arg out=zeros:1 --try N=2 --host box "
                    "-d box" PATIENT,
                    "Winner: N=2");
}

static void
test_cache_tells_hosts_apart (void)
{
  g_autoptr (KilnTestSshd) sshd = set_up ();
  g_autoptr (KilnTestRun) run = NULL;

  if (sshd == NULL)
    return;

  kiln_test_expect (sshd->folder, 0, "clkiln build good.cl --host one -d one" PATIENT, "");
  run = kiln_test_run (
      sshd->folder, 0,
      "clkiln build good.cl --host one --host two -d one -d two --format json" PATIENT);
  kiln_test_expect_json (run, "$.builds[*].cached", "[true,false]");
}

static void
test_crash_keeps_its_signal (void)
{
  g_autoptr (KilnTestSshd) sshd = set_up ();
  g_autoptr (KilnTestRun) run = NULL;

  if (sshd == NULL)
    return;

  kiln_test_folder_write (sshd->folder, "crash.cl", KILN_TEST_CRASH);
  run = kiln_test_run (sshd->folder, 3,
                       "clkiln build crash.cl good.cl --host box -d box --format json" PATIENT);
  kiln_test_expect_json (run, "$.builds[*].status", "[\"crashed\",\"ok\"]");
  kiln_assert_contains (run->out, "The driver crashed with SIG");
  kiln_test_expect (
      sshd->folder, 0,
      "clkiln report crash.cl --host box -d box -o out" PATIENT " && cat out/backtrace.txt", "#1 ");
}

static void
test_failed_logins (void)
{
  static const char *const cases[][2] = {
    { "closed", "closed: The host cannot be reached. The last message was: ssh: connect to" },
    { "unknown", "unknown: The host’s key is not known. Run “ssh unknown”" },
    { "changed", "changed: The host’s key has changed." },
    { "refused", "refused: The host refused the login." },
  };
  g_autoptr (KilnTestSshd) sshd = set_up ();

  for (gsize i = 0; sshd != NULL && i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *script = g_strdup_printf (
          "clkiln build good.cl -d all --format json --host %s" PATIENT, cases[i][0]);
      g_autoptr (KilnTestRun) run = kiln_test_run (sshd->folder, 3, script);

      kiln_test_expect_json (run, "$.builds[*].status", "[\"ok\",\"unavailable\"]");
      kiln_assert_contains (run->err, cases[i][1]);
    }
}

static void
expect_first_line (KilnTestSshd *sshd, const char *script, const char *text)
{
  g_autoptr (GSubprocess) process = kiln_test_spawn (sshd->folder, script);
  g_autoptr (GDataInputStream) out =
      g_data_input_stream_new (g_subprocess_get_stdout_pipe (process));
  g_autofree char *line = g_data_input_stream_read_line (out, NULL, NULL, NULL);

  g_assert_nonnull (g_subprocess_get_identifier (process));
  kiln_assert_contains (line, text);
  g_subprocess_force_exit (process);
  g_subprocess_wait (process, NULL, NULL);
}

static void
test_silent_host_holds_up_nothing (void)
{
  g_autoptr (KilnTestSshd) sshd = set_up ();

  if (sshd == NULL)
    return;

  kiln_test_expect (sshd->folder, 3, "clkiln devices --host silent --timeout 0.5",
                    "silent: The host cannot be reached: it gave no answer within 0.5 s.");
  kiln_test_expect (sshd->folder, 0, "clkiln build good.cl --host silent --timeout 9999",
                    "No device of “silent” is chosen");
  kiln_test_expect (sshd->folder, 0,
                    "clkiln run good.cl -d quick:0 --host silent --timeout 9999 --format json",
                    "\"ok\"");
  expect_first_line (sshd, "exec clkiln devices --host silent --timeout 9999", "quick:0 ");
  expect_first_line (sshd, "exec clkiln build good.cl -d all --host silent --timeout 9999",
                     "quick:0 · ok");
}

static void
test_unfit_installations (void)
{
  static const char *const cases[][2] = {
    { "printf '\\nclkiln-relay 99 7.0\\n'; exec cat", "another version: 7.0 with protocol 99" },
    { "echo 'See “clkiln --help”.' >&2; exit 2", "too old" },
    { "echo 'libgio-2.0.so.0: cannot open' >&2; exit 127",
      "did not start there. The last message was: libgio" },
  };
  g_autoptr (KilnTestSshd) sshd = set_up ();

  if (sshd == NULL)
    return;

  kiln_test_sshd_set_login (sshd, "OCL_ICD_VENDORS=$HOME/tmp");
  kiln_test_expect (sshd->folder, 3, "clkiln devices --host box" PATIENT, "No OpenCL driver");
  kiln_test_sshd_set_login (sshd, "echo This account is not available.; exit 1");
  kiln_test_expect (sshd->folder, 3, "clkiln devices --host box" PATIENT, "This account");

  kiln_test_sshd_set_login (sshd, "mkdir -p bare; ln -sf /bin/sh /bin/cat bare; PATH=$HOME/bare");
  if (!g_file_test ("/usr/local/bin/clkiln", G_FILE_TEST_EXISTS))
    kiln_test_expect (sshd->folder, 3, "clkiln devices --host box" PATIENT,
                      "box: Kiln is not installed there");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      kiln_test_folder_write_script (sshd->folder, "far/.local/bin/clkiln", cases[i][0]);
      kiln_test_expect (sshd->folder, 3, "clkiln devices --host box" PATIENT, cases[i][1]);
    }
}

static void
test_login_shell (gconstpointer name)
{
  g_autofree char *shell = g_find_program_in_path (name);
  g_autoptr (KilnTestSshd) sshd = shell != NULL ? set_up () : NULL;
  g_autofree char *login = NULL;

  if (shell == NULL)
    g_test_skip_printf ("%s is not installed", (const char *) name);
  if (sshd == NULL)
    return;

  register_there (sshd, "fake", "-it's a \"$(odd)\" name!\\");
  login = g_strdup_printf ("seq 20000; echo Maintenance >&2; printf 'Welcome\\0\\377'; shell=%s",
                           shell);
  kiln_test_sshd_set_login (sshd, login);
  kiln_test_expect (sshd->folder, 0, "clkiln devices --host box" PATIENT,
                    "-it's a \"$(odd)\" name!\\:1@box");
}

static void
test_only_the_user_names_hosts (void)
{
  static const char *const scripts[] = {
    "clkiln devices --host=-V",
    "clkiln devices --host 'box;true'",
    "clkiln build good.cl -d all --host 'box -v'",
    "clkiln --host .host",
  };
  g_autoptr (KilnTestSshd) sshd = set_up ();

  if (sshd == NULL)
    return;

  for (gsize i = 0; i < G_N_ELEMENTS (scripts); i++)
    kiln_test_expect (sshd->folder, 2, scripts[i], "is not a host name");
  kiln_test_expect (sshd->folder, 3, "clkiln build good.cl -d quick:0@box -d box",
                    "No device matches");

  kiln_test_folder_write (
      sshd->folder, "theirs.kiln",
      "[Kiln Project]\nVersion=1\nEntry=good.cl\nDevices=quick:0@box;box;\nHosts=box;\n");
  kiln_test_expect (sshd->folder, 0, "clkiln build theirs.kiln --trust",
                    "prefers a device that is absent");
  g_assert_cmpuint (kiln_test_sshd_count_calls (sshd), ==, 0);
}

/* Waits until the driver there hangs in the trap. */
static int
start_hanging (KilnTestRig *rig, GAsyncResult **result)
{
  const char *trap = kiln_test_make_trap (rig->folder);
  g_autofree char *verbatim = g_strconcat ("-include ", trap, NULL);

  kiln_test_rig_set_options (rig, "", verbatim);
  kiln_test_rig_start_file (rig, kiln_test_folder_write (rig->folder, "main.cl", KILN_TEST_KERNEL),
                            NULL, result);
  kiln_test_rig_set_options (rig, "", NULL);
  return kiln_test_wait_for_catch (trap);
}

static void
test_dropped_connection (void)
{
  g_autoptr (KilnTestSshd) sshd = set_up ();
  g_autoptr (KilnTestRig) rig = sshd != NULL ? kiln_test_rig_new ("quick") : NULL;
  g_autoptr (KilnBuild) dropped = NULL;
  g_autoptr (KilnBuild) next = NULL;
  g_autoptr (GArray) there = NULL;
  g_autofree char *session = NULL;
  GAsyncResult *result = NULL;
  int catch;

  if (rig == NULL)
    return;

  /* The parent of a login is the sshd of its connection. */
  kiln_test_sshd_set_login (
      sshd,
      "p=$PPID; grep -q ^sshd /proc/$p/comm || p=$(cut -d' ' -f4 /proc/$p/stat); echo $p >session");
  kiln_engine_set_load_timeout (rig->engine, 300);
  kiln_engine_add_host (rig->engine, "box");
  kiln_test_discover (rig->engine);
  g_object_unref (rig->device);
  rig->device = g_list_model_get_item (G_LIST_MODEL (kiln_engine_get_devices (rig->engine)), 1);
  g_assert_true (g_str_has_suffix (kiln_device_get_label (rig->device), " on box"));

  catch = start_hanging (rig, &result);
  there = kiln_test_list_descendants (sshd->pid);
  g_assert_true (g_file_get_contents (kiln_test_folder_get (sshd->folder, "far/session"), &session,
                                      NULL, NULL));
  g_assert_no_errno (kill ((GPid) g_ascii_strtoll (session, NULL, 10), SIGKILL));

  dropped = kiln_test_rig_finish (rig, &result);
  kiln_assert_status (dropped, "unavailable");
  kiln_assert_contains (kiln_test_find_first (dropped, KILN_SEVERITY_ERROR)->message,
                        "The connection to the host was lost.");
  kiln_test_wait_until_gone (there);
  close (catch);

  next = kiln_test_rig_build (rig, KILN_TEST_KERNEL);
  kiln_assert_status (next, "ok");
}

static void
test_worker_dies_with_kiln (void)
{
  g_autoptr (KilnTestSshd) sshd = set_up ();
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (GArray) there = NULL;
  const char *trap;
  int catch;

  if (sshd == NULL)
    return;

  trap = kiln_test_make_trap (sshd->folder);
  process = kiln_test_spawn (
      sshd->folder,
      "exec clkiln build good.cl --host box -d quick:0@box --verbatim \"-include $PWD/trap.h\"" PATIENT);
  catch = kiln_test_wait_for_catch (trap);
  there = kiln_test_list_descendants (sshd->pid);
  g_assert_cmpuint (there->len, >=, 3);

  g_subprocess_force_exit (process);
  g_subprocess_wait (process, NULL, NULL);
  kiln_test_wait_until_gone (there);
  g_assert_cmpuint (kiln_test_count_files (kiln_test_folder_get (sshd->folder, "far/tmp")), ==, 0);
  close (catch);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
  g_test_add_func ("/ssh/devices-join-the-list", test_devices_join_the_list);
  g_test_add_func ("/ssh/builds-there", test_builds_there);
  g_test_add_func ("/ssh/runs-there", test_runs_there);
  g_test_add_func ("/ssh/cache-tells-hosts-apart", test_cache_tells_hosts_apart);
  g_test_add_func ("/ssh/crash-keeps-its-signal", test_crash_keeps_its_signal);
  g_test_add_func ("/ssh/failed-logins", test_failed_logins);
  g_test_add_func ("/ssh/silent-host-holds-up-nothing", test_silent_host_holds_up_nothing);
  g_test_add_func ("/ssh/unfit-installations", test_unfit_installations);
  g_test_add_data_func ("/ssh/login-shell/bash", "bash", test_login_shell);
  g_test_add_data_func ("/ssh/login-shell/tcsh", "tcsh", test_login_shell);
  g_test_add_data_func ("/ssh/login-shell/fish", "fish", test_login_shell);
  g_test_add_func ("/ssh/only-the-user-names-hosts", test_only_the_user_names_hosts);
  g_test_add_func ("/ssh/dropped-connection", test_dropped_connection);
  g_test_add_func ("/ssh/worker-dies-with-kiln", test_worker_dies_with_kiln);
  return g_test_run ();
}
