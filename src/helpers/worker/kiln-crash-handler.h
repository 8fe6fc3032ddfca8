#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* From now on, a thread that crashes prints its backtrace to what is now standard error. The signal
 * then takes the course that it would have taken. Call this before any thread is started. */
void kiln_crash_handler_install (void);

G_END_DECLS
