#pragma once

#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

/* Gives @window the actions that build, and that lead to the results. */
void kiln_build_actions_install (KilnWindow *window);

G_END_DECLS
