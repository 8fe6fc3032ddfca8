#pragma once

#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

/* Gives the window the actions "capture" and "show-capture", and a page of the results for as long
 * as a capture is open. */
void kiln_capture_places_install (KilnWindow *window);

G_END_DECLS
