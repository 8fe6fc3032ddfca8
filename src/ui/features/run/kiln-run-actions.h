#pragma once

#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

/* Running and checking, and the Output page that shows what came of it. */
void kiln_run_actions_install (KilnWindow *window);

G_END_DECLS
