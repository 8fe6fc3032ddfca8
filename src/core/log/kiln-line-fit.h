#pragma once

#include "core/log/kiln-code-text.h"
#include "core/log/kiln-log-entry.h"

G_BEGIN_DECLS

/* These functions judge whether a message of a log can be about a line. */

typedef enum
{
  KILN_FIT_IMPOSSIBLE,
  KILN_FIT_POSSIBLE,  /* Nothing speaks against the line, and nothing for it. */
  KILN_FIT_CONFIRMED, /* The log quotes the line, or names the word at its column. */
} KilnFit;

/* @line may be NULL. */
KilnFit kiln_line_judge_fit (const KilnCodeLine *line, const KilnLogEntry *entry);

/* Returns the column of @line that @entry is about, or 0. A host program may have spaced the line
 * anew, so that need not be the log's. */
guint kiln_line_find_column (const KilnCodeLine *line, const KilnLogEntry *entry);

/* Returns the word of the source at which a compiler gives this @message, or NULL. */
char *kiln_message_dup_subject (const char *message);

G_END_DECLS
