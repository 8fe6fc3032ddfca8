#pragma once

#include <adwaita.h>

#include "workbench/debugging/kiln-variable-row.h"

G_BEGIN_DECLS

/* A KilnVariableCell shows a KilnVariableRow. Its buttons activate "variables.toggle",
 * "variables.go-to-store" and "variables.remove" with its position. */
#define KILN_TYPE_VARIABLE_CELL (kiln_variable_cell_get_type ())
G_DECLARE_FINAL_TYPE (KilnVariableCell, kiln_variable_cell, KILN, VARIABLE_CELL, AdwBin)

GtkListItemFactory *kiln_variable_cell_factory_new (void);

G_END_DECLS
