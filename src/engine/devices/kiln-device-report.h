#pragma once

#include "engine/devices/kiln-device.h"
#include "protocol/kiln-device-facts.h"

G_BEGIN_DECLS

/* The driver's own answer: a string, a number ("t"), or an array of either. NULL if it gave none.
 */
GVariant *kiln_device_dup_fact (KilnDevice *self, const KilnFact *fact);

/* The answer in the user's words, with a line for each item of a list. NULL if there is none. */
char *kiln_device_describe_fact (KilnDevice *self, const KilnFact *fact);

/* In bytes; 0 if the driver does not tell. */
guint64 kiln_device_get_local_memory (KilnDevice *self);

G_END_DECLS
