#pragma once

#include <adwaita.h>

#include "workbench/builds/kiln-matrix.h"

G_BEGIN_DECLS

/* A KilnMatrixPanel shows the build matrix, beside the details of its selected cell. The matrix is
 * wanted while this is on show. */
#define KILN_TYPE_MATRIX_PANEL (kiln_matrix_panel_get_type ())
G_DECLARE_FINAL_TYPE (KilnMatrixPanel, kiln_matrix_panel, KILN, MATRIX_PANEL, AdwBin)

void kiln_matrix_panel_bind (KilnMatrixPanel *self, KilnScheduler *scheduler);
KilnMatrix *kiln_matrix_panel_get_matrix (KilnMatrixPanel *self);

void kiln_matrix_panel_focus_selected (KilnMatrixPanel *self);

/* Asks how often, and repeats the build of the selected cell. */
void kiln_matrix_panel_repeat_selected (KilnMatrixPanel *self);

G_END_DECLS
