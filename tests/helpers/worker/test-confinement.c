/* On PoCL a kernel can make system calls. Each is tried on a target that the test itself set up. */

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "kiln-test-launch.h"
#include "kiln-test-run.h"
#include "kiln-test-sshd.h"

#if defined(__x86_64__)
#define TRAP                                                                                       \
  "__asm__ volatile (\"xor %%r10, %%r10; syscall\" : \"=a\" (result) "                             \
  ": \"a\" (n), \"D\" (a), \"S\" (b), \"d\" (c) : \"rcx\", \"r10\", \"r11\", \"memory\");\n"
#endif

#ifdef TRAP
static const char caller[] =
    "kernel void k (global char *path, long n, long a, long b, long c, global long *out) {\n"
    "long result; if (b == -1) b = (long) path;\n" TRAP "*out = result; }\n";

static KilnTestRig *
borrow_rig (void)
{
  KilnTestRig *rig = kiln_test_rig_borrow ("pocl");

  if (rig != NULL)
    kiln_test_folder_write (rig->folder, "secret.txt", "secret");
  return rig;
}

/* Returns what the call gives. A @b of -1 stands for @path, which is relative to the rig's folder
 * if it starts with a letter. */
static gint64
call (KilnTestRig *rig, const char *path, long n, long a, long b, long c)
{
  const char *whole = g_ascii_isalpha (*path) ? kiln_test_folder_get (rig->folder, path) : path;
  g_autofree char *words = g_strdup_printf (
      "global=1 repeat=1 path=@path.bin n=%ld a=%ld b=%ld c=%ld out=zeros:1", n, a, b, c);
  g_autoptr (KilnRun) run = NULL;

  kiln_test_folder_write_bytes (rig->folder, "path.bin", whole, strlen (whole) + 1);
  run = kiln_test_rig_run (rig, caller, words, KILN_RUN_FLAGS_NONE);
  g_free (kiln_test_run_describe (run, "ok"));
  return (gint64) kiln_array_get_double (kiln_run_find_buffer (run, "out")->array, 0);
}

static gboolean
skip_without_landlock (void)
{
  if (syscall (SYS_landlock_create_ruleset, NULL, 0, 1) > 0)
    return FALSE;
  g_test_skip ("This system has no Landlock");
  return TRUE;
}

static void
test_files (void)
{
  KilnTestRig *rig = borrow_rig ();
  g_autofree char *environment = g_strdup_printf ("/proc/%d/environ", getpid ());
  g_autofree char *text = NULL;

  if (rig == NULL || skip_without_landlock ())
    return;

  /* Its own folder shows that the calls are made, and can succeed. */
  g_assert_cmpint (call (rig, "./own", SYS_mkdirat, AT_FDCWD, -1, 0700), ==, 0);

  g_assert_cmpint (call (rig, "made", SYS_mkdirat, AT_FDCWD, -1, 0700), ==, -EACCES);
  g_assert_cmpint (call (rig, "secret.txt", SYS_openat, AT_FDCWD, -1, O_RDONLY), ==, -EACCES);
  g_assert_cmpint (call (rig, "secret.txt", SYS_openat, AT_FDCWD, -1, O_WRONLY), ==, -EACCES);
  g_assert_cmpint (call (rig, "secret.txt", SYS_unlinkat, AT_FDCWD, -1, 0), ==, -EACCES);
  g_assert_cmpint (call (rig, "secret.txt", SYS_fchmodat, AT_FDCWD, -1, 0), ==, -ENOSYS);
  g_assert_cmpint (call (rig, rig->folder->path, SYS_openat, AT_FDCWD, -1, O_RDONLY), ==, -EACCES);
  g_assert_cmpint (call (rig, environment, SYS_openat, AT_FDCWD, -1, O_RDONLY), ==, -EACCES);

  g_assert_true (
      g_file_get_contents (kiln_test_folder_get (rig->folder, "secret.txt"), &text, NULL, NULL));
  g_assert_cmpstr (text, ==, "secret");
}

static void
test_network_and_signals (void)
{
  KilnTestRig *rig = borrow_rig ();

  if (rig == NULL)
    return;

  g_assert_cmpint (call (rig, ".", SYS_socket, AF_INET, SOCK_STREAM, 0), ==, -ENOSYS);
  g_assert_cmpint (call (rig, ".", SYS_socket, AF_UNIX, SOCK_DGRAM, 0), ==, -ENOSYS);
  g_assert_cmpint (call (rig, ".", SYS_kill, getpid (), 0, 0), ==, -ENOSYS);
  g_assert_cmpint (call (rig, ".", SYS_tgkill, getpid (), getpid (), 0), ==, -ENOSYS);
  g_assert_cmpint (call (rig, ".", SYS_fcntl, 1, F_SETOWN, getpid ()), ==, -ENOSYS);
  g_assert_cmpint (call (rig, ".", SYS_setsid, 0, 0, 0), ==, -ENOSYS);
}

