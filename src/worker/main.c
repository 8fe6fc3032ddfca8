/* clkiln-worker LIBRARY: serves one OpenCL driver over standard input and output. Whatever the
 * driver prints goes to standard error. */

#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "kiln-keeper.h"
#include "kiln-server.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>

/* A driver's crash must stay a signal, and its use of new and delete is its own affair. */
const char *
__asan_default_options (void)
{
  return "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:"
         "alloc_dealloc_mismatch=0:new_delete_type_mismatch=0";
}
#endif

/* Drivers print, and may read, so the messages must not share their descriptors. */
static gboolean
move_stream (int *input, int *output)
{
  int nothing = open ("/dev/null", O_RDONLY | O_CLOEXEC);

  *input = fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  *output = fcntl (STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  return nothing >= 0 && *input >= 0 && *output >= 0 && dup2 (nothing, STDIN_FILENO) >= 0 &&
         dup2 (STDERR_FILENO, STDOUT_FILENO) >= 0 && close (nothing) == 0 &&
         /* What sits in a buffer is lost in a crash. */
         setvbuf (stdout, NULL, _IONBF, 0) == 0;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *scratch = NULL;
  int input, output;

  if (argc != 2 || isatty (STDIN_FILENO))
    {
      g_printerr ("clkiln-worker is started by clkiln.\n");
      return 2;
    }

  if (!move_stream (&input, &output))
    {
      g_printerr ("clkiln-worker: %s\n", g_strerror (errno));
      return EXIT_FAILURE;
    }

  scratch = kiln_keeper_fork (input, &error);
  if (scratch == NULL)
    {
      g_printerr ("clkiln-worker: %s\n", error->message);
      return EXIT_FAILURE;
    }

  /* Drivers hang and crash in their exit handlers too. */
  _exit (kiln_server_run (argv[1], scratch, input, output) ? EXIT_SUCCESS : EXIT_FAILURE);
}
