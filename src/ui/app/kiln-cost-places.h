#pragma once

#include "ui/app/kiln-window.h"
#include "workbench/costs/kiln-costing.h"

G_BEGIN_DECLS

/* Gives the costs their actions, their gutters and their page. */
void kiln_cost_places_install (KilnWindow *window);

KilnCosting *kiln_window_get_costing (KilnWindow *window);

G_END_DECLS
