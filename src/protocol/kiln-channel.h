#pragma once

#include "protocol/kiln-message.h"

G_BEGIN_DECLS

/* These functions are a helper process's end of its stream of messages. */

/* Moves the stream off standard input and output, where libraries print and may read. Their output
 * then goes to standard error. It sets errno if it fails. */
gboolean kiln_channel_open (int *input, int *output);

/* Waits for a message. At the end of the stream, this returns FALSE and leaves @error, which must
 * not be NULL, unset. */
gboolean
kiln_channel_receive (int input, GByteArray *received, KilnMessage *message, GError **error);

gboolean kiln_channel_send (int output, GBytes *frame);

G_END_DECLS
