#pragma once

#include "core/cook/kiln-cooked.h"

G_BEGIN_DECLS

/* A text that some driver was given, line for line as it is, mapped by its own #line directives. */
KilnCooked *kiln_dump_read (GBytes *raw, const char *path);

G_END_DECLS
