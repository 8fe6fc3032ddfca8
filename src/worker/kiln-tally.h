#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Counts Oclgrind's reports as they come, since one bug can draw millions. Of those that differ
 * only in their numbers it keeps the first work-item's. */
typedef struct _KilnTally KilnTally;

KilnTally *kiln_tally_new (void);
void kiln_tally_free (KilnTally *self);

void kiln_tally_feed (KilnTally *self, const char *bytes, gsize length);

/* Counts the last report, which no other follows. */
void kiln_tally_end (KilnTally *self);

/* A floating "a(tay)". */
GVariant *kiln_tally_to_variant (KilnTally *self);

G_END_DECLS
