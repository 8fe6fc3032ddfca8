#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* PoCL compiles at a kernel's first launch, in one of the threads that are pinned to their cores.
 * Two workers that compile side by side would often share one core while another is idle. */
typedef struct _KilnPins KilnPins;

/* Lets each thread run wherever the calling one may, until the result is given back. */
KilnPins *kiln_pins_lift (void);
void kiln_pins_put_back (KilnPins *self);

G_END_DECLS
