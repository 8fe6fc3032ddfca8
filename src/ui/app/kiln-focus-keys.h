#pragma once

#include "ui/app/kiln-dock.h"
#include "ui/app/kiln-section.h"
#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

/* Adds the actions that take the focus to the results and to the @options, and lets Escape bring it
 * back to the code from any panel or bar. It comes after debugging. */
void kiln_focus_keys_install (KilnWindow *window, KilnDock *dock, KilnSection *options);

G_END_DECLS
