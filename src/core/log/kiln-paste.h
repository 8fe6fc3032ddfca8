#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These functions undo what happens to a log on its way into a bug report, whatever its dialect. */

/* Undoes escapes, colour codes, quote marks, time stamps, a prefix on every line, and
 * wrapping. @text is UTF-8 with LF line ends. */
char *kiln_paste_clean (const char *text);

/* Returns the build options that @log mentions, or NULL. */
char *kiln_paste_find_options (const char *log);

/* Returns the path under which @log says that the host program saved its source, or NULL. */
char *kiln_paste_find_saved_source (const char *log);

G_END_DECLS
