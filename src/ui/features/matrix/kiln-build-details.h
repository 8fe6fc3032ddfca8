#pragma once

#include <adwaita.h>

#include "workbench/builds/kiln-matrix.h"

G_BEGIN_DECLS

/* A KilnBuildDetails shows all about one cell of the matrix: its hints, the problems that only it
 * has, its options and its log. */
#define KILN_TYPE_BUILD_DETAILS (kiln_build_details_get_type ())
G_DECLARE_FINAL_TYPE (KilnBuildDetails, kiln_build_details, KILN, BUILD_DETAILS, AdwBin)

void kiln_build_details_show (KilnBuildDetails *self, KilnMatrix *matrix, guint row, guint column);

G_END_DECLS
