#pragma once

#include <adwaita.h>

#include "ui/arrays/kiln-data-view.h"

G_BEGIN_DECLS

/* An array in one of four views, above a line with the value under the pointer.
 *
 * ::switched (const char *name) when another view comes on show */
#define KILN_TYPE_ARRAY_VIEWER (kiln_array_viewer_get_type ())
G_DECLARE_FINAL_TYPE (KilnArrayViewer, kiln_array_viewer, KILN, ARRAY_VIEWER, AdwBin)

/* What is on show stays until @subject is ready, and its zoom and cursor stay beyond. */
void kiln_array_viewer_show (KilnArrayViewer *self, const KilnArraySubject *subject);
void kiln_array_viewer_clear (KilnArrayViewer *self);

/* "table", "plot", "histogram" or "image". */
void kiln_array_viewer_set_view (KilnArrayViewer *self, const char *name);

/* Puts the cursor on the first element that differs from the reference, once that is known. */
void kiln_array_viewer_go_to_difference (KilnArrayViewer *self);

G_END_DECLS
