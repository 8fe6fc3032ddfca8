#pragma once

#include "ui/app/kiln-window.h"

G_BEGIN_DECLS

/* Gives @window the actions "mark" and "hide-marks", which add and remove the page of marks. */
void kiln_marks_places_install (KilnWindow *window);

G_END_DECLS
