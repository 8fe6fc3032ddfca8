#pragma once

#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

/* Gives @window the actions that open, save and close. */
void kiln_file_actions_install (KilnWindow *window);

G_END_DECLS
