#pragma once

#include <gtk/gtk.h>

#include "workbench/builds/kiln-matrix.h"

G_BEGIN_DECLS

/* A KilnMatrixCell shows the status, counts and time of one build. It is active while its details
 * are on show. */
#define KILN_TYPE_MATRIX_CELL (kiln_matrix_cell_get_type ())
G_DECLARE_FINAL_TYPE (KilnMatrixCell, kiln_matrix_cell, KILN, MATRIX_CELL, GtkToggleButton)

void kiln_matrix_cell_show (KilnMatrixCell *self, KilnMatrix *matrix, guint row, guint column);

/* Returns "PoCL · Release", or only the device for a lone source file. */
char *kiln_matrix_dup_cell_name (KilnMatrix *matrix, guint row, guint column);

G_END_DECLS
