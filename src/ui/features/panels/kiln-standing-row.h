#pragma once

#include <gtk/gtk.h>

#include "workbench/builds/kiln-program-standing.h"

G_BEGIN_DECLS

/* A KilnStandingRow shows a program's name and its verdict. */
#define KILN_TYPE_STANDING_ROW (kiln_standing_row_get_type ())
G_DECLARE_FINAL_TYPE (KilnStandingRow, kiln_standing_row, KILN, STANDING_ROW, GtkBox)

void kiln_standing_row_show (KilnStandingRow *self, KilnProgramStanding *standing);

G_END_DECLS
