/* "clkiln-worker LIBRARY" serves one OpenCL driver over standard input and output. Whatever the
 * driver prints goes to standard error. */

#include "config.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "helpers/worker/kiln-crash-handler.h"
#include "helpers/worker/kiln-server.h"
#include "protocol/kiln-channel.h"
#include "protocol/kiln-keeper.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>

/* A driver's crash must stay a signal, and its use of new and delete is its own affair. A worker
 * ends with no check for leaks, so it saves the time of noting where each block was allocated. */
const char *
__asan_default_options (void)
{
  return "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:malloc_context_size=0:"
         "alloc_dealloc_mismatch=0:new_delete_type_mismatch=0";
}
#endif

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

  if (!kiln_channel_open (&input, &output))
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

  kiln_crash_handler_install ();

  /* Drivers hang and crash in their exit handlers too. */
  _exit (kiln_server_run (argv[1], scratch, input, output) ? EXIT_SUCCESS : EXIT_FAILURE);
}
