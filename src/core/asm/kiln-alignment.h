#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct
{
  guint first;
  guint second;
} KilnPairing;

/* Returns KilnPairings of indices at which the guint keys in @first and @second are equal, rising
 * on both sides. No longer such list exists, unless the two differ by hundreds of keys. The time
 * grows only with their length. */
GArray *kiln_align (const GArray *first, const GArray *second);

G_END_DECLS