static void
test_on_a_host (void)
{
  g_autoptr (KilnTestSshd) sshd = kiln_test_sshd_new ();
  g_autofree char *command = NULL;

  if (sshd == NULL || !kiln_test_register (sshd->folder, "pocl") || skip_without_landlock ())
    return;

  g_assert_no_errno (g_rename (kiln_test_folder_get (sshd->folder, "vendors/pocl.icd"),
                               kiln_test_folder_get (sshd->folder, "far/vendors/pocl.icd")));
  kiln_test_folder_write (sshd->folder, "k.cl", caller);
  command = g_strdup_printf (
      "printf '%%s/k.cl\\0' \"$PWD\" > path.bin && clkiln run k.cl --host box -d box --global 1 "
      "--arg path=@path.bin --arg n=%d --arg a=%d --arg b=-1 --arg c=0 --arg out=zeros:1",
      SYS_openat, AT_FDCWD);
  kiln_test_expect (sshd->folder, 0, command, "out: long[1] = -" G_STRINGIFY (EACCES));
}
#endif

/* Returns how many of the test's descendants have all their threads under a filter of their own,
 * and asserts that those have no @secret in their environment. */
static guint
count_confined (const char *secret)
{
  g_autoptr (GArray) pids = kiln_test_list_descendants (getpid ());
  g_autoptr (GRegex) filters = g_regex_new ("Seccomp_filters:.*", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *own_status = NULL;
  g_autofree char *own = NULL;
  guint count = 0;

  g_assert_true (g_file_get_contents ("/proc/self/status", &own_status, NULL, NULL));
  g_assert_true (g_regex_match (filters, own_status, 0, &match));
  own = g_match_info_fetch (match, 0);

  for (guint i = 0; i < pids->len; i++)
    {
      g_autofree char *process = g_strdup_printf ("/proc/%d", g_array_index (pids, GPid, i));
      g_autofree char *tasks = g_build_filename (process, "task", NULL);
      g_autofree char *path = g_build_filename (process, "environ", NULL);
      g_autoptr (GDir) threads = g_dir_open (tasks, 0, NULL);
      g_autofree char *environment = NULL;
      gboolean is_confined = threads != NULL;
      gsize size;

      for (const char *name; is_confined && (name = g_dir_read_name (threads)) != NULL;)
        {
          g_autofree char *file = g_build_filename (tasks, name, "status", NULL);
          g_autofree char *status = NULL;

          is_confined = !g_file_get_contents (file, &status, NULL, NULL) || !strstr (status, own);
        }
      if (is_confined && g_file_get_contents (path, &environment, &size, NULL))
        g_assert_null (memmem (environment, size, secret, strlen (secret)));
      count += is_confined;
    }
  return count;
}

static void
test_every_thread (gconstpointer driver)
{
  g_autoptr (KilnTestRig) rig = NULL;
  g_autoptr (KilnRun) run = NULL;

  g_setenv ("KILN_TEST_TOKEN", "not for kernels", TRUE);
  if ((rig = kiln_test_rig_new (driver)) == NULL)
    return;

  /* The worker that has found the device may then be the one to run on it. */
  rig->expects_runs = TRUE;
  kiln_test_rig_restart (rig);
  g_assert_cmpuint (count_confined ("not for kernels"), ==, 0);
  run = kiln_test_rig_run (rig, KILN_TEST_KERNEL, "global=1", KILN_RUN_FLAGS_NONE);
  kiln_test_run_assert_values (run, "out", "1");
  g_assert_cmpuint (count_confined ("not for kernels"), ==, 1);
}

int
main (int argc, char **argv)
{
  kiln_test_init (&argc, &argv);
#ifdef TRAP
  g_test_add_func ("/confinement/files", test_files);
  g_test_add_func ("/confinement/network-and-signals", test_network_and_signals);
  g_test_add_func ("/confinement/on-a-host", test_on_a_host);
#endif
  kiln_test_add_for_each_driver ("/confinement/every-thread", test_every_thread);
  return g_test_run ();
}
