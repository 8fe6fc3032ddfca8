#include "engine/processes/kiln-spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <sys/socket.h>
#include <unistd.h>

GSubprocess *
kiln_spawn_helper (GSubprocessLauncher *launcher,
                   const char *const *argv,
                   int *stream,
                   int *output_pipe,
                   GError **error)
{
  GSubprocess *process;
  int sockets[2], output[2];

  /* Unlike a pipe, a socket can be hung up from any thread, and written without SIGPIPE. */
  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) < 0)
    {
      int code = errno;

      g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), g_strerror (code));
      return NULL;
    }
  g_subprocess_launcher_take_stdin_fd (launcher, sockets[1]);
  g_subprocess_launcher_take_stdout_fd (launcher, fcntl (sockets[1], F_DUPFD_CLOEXEC, 3));

  if (!g_unix_open_pipe (output, FD_CLOEXEC, error))
    {
      close (sockets[0]);
      return NULL;
    }
  g_subprocess_launcher_take_stderr_fd (launcher, output[1]);

  process = g_subprocess_launcher_spawnv (launcher, argv, error);
  if (process == NULL)
    {
      close (sockets[0]);
      close (output[0]);
      return NULL;
    }

  *stream = sockets[0];
  *output_pipe = output[0];
  g_unix_set_fd_nonblocking (*stream, TRUE, NULL);
  g_unix_set_fd_nonblocking (*output_pipe, TRUE, NULL);
  return process;
}
