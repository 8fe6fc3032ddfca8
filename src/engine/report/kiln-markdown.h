#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These functions add other people's text to a page, so that Markdown shows it as it is. Any bytes
 * give valid UTF-8. */

/* Adds a code span on one line, shortened if it is long. It adds nothing for a blank @text. */
void kiln_markdown_add_code (GString *page, const char *text);

/* Adds such a code span for a cell of a table. */
void kiln_markdown_add_cell (GString *page, const char *text);

/* Adds a fenced block. Returns FALSE if it had to cut long lines or leave out the middle. */
gboolean kiln_markdown_add_block (GString *page, const char *language, const char *text);

/* The @heading and the @name are Kiln's own text. A table gets no row for an empty @value. */
void kiln_markdown_add_heading (GString *page, const char *heading);
void kiln_markdown_add_row (GString *page, const char *name, const char *value);

G_END_DECLS
