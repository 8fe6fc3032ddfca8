#pragma once

#include "core/cook/kiln-cooked.h"

G_BEGIN_DECLS

/* Reads a text that some driver was given. The result keeps each line as it is, and is mapped by
 * the text's own #line directives. */
KilnCooked *kiln_dump_read (GBytes *raw, const char *path);

G_END_DECLS
