#pragma once

#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

/* Finding, changing and zooming the text of the selected tab. */
void kiln_edit_actions_install (KilnWindow *window);

G_END_DECLS
