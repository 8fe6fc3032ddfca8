#pragma once

#include "ui/app/kiln-dock.h"
#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

/* Gives debugging its places in the window: its actions, its marks in the editors, and a page of
 * the results for as long as a session is open. It comes after running, and before code assistance,
 * whose tooltips give way to values. */
void kiln_debug_places_install (KilnWindow *window, KilnDock *dock);

KilnDebugger *kiln_window_get_debugger (KilnWindow *window);

G_END_DECLS
