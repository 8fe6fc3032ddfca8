#pragma once

#include "core/log/kiln-log-entry.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_LINE_IS_UNKNOWN,
  KILN_LINE_IS_MESSAGE,
  KILN_LINE_IS_NOISE,

  /* The line says only that a stage failed, so it counts if nothing else does. */
  KILN_LINE_IS_TRAILER,
} KilnLineRole;

/* Reads one line, given as the NULL-terminated places at which the driver's words may start. It
 * fills @entry, unless that is NULL, for a message or a trailer. */
KilnLineRole kiln_dialects_read (const char *const *starts, KilnLogEntry *entry);

/* Returns the driver that most likely wrote @log, or NULL. */
const char *kiln_dialects_name_driver (const char *log);

G_END_DECLS
