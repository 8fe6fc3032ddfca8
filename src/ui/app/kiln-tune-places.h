#pragma once

#include "ui/app/kiln-dock.h"
#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

/* Gives tuning its actions, which open and close its page. */
void kiln_tune_places_install (KilnWindow *window, KilnDock *dock);

G_END_DECLS
