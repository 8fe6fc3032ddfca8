#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These functions look at the lines of a log, whatever its dialect. */

/* Cuts @text into lines in place. The last element is NULL. */
GPtrArray *kiln_log_split (char *text);

/* Returns whether @line, which may be NULL, points at a column of the line above. */
gboolean kiln_log_is_caret_line (const char *line);

/* Returns the rest of @line if it starts with the first word of @model, whatever the numbers in
 * that word. Otherwise returns NULL. */
char *kiln_log_skip_same_word (char *line, const char *model);

#define KILN_MAX_STARTS 8

/* Fills @starts with the places in @line where a host program's own words may end, and a NULL. The
 * first is @line. */
void kiln_log_find_starts (const char *line, const char *starts[KILN_MAX_STARTS]);

/* Returns the part of @file that is a file's name, if a host program's words came before it. */
const char *kiln_log_trim_file (const char *file);

G_END_DECLS
