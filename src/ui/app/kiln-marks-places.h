#pragma once

#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

/* Gives @window the action "mark", which adds the page of marks to its results. */
void kiln_marks_places_install (KilnWindow *window);

G_END_DECLS
