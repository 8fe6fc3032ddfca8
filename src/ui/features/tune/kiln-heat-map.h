#pragma once

#include <gtk/gtk.h>

#include "core/tune/kiln-ranking.h"

G_BEGIN_DECLS

/* A KilnHeatMap shows the best time for each pair of values of two macros, and is brighter where
 * that is shorter.
 *
 * ::picked (guint index) when the user clicks the cell of one of the ranking's variants */
#define KILN_TYPE_HEAT_MAP (kiln_heat_map_get_type ())
G_DECLARE_FINAL_TYPE (KilnHeatMap, kiln_heat_map, KILN, HEAT_MAP, GtkWidget)

/* @ranking may be NULL. If both axes are the same, there is a single row. */
void kiln_heat_map_show (KilnHeatMap *self, KilnRanking *ranking, guint across, guint down);

G_END_DECLS
