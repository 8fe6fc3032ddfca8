#pragma once

#include "core/reduce/kiln-listing.h"

G_BEGIN_DECLS

/* Returns the same tokens without comments, indented, with a statement on each line. */
char *kiln_layout_spell (const KilnListing *listing);

G_END_DECLS
