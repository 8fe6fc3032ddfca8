#include "protocol/kiln-channel.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

gboolean
kiln_channel_open (int *input, int *output)
{
  int nothing = open ("/dev/null", O_RDONLY | O_CLOEXEC);

  *input = fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  *output = fcntl (STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  return nothing >= 0 && *input >= 0 && *output >= 0 && dup2 (nothing, STDIN_FILENO) >= 0 &&
         dup2 (STDERR_FILENO, STDOUT_FILENO) >= 0 && close (nothing) == 0 &&
         /* What sits in a buffer is lost in a crash. */
         setvbuf (stdout, NULL, _IONBF, 0) == 0;
}

gboolean
kiln_channel_receive (int input, GByteArray *received, KilnMessage *message, GError **error)
{
  while (!kiln_message_decode (received, message, error))
    {
      guint8 chunk[1 << 16];
      gssize length;

      if (*error != NULL || (length = TEMP_FAILURE_RETRY (read (input, chunk, sizeof chunk))) <= 0)
        return FALSE;
      g_byte_array_append (received, chunk, length);
    }
  return TRUE;
}

gboolean
kiln_channel_send (int output, GBytes *frame)
{
  gsize size;
  const char *bytes = g_bytes_get_data (frame, &size);

  for (gssize length; size > 0; bytes += length, size -= length)
    if ((length = TEMP_FAILURE_RETRY (write (output, bytes, size))) < 0)
      return FALSE;
  return TRUE;
}
