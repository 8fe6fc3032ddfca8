#pragma once

#include <gtk/gtk.h>

#include "core/cost/kiln-cost-words.h"

G_BEGIN_DECLS

/* Returns the colour of a @grade on a @widget. That of the ideal is the text's. */
GdkRGBA kiln_grade_get_color (GtkWidget *widget, KilnGrade grade, float alpha);

/* Returns a widget that draws the 32 lanes of a spot's worst request. It copies what it needs. */
GtkWidget *kiln_cost_picture_new (const KilnCostSpot *spot, const char *name);

G_END_DECLS
