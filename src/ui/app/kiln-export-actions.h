#pragma once

#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

/* Gives @window the actions that hand out the cooked source and binaries. */
void kiln_export_actions_install (KilnWindow *window);

G_END_DECLS
