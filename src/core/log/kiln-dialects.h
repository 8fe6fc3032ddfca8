#pragma once

#include "core/log/kiln-log-entry.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_LINE_IS_UNKNOWN,
  KILN_LINE_IS_MESSAGE,
  KILN_LINE_IS_NOISE,

  /* The line has the form of a message, but a host program may have written it as well. */
  KILN_LINE_IS_VAGUE,

  /* The line says only that a stage failed, so it counts if nothing else does. */
  KILN_LINE_IS_TRAILER,
} KilnLineRole;

/* Reads one line, given as the NULL-terminated places at which the driver's words may start. It
 * fills @entry, which may be NULL, unless the line is unknown or noise. */
KilnLineRole kiln_dialects_read (const char *const *starts, KilnLogEntry *entry);

G_END_DECLS
