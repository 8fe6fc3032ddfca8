#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Joins the lines that a console has cut at its width, or a mail program at spaces. Both arrays
 * come from kiln_log_split(): @lines as they were pasted, and @plain without their marks. */
char *kiln_unwrap (GPtrArray *lines, GPtrArray *plain);

G_END_DECLS
