#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Splits an option string as drivers do: at white space, outside double quotes. Single quotes group
 * too, unless they make a character constant. A backslash escapes only quotes and spaces, and
 * itself inside double quotes, so that Windows paths survive. */
GStrv kiln_option_words_split (const char *string, GError **error);

/* Appends @word so that it splits back into itself. */
void kiln_option_words_quote (const char *word, GString *string);

G_END_DECLS
