#pragma once

#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

/* Gives running its places in the window: its actions, the cursor that they look at, and the Output
 * page. A run brings that page and the Run form into view. */
void kiln_run_places_install (KilnWindow *window);

/* Runs the chosen set-up, and shows where its result is not as expected. */
void kiln_window_show_difference (KilnWindow *window);

G_END_DECLS
