#pragma once

#include "ui/app/kiln-dock.h"
#include "ui/app/kiln-section.h"
#include "ui/app/kiln-window.h"
#include "ui/features/bars/kiln-device-button.h"
#include "ui/features/bars/kiln-program-button.h"

G_BEGIN_DECLS

/* Adds the actions that take the focus to the results, the @options and the menus of the header
 * bar, and lets Escape bring it back to the code from any panel or bar. It comes after debugging.
 */
void kiln_focus_keys_install (KilnWindow *window,
                              KilnDock *dock,
                              KilnSection *options,
                              KilnDeviceButton *devices,
                              KilnProgramButton *programs);

G_END_DECLS
