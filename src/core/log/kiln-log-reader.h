#pragma once

#include "core/log/kiln-log-entry.h"

G_BEGIN_DECLS

/* Returns the messages of @log as an array of KilnLogEntry. */
GArray *kiln_log_read_entries (const char *log);

/* Reads the messages of a pasted log, in which a host program's words may precede the driver's.
 * Lines that hold no message are added to @unread. */
GArray *kiln_log_read_paste (const char *log, GString *unread);

G_END_DECLS
