#pragma once

#include <gtksourceview/gtksource.h>

#include "ui/editor/kiln-front-editor.h"
#include "workbench/costs/kiln-costing.h"

G_BEGIN_DECLS

/* A KilnCostGutter shows each line's figures to the right of the code, and takes no room while
 * there are none. Its tooltip has the picture and the advice. */
#define KILN_TYPE_COST_GUTTER (kiln_cost_gutter_get_type ())
G_DECLARE_FINAL_TYPE (KilnCostGutter, kiln_cost_gutter, KILN, COST_GUTTER, GtkSourceGutterRenderer)

/* Gives each editor a gutter as it comes to the @front, and makes its cursor select lines. */
void kiln_cost_gutter_install (KilnFrontEditor *front, KilnCosting *costing);

G_END_DECLS
