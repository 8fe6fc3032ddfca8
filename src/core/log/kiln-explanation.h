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

  /* This is the file in which the log says that its source was saved, or NULL. Anybody may have
   * written that, so only the user may choose to read it. */
  char *saved_source;
  gboolean is_saved_source_here; /* Whoever looks at the disk sets this. */

  GArray *entries; /* This is private. It holds the KilnLogEntry of each diagnostic. */
} KilnExplanation;

/* Explains @log. Both texts are raw bytes. @source, the text that the driver was given, may be
 * NULL. Without a @source_path it is no file, so it gives no place, and the log must show that it
 * is the right text. @options, unless NULL, are known to be those of the build. */
KilnExplanation *
kiln_explanation_new (GBytes *log, GBytes *source, const char *source_path, const char *options);
void kiln_explanation_free (KilnExplanation *self);

/* Places the diagnostics in a program, as kiln_place_in_program() does. */
void kiln_explanation_place (KilnExplanation *self, GPtrArray *texts, gboolean is_whole);

/* Returns the text of a saved log, which may have any encoding and any line ends. */
char *kiln_log_decode (GBytes *raw);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnExplanation, kiln_explanation_free)

G_END_DECLS
