#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A KilnCaptureRow shows a KilnCaptureItem in a list. One click activates it. */
#define KILN_TYPE_CAPTURE_ROW (kiln_capture_row_get_type ())
G_DECLARE_FINAL_TYPE (KilnCaptureRow, kiln_capture_row, KILN, CAPTURE_ROW, AdwBin)

GtkListItemFactory *kiln_capture_row_factory_new (void);

G_END_DECLS
