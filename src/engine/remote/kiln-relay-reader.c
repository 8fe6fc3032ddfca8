#include "engine/remote/kiln-relay-reader.h"

#include <string.h>

#include "engine/remote/kiln-relay.h"
#include "protocol/kiln-message.h"

#define MAX_OPENING_LENGTH 128

KilnRelayReader *
kiln_relay_reader_new (GString *banner, GByteArray *messages, GString *output)
{
  KilnRelayReader *self = g_new (KilnRelayReader, 1);

  *self = (KilnRelayReader){
    .unread = g_byte_array_new (), .banner = banner, .messages = messages, .output = output
  };
  return self;
}

void
kiln_relay_reader_free (KilnRelayReader *self)
{
  g_free (self->version);
  g_byte_array_unref (self->unread);
  g_free (self);
}

static gboolean
read_opening (KilnRelayReader *self, const char *bytes, gsize length)
{
  g_autofree char *line = g_strndup (bytes, length);
  char *rest;

  if (!g_str_has_prefix (line, KILN_RELAY_MARK))
    return FALSE;

  self->protocol = g_ascii_strtoull (line + strlen (KILN_RELAY_MARK), &rest, 10);
  self->version = g_utf8_make_valid (g_strstrip (rest), -1);
  self->state = self->protocol == KILN_PROTOCOL_VERSION ? KILN_RELAY_OPEN : KILN_RELAY_MISMATCHED;
  return TRUE;
}

/* These functions return the number of bytes that they have used, which is 0 until enough are
 * there. */

static gsize
read_line (KilnRelayReader *self, const char *bytes, gsize length)
{
  const char *newline = memchr (bytes, '\n', MIN (length, MAX_OPENING_LENGTH));
  gsize used = newline != NULL ? (gsize) (newline - bytes) + 1 : MAX_OPENING_LENGTH;

  if (used > length)
    return 0;
  if (newline == NULL || !read_opening (self, bytes, used))
    g_string_append_len (self->banner, bytes, used);
  return used;
}

static gsize
read_record (KilnRelayReader *self, const char *bytes, gsize length)
{
  KilnRecordHeader header;
  guint32 size, kind, status;

  if (length < sizeof header)
    return 0;

  memcpy (&header, bytes, sizeof header);
  size = GUINT32_FROM_LE (header.size);
  kind = GUINT32_FROM_LE (header.kind);
  if (size > KILN_RELAY_MAX_RECORD || kind > KILN_RECORD_END ||
      (kind == KILN_RECORD_END && size != sizeof status))
    self->state = KILN_RELAY_GARBLED;
  if (self->state == KILN_RELAY_GARBLED || length - sizeof header < size)
    return 0;

  bytes += sizeof header;
  if (kind == KILN_RECORD_MESSAGES)
    g_byte_array_append (self->messages, (const guint8 *) bytes, size);
  else if (kind == KILN_RECORD_OUTPUT)
    g_string_append_len (self->output, bytes, size);
  else
    {
      memcpy (&status, bytes, sizeof status);
      self->wait_status = (int) GUINT32_FROM_LE (status);
      self->state = KILN_RELAY_ENDED;
    }
  return sizeof header + size;
}

void
kiln_relay_reader_feed (KilnRelayReader *self, const guint8 *bytes, gsize length)
{
  gsize done = 0;

  if (self->state > KILN_RELAY_OPEN)
    return;

  g_byte_array_append (self->unread, bytes, length);
  while (self->state <= KILN_RELAY_OPEN && done < self->unread->len)
    {
      const char *rest = (const char *) self->unread->data + done;
      gsize used = self->state == KILN_RELAY_AWAITED
                       ? read_line (self, rest, self->unread->len - done)
                       : read_record (self, rest, self->unread->len - done);

      if (used == 0)
        break;
      done += used;
    }
  g_byte_array_remove_range (self->unread, 0, done);
}
