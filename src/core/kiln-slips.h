#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns whether at most @slips insertions, deletions, changes or swaps turn @a into @b. */
gboolean kiln_is_within_slips (const char *a, const char *b, guint slips);

G_END_DECLS
