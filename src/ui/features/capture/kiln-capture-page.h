#pragma once

#include <adwaita.h>

#include "ui/features/capture/kiln-capture-browser.h"

G_BEGIN_DECLS

/* A KilnCapturePage lists the builds and launches of the browser's current capture, and replays
 * it. */
#define KILN_TYPE_CAPTURE_PAGE (kiln_capture_page_get_type ())
G_DECLARE_FINAL_TYPE (KilnCapturePage, kiln_capture_page, KILN, CAPTURE_PAGE, AdwBin)

GtkWidget *kiln_capture_page_new (KilnCaptureBrowser *browser);

G_END_DECLS
