#pragma once

#include "core/log/kiln-diagnostic.h"

G_BEGIN_DECLS

/* What Kiln makes of somebody else's log. */
typedef struct
{
  const char *driver;     /* the likely one, or NULL */
  char *options;          /* those that the log mentions, or NULL; not to be trusted */
  GPtrArray *diagnostics; /* KilnDiagnostic */
  GPtrArray *hints;       /* KilnHint */
  char *unread;           /* the lines that meant nothing to Kiln */

  /* Why the log cannot be of the source, whose lines are then not used; or NULL. */
  char *mismatch;
} KilnExplanation;

/* Both texts are raw bytes. @source, the text that the driver was given, may be NULL; @source_path
 * is what to call it. @options, unless NULL, are known to be those of the build. */
KilnExplanation *
kiln_explanation_new (GBytes *log, GBytes *source, const char *source_path, const char *options);
void kiln_explanation_free (KilnExplanation *self);

/* The text of a saved log, in any encoding and with any line ends. */
char *kiln_log_decode (GBytes *raw);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnExplanation, kiln_explanation_free)

G_END_DECLS
