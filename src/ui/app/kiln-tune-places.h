#pragma once

#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

/* Gives tuning its actions, which open and close its page. */
void kiln_tune_places_install (KilnWindow *window);

G_END_DECLS
