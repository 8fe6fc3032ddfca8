/* bench-start CLKILN: the window's start on darktable's basic.cl, beside GNOME Text Editor's. */

#include <X11/Xlib.h>
#include <gio/gio.h>
#include <poll.h>
#include <stdlib.h>
#include <time.h>

#include "kiln-bench.h"
#include "kiln-test-folder.h"

#define PATIENCE_MS 60000

/* Long enough to load, highlight and build the file. */
#define SETTLING_SECONDS 8

typedef struct
{
  KilnSamples seconds;
  KilnSamples cpu_seconds;
  double megabytes;
} Figures;

static void
await_window (Display *display)
{
  XEvent event;

  do
    {
      if (XPending (display) == 0 &&
          poll (&(struct pollfd){ ConnectionNumber (display), POLLIN }, 1, PATIENCE_MS) == 0)
        g_error ("No window appeared");
      XNextEvent (display, &event);
    }
  while (event.type != MapNotify || event.xmap.override_redirect);
}

static double
get_cpu_seconds (GPid pid)
{
  struct timespec time;
  clockid_t clock;

  if (clock_getcpuclockid (pid, &clock) != 0 || clock_gettime (clock, &time) != 0)
    g_error ("The program has ended");
  return time.tv_sec + time.tv_nsec / 1e9;
}

static void
measure (Display *display, const char *const *argv, int round, Figures *figures)
{
  g_autoptr (KilnTestFolder) home = kiln_test_folder_new ();
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_autoptr (GSubprocess) process = NULL;
  double start;
  GPid pid;

  /* Neither may bring back the session of the round before. */
  g_subprocess_launcher_setenv (launcher, "XDG_STATE_HOME", home->path, TRUE);
  g_subprocess_launcher_setenv (launcher, "XDG_DATA_HOME", home->path, TRUE);
  XSync (display, True);

  start = kiln_bench_now ();
  process = g_subprocess_launcher_spawnv (launcher, argv, NULL);
  g_assert_nonnull (process);
  pid = g_ascii_strtoll (g_subprocess_get_identifier (process), NULL, 10);
  await_window (display);
  kiln_samples_set (&figures->seconds, round, kiln_bench_now () - start);
  kiln_samples_set (&figures->cpu_seconds, round, get_cpu_seconds (pid));

  if (round < 0)
    {
      g_usleep (SETTLING_SECONDS * G_USEC_PER_SEC);
      figures->megabytes = kiln_bench_read_megabytes (pid, "VmHWM");
    }
  g_subprocess_force_exit (process);
  g_subprocess_wait (process, NULL, NULL);
}

int
main (int argc, char **argv)
{
  g_autofree char *file =
      kiln_bench_find_in_corpus ("darktable/usr/share/darktable/kernels/basic.cl");
  g_autofree char *editor = g_find_program_in_path ("gnome-text-editor");
  g_autofree char *memory = NULL;
  Display *display = XOpenDisplay (NULL);
  Figures own, peer;

  g_assert_true (argc == 2 && display != NULL);
  if (editor == NULL)
    {
      g_print ("Install gnome-text-editor, which is the peer.\n");
      return KILN_BENCH_SKIPPED;
    }

  XSelectInput (display, DefaultRootWindow (display), SubstructureNotifyMask);
  for (int round = -1; round < KILN_BENCH_ROUNDS; round++)
    {
      measure (display, (const char *[]){ editor, "--standalone", file, NULL }, round, &peer);
      measure (display, (const char *[]){ argv[1], file, NULL }, round, &own);
    }
  XCloseDisplay (display);

  memory = g_strdup_printf ("%.1f MB / %.1f MB", own.megabytes, peer.megabytes);
  kiln_bench_report ("Window on screen / Text Editor's", own.seconds, peer.seconds, 1, 0);
  kiln_bench_report ("CPU time until then / Text Editor's", own.cpu_seconds, peer.cpu_seconds, 1,
                     0);
  kiln_bench_report_figure ("Peak memory / Text Editor's", memory, own.megabytes / peer.megabytes,
                            1.5);
  return kiln_bench_get_exit_status ();
}
