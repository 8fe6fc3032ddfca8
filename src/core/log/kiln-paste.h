#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These functions undo what happens to a log on its way into a bug report, whatever its dialect. */

/* Undoes escapes, colour codes, quote marks, time stamps, a prefix on every line, and
 * wrapping. @text is UTF-8 with LF line ends. */
char *kiln_paste_clean (const char *text);

G_END_DECLS
