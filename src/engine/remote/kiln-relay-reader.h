#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  KILN_RELAY_AWAITED,
  KILN_RELAY_OPEN,

  /* Nothing is read after these states. */
  KILN_RELAY_ENDED,
  KILN_RELAY_MISMATCHED,
  KILN_RELAY_GARBLED,
} KilnRelayState;

/* A KilnRelayReader takes apart what a relay sends (kiln-relay.h), however it is cut into
 * pieces. */
typedef struct
{
  KilnRelayState state;
  char *version;   /* @version is that of the host's Kiln, once the relay has opened. */
  guint protocol;  /* @protocol is known from then on too. */
  int wait_status; /* @wait_status is that of the relay's worker, once that has ended. */

  GByteArray *unread;
  GString *banner;
  GByteArray *messages;
  GString *output;
} KilnRelayReader;

/* Creates a reader that borrows these buffers and appends to them. @banner gets what comes before
 * the relay opens. The others then get the worker's messages and what the worker prints. */
KilnRelayReader *kiln_relay_reader_new (GString *banner, GByteArray *messages, GString *output);
void kiln_relay_reader_free (KilnRelayReader *self);

void kiln_relay_reader_feed (KilnRelayReader *self, const guint8 *bytes, gsize length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRelayReader, kiln_relay_reader_free)

G_END_DECLS
