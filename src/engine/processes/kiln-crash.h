#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These read what a crashed worker has printed. */

/* Takes the frames out of @printed, and returns those of the last backtrace as numbered lines of
 * UTF-8. The text is empty if there are none. */
char *kiln_crash_take_backtrace (GString *printed);

/* Returns the assertion, panic or fatal error in the @output of a driver, or NULL. */
char *kiln_crash_dup_last_words (const char *output);

G_END_DECLS
