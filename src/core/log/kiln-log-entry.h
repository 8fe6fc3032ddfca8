#pragma once

#include "core/log/kiln-diagnostic.h"

G_BEGIN_DECLS

/* AMD's old front end carries a message on at this depth. */
#define KILN_LOG_CONTINUATION "          "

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

/* The same, where a host program's words may precede the driver's. Lines that hold no message are
 * added to @unread. */
GArray *kiln_log_read_paste (const char *log, GString *unread);

/* With the place as the log spells it. */
KilnDiagnostic *kiln_log_entry_to_diagnostic (const KilnLogEntry *self);

/* Cuts @text up in place. The last element is NULL. */
GPtrArray *kiln_log_split (char *text);

/* Whether @line, which may be NULL, points at a column of the line above. */
gboolean kiln_log_is_caret_line (const char *line);

/* Whether @name is what some driver calls the source that it was given. */
gboolean kiln_log_is_input_name (const char *name);

G_END_DECLS
