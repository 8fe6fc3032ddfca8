#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* What happens to a log on its way into a bug report, whatever its dialect. */

/* Undoes escapes, colour codes, quote marks, time stamps, a prefix on every line, and
 * wrapping. @text is UTF-8 with LF line ends. */
char *kiln_paste_clean (const char *text);

/* The rest of @line if it starts with the first word of @model, whatever its numbers, or NULL. */
char *kiln_paste_skip_same_word (char *line, const char *model);

#define KILN_MAX_STARTS 8

/* Fills @starts with the places in @line where a host program's own words may end, and a NULL. The
 * first is @line. */
void kiln_paste_find_starts (const char *line, const char *starts[KILN_MAX_STARTS]);

/* The part of @file that is a file's name, if a host program's words came before it. */
const char *kiln_paste_trim_file (const char *file);

/* The build options that @log mentions, or NULL. */
char *kiln_paste_find_options (const char *log);

G_END_DECLS
