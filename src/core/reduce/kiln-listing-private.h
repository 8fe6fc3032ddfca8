#pragma once

#include "core/reduce/kiln-listing.h"

G_BEGIN_DECLS

/* Fills in the parts and declarations, once the brackets are matched. */
void kiln_listing_find_parts (KilnListing *self);

G_END_DECLS
