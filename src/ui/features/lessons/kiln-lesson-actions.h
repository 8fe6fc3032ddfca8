#pragma once

#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

/* win.show-welcome, win.open-lesson and win.reset-lesson. While the active program is the copy of a
 * lesson, however it was opened, @slot shows that lesson. */
void kiln_lesson_actions_install (KilnWindow *window, AdwBin *slot);

G_END_DECLS
