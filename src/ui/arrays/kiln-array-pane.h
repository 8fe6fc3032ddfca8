#pragma once

#include "ui/arrays/kiln-image-view.h"
#include "ui/arrays/kiln-table-view.h"

G_BEGIN_DECLS

/* A KilnArrayPane shows one array in one of four views, below an optional caption.
 *
 * ::digested when it shows another array, or none
 * ::pointed when the view on show emits its own */
#define KILN_TYPE_ARRAY_PANE (kiln_array_pane_get_type ())
G_DECLARE_FINAL_TYPE (KilnArrayPane, kiln_array_pane, KILN, ARRAY_PANE, GtkBox)

/* What is on show stays until @subject is ready. NULL empties the pane at once. */
void kiln_array_pane_show (KilnArrayPane *self, const KilnArraySubject *subject);
gboolean kiln_array_pane_is_digesting (KilnArrayPane *self);
KilnDigest *kiln_array_pane_get_digest (KilnArrayPane *self);

void kiln_array_pane_set_caption (KilnArrayPane *self, const char *caption);

/* @name is "table", "plot", "histogram" or "image". The cursor goes along. */
void kiln_array_pane_set_view (KilnArrayPane *self, const char *name);
KilnDataView *kiln_array_pane_get_view (KilnArrayPane *self);
KilnImageView *kiln_array_pane_get_image (KilnArrayPane *self);
KilnTableView *kiln_array_pane_get_table (KilnArrayPane *self);

/* Returns whether both show an array, and those have one shape. */
gboolean kiln_array_pane_matches (KilnArrayPane *self, KilnArrayPane *other);

/* Takes the cursor, the zoom and the scrolling of @leader, if their arrays have one shape. */
void kiln_array_pane_follow (KilnArrayPane *self, KilnArrayPane *leader);

G_END_DECLS
