#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Appends @before, and then a cell that a spreadsheet takes for nothing but @text, which may be
 * NULL. */
void kiln_csv_add_text_cell (GString *csv, const char *before, const char *text);

G_END_DECLS
