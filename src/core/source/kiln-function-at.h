#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns the name of the function whose definition in @text holds the byte at @offset or ends just
 * before it, or NULL. The text is not preprocessed, so a function that a macro makes is not found.
 */
char *kiln_text_dup_function_at (const char *text, gsize offset);

G_END_DECLS
