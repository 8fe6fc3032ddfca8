#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  KILN_RELAY_AWAITED,
  KILN_RELAY_OPEN,

  /* Nothing is read after these. */
  KILN_RELAY_ENDED,
  KILN_RELAY_MISMATCHED,
  KILN_RELAY_GARBLED,
} KilnRelayState;

/* Takes apart what a relay sends (kiln-relay.h), however it is cut into pieces. */
typedef struct
{
  KilnRelayState state;
  char *version;   /* of the Kiln there, once it has opened */
  guint protocol;  /* likewise */
  int wait_status; /* of its worker, once that has ended */

  GByteArray *unread;
  GString *banner;
  GByteArray *messages;
  GString *output;
} KilnRelayReader;

/* It appends to these, which it borrows: what comes before the relay opens, and then the worker's
 * messages and what the worker prints. */
KilnRelayReader *kiln_relay_reader_new (GString *banner, GByteArray *messages, GString *output);
void kiln_relay_reader_free (KilnRelayReader *self);

void kiln_relay_reader_feed (KilnRelayReader *self, const guint8 *bytes, gsize length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRelayReader, kiln_relay_reader_free)

G_END_DECLS
