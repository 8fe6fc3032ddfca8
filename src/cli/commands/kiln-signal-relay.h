#pragma once

#include "engine/capture/kiln-capturer.h"

G_BEGIN_DECLS

/* For the rest of the program's life, the signals that would end it go to the application of
 * @capturer, so that Kiln outlives it. The result is the ID of a source. */
guint kiln_signal_relay_start (KilnCapturer *capturer);

G_END_DECLS
