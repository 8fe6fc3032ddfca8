#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The relay stands between a worker on a host and its standard output.
 *
 * A login shell may print first, so the relay opens with a line to look for: the mark, the
 * protocol's version and Kiln's. That line never changes.
 *
 * ssh keeps no order between standard output and standard error, and cannot tell a signal from a
 * lost connection. So the worker's messages, what it prints and how it ends all follow in one
 * stream, as records: the size and the kind, 32 bits each and little-endian, then the bytes. */

#define KILN_RELAY_MARK "clkiln-relay "
#define KILN_RELAY_MAX_RECORD (1 << 16)

typedef enum
{
  KILN_RECORD_MESSAGES,
  KILN_RECORD_OUTPUT,
  KILN_RECORD_END, /* The record holds the wait status, in 32 bits. */
} KilnRecordKind;

typedef struct
{
  guint32 size;
  guint32 kind;
} KilnRecordHeader;

/* Runs the worker @argv on standard input, and relays it to @output until it ends. */
gboolean kiln_relay_run (const char *const *argv, int output, GError **error);

/* Relays @messages as if a worker had sent them. */
gboolean kiln_relay_send (GBytes *messages, int output);

G_END_DECLS
