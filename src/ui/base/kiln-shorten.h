#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Copies @size bytes of the UTF-8 @text. If they are more than @max_length characters, the copy has
 * that many, and the last is an ellipsis. */
char *kiln_dup_shortened (const char *text, gsize size, glong max_length);

G_END_DECLS
