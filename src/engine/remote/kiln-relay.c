#include "config.h"

#include "engine/remote/kiln-relay.h"

#include <errno.h>
#include <glib-unix.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include "protocol/kiln-channel.h"

#define OPENING "\n" KILN_RELAY_MARK G_STRINGIFY (KILN_PROTOCOL_VERSION) " " KILN_VERSION "\n"

static gboolean
send_opening (int output)
{
  g_autoptr (GBytes) line = g_bytes_new_static (OPENING, strlen (OPENING));

  return kiln_channel_send (output, line);
}

static gboolean
send_record (int output, KilnRecordKind kind, const void *bytes, gsize size)
{
  KilnRecordHeader header = { GUINT32_TO_LE (size), GUINT32_TO_LE (kind) };
  GByteArray *record = g_byte_array_sized_new (sizeof header + size);
  g_autoptr (GBytes) whole = NULL;

  g_byte_array_append (record, (const guint8 *) &header, sizeof header);
  whole = g_byte_array_free_to_bytes (g_byte_array_append (record, bytes, size));
  return kiln_channel_send (output, whole);
}

/* Passes on what is in the pipe now, though no more than a pipe holds. Returns FALSE once the pipe
 * is closed. */
static gboolean
pass_printed (int printed, int output)
{
  char chunk[KILN_RELAY_MAX_RECORD];
  gssize length = TEMP_FAILURE_RETRY (read (printed, chunk, sizeof chunk));

  if (length > 0)
    send_record (output, KILN_RECORD_OUTPUT, chunk, length);
  return length != 0;
}

static void
pass_all (int messages, int printed, int output)
{
  struct pollfd watched[] = { { messages, POLLIN }, { printed, POLLIN } };

  while (TEMP_FAILURE_RETRY (poll (watched, G_N_ELEMENTS (watched), -1)) > 0)
    {
      char chunk[KILN_RELAY_MAX_RECORD];
      gboolean has_news = watched[0].revents != 0;
      gssize length = has_news ? TEMP_FAILURE_RETRY (read (messages, chunk, sizeof chunk)) : 0;

      /* What was printed before an answer must arrive before it. */
      if (!pass_printed (printed, output))
        watched[1].fd = -1;
      if (has_news && (length <= 0 || !send_record (output, KILN_RECORD_MESSAGES, chunk, length)))
        return;
    }
}

gboolean
kiln_relay_run (const char *const *argv, int output, GError **error)
{
  int messages, printed, status = 0;
  guint32 wire_status;
  GPid worker;

  if (!g_spawn_async_with_pipes (NULL, (char **) argv, NULL,
                                 G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_DO_NOT_REAP_CHILD, NULL,
                                 NULL, &worker, NULL, &messages, &printed, error))
    return FALSE;

  g_unix_set_fd_nonblocking (printed, TRUE, NULL);
  if (send_opening (output))
    pass_all (messages, printed, output);
  close (messages);
  close (printed);

  TEMP_FAILURE_RETRY (waitpid (worker, &status, 0));
  wire_status = GUINT32_TO_LE (status);
  send_record (output, KILN_RECORD_END, &wire_status, sizeof wire_status);
  return TRUE;
}

gboolean
kiln_relay_send (GBytes *messages, int output)
{
  gsize size;
  const char *bytes = g_bytes_get_data (messages, &size);
  gboolean is_open = send_opening (output);

  for (gsize sent = 0; is_open && sent < size; sent += KILN_RELAY_MAX_RECORD)
    is_open = send_record (output, KILN_RECORD_MESSAGES, bytes + sent,
                           MIN (size - sent, KILN_RELAY_MAX_RECORD));
  return is_open;
}
