#pragma once

#include "engine/devices/kiln-device.h"
#include "protocol/kiln-device-facts.h"

G_BEGIN_DECLS

/* Returns the driver's own answer, which is a string, a number ("t"), or an array of either.
 * Returns NULL if the driver gave none. */
GVariant *kiln_device_dup_fact (KilnDevice *self, const KilnFact *fact);

/* Returns the answer in the user's words, with a line for each item of a list, or NULL if there is
 * no answer. */
char *kiln_device_describe_fact (KilnDevice *self, const KilnFact *fact);

/* Returns the size in bytes, or 0 if the driver does not tell. */
guint64 kiln_device_get_local_memory (KilnDevice *self);

G_END_DECLS
