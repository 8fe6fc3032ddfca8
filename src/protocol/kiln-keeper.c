#include "protocol/kiln-keeper.h"

#include <errno.h>
#include <ftw.h>
#include <glib/gstdio.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

static char *
fail_from_errno (const char *what, GError **error)
{
  int code = errno;

  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code), "%s: %s", what,
               g_strerror (code));
  return NULL;
}

static char *
make_scratch (GError **error)
{
  const char *parents[] = { g_get_tmp_dir (), "/tmp", "/var/tmp" };

  for (gsize i = 0; i < G_N_ELEMENTS (parents); i++)
    {
      g_autofree char *parent = g_canonicalize_filename (parents[i], NULL);
      g_autofree char *path = g_build_filename (parent, "clkiln-worker-XXXXXX", NULL);

      if (g_mkdtemp (path) != NULL)
        return g_steal_pointer (&path);
    }
  return fail_from_errno (parents[0], error);
}

static int
remove_entry (const char *path, const struct stat *info, int type, struct FTW *walk)
{
  (void) g_remove (path);
  return 0;
}

static void
remove_scratch (const char *scratch)
{
  nftw (scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void
wait_for_the_end (pid_t child, int input, int signals)
{
  struct pollfd watched[] = { { input, POLLRDHUP }, { signals, POLLIN } };

  for (;;)
    {
      struct signalfd_siginfo received;
      siginfo_t ended = { 0 };

      if (TEMP_FAILURE_RETRY (poll (watched, G_N_ELEMENTS (watched), -1)) < 0 ||
          watched[0].revents != 0 || read (signals, &received, sizeof received) < 0 ||
          received.ssi_signo != SIGCHLD)
        return;

      /* Left unreaped, the child keeps the ID of its group from being reused. */
      if (waitid (P_PID, child, &ended, WEXITED | WNOHANG | WNOWAIT) < 0 || ended.si_pid != 0)
        return;
    }
}

G_NORETURN static void
end_with_status (int status)
{
  if (WIFSIGNALED (status))
    {
      const struct rlimit no_core = { 0, 0 };
      sigset_t none;

      setrlimit (RLIMIT_CORE, &no_core);
      prctl (PR_SET_DUMPABLE, 0);
      (void) signal (WTERMSIG (status), SIG_DFL);
      sigemptyset (&none);
      sigprocmask (SIG_SETMASK, &none, NULL);
      (void) raise (WTERMSIG (status));
    }
  _exit (WEXITSTATUS (status));
}

G_NORETURN static void
keep (pid_t child, int input, const sigset_t *signals, const char *scratch)
{
  int signal_fd = signalfd (-1, signals, SFD_CLOEXEC);
  int status = 0;

  /* The child does the same, and either may come first. */
  setpgid (child, child);
  if (signal_fd >= 0)
    wait_for_the_end (child, input, signal_fd);

  kill (-child, SIGKILL);
  kill (child, SIGKILL);

  /* The folder is also removed ahead of the wait, since a thread of the lowest priority can take
   * seconds to die. */
  remove_scratch (scratch);
  waitpid (child, &status, 0);
  while (waitpid (-child, NULL, 0) > 0)
    continue;

  remove_scratch (scratch);
  end_with_status (status);
}

char *
kiln_keeper_fork (int input, GError **error)
{
  static const int caught[] = { SIGCHLD, SIGHUP, SIGINT, SIGTERM };
  g_autofree char *scratch = NULL;
  g_autofree char *empty = NULL;
  sigset_t signals, before;
  pid_t keeper = getpid ();
  pid_t child = -1;

  /* Ctrl+C is for the program. The keeper hears of it through @input, and can then tidy up. */
  setpgid (0, 0);
  prctl (PR_SET_CHILD_SUBREAPER, 1);
  (void) signal (SIGCHLD, SIG_DFL);
  sigemptyset (&signals);
  for (gsize i = 0; i < G_N_ELEMENTS (caught); i++)
    sigaddset (&signals, caught[i]);
  sigprocmask (SIG_BLOCK, &signals, &before);

  scratch = make_scratch (error);
  if (scratch == NULL)
    return NULL;

  empty = g_build_filename (scratch, "empty", NULL);
  if (g_mkdir (empty, 0700) < 0 || g_chdir (empty) < 0 || (child = fork ()) < 0)
    {
      fail_from_errno (empty, error);
      remove_scratch (scratch);
      return NULL;
    }
  if (child > 0)
    keep (child, input, &signals, scratch);

  setpgid (0, 0);
  prctl (PR_SET_PDEATHSIG, SIGKILL);
  if (getppid () != keeper)
    _exit (EXIT_FAILURE);
  sigprocmask (SIG_SETMASK, &before, NULL);
  return g_steal_pointer (&scratch);
}
