#pragma once

#include "ui/app/kiln-window.h"
#include "ui/features/opening/kiln-open-popover.h"

G_BEGIN_DECLS

/* Gives @window the ways to open a file without the file chooser: recent files, quick open and
 * dropping. @button holds the KilnOpenPopover. */
void kiln_open_actions_install (KilnWindow *window, AdwSplitButton *button);

G_END_DECLS
