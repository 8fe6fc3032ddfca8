#pragma once

#include "core/source/kiln-diagnostic.h"

G_BEGIN_DECLS

/* AMD's old front end carries a message on at this depth. */
#define KILN_LOG_CONTINUATION "          "

/* A KilnLogPosition is a position as a log spells it. A field that is unknown is NULL or 0. */
typedef struct
{
  char *file;
  guint line;
  guint column;
} KilnLogPosition;

/* A KilnLogEntry is one message of a log, with the evidence that helps to place it. */
typedef struct
{
  KilnSeverity severity;
  char *message;
  KilnLogPosition position;

  /* @spelling is where the token was written, if it came through a macro. */
  KilnLogPosition spelling;
  gboolean is_from_macro;

  char *quote; /* @quote is the source line that the log shows, or NULL. */
  guint caret; /* @caret is the column of @quote that is pointed at. */

  /* If there is no @quote, this is the line of a paste that may be one without its caret. */
  char *next_line;
} KilnLogEntry;

void kiln_log_entry_clear (KilnLogEntry *self);

/* Returns the entry as a diagnostic, with its place as the log spells it. */
KilnDiagnostic *kiln_log_entry_to_diagnostic (const KilnLogEntry *self);

G_END_DECLS
