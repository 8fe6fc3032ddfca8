#pragma once

#include "core/source/kiln-diagnostic.h"

G_BEGIN_DECLS

/* A KilnExplanation is what Kiln makes of somebody else's log. */
typedef struct
{
  const char *driver; /* @driver is the likely driver, or NULL. */
  char *options; /* @options are those that the log mentions, or NULL. They must not be trusted. */
  GPtrArray *diagnostics; /* @diagnostics holds KilnDiagnostics. */
  GPtrArray *hints;       /* @hints holds KilnHints. */
  char *unread;           /* @unread has the lines that meant nothing to Kiln. */

  /* This says why the log cannot belong to the source, whose lines are then not used. It is NULL if
   * the two fit. */
  char *mismatch;
} KilnExplanation;

/* Explains @log. Both texts are raw bytes. @source, the text that the driver was given, may be
 * NULL; @source_path is what to call it. @options, unless NULL, are known to be those of the
 * build. */
KilnExplanation *
kiln_explanation_new (GBytes *log, GBytes *source, const char *source_path, const char *options);
void kiln_explanation_free (KilnExplanation *self);

/* Returns the text of a saved log, which may have any encoding and any line ends. */
char *kiln_log_decode (GBytes *raw);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnExplanation, kiln_explanation_free)

G_END_DECLS
