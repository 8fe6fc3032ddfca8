#pragma once

#include "kiln-diagnostic.h"

G_BEGIN_DECLS

/* A position as a log spells it. Unknown is NULL or 0. */
typedef struct
{
  char *file;
  guint line;
  guint column;
} KilnLogPosition;

/* One message of a log, with the evidence that helps to place it. */
typedef struct
{
  KilnSeverity severity;
  char *message;
  KilnLogPosition position;
  KilnLogPosition spelling; /* where the token was written, if it came through a macro */
  char *quote;              /* the source line that the log shows, or NULL */
} KilnLogEntry;

/* An array of KilnLogEntry. */
GArray *kiln_log_read_entries (const char *log);

/* Whether @name is what some driver calls the source that it was given. */
gboolean kiln_log_is_input_name (const char *name);

G_END_DECLS
