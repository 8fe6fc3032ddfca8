#pragma once

#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

/* Gives @window the actions that find, change and zoom the text of the selected tab. */
void kiln_edit_actions_install (KilnWindow *window);

G_END_DECLS
