#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A KilnTiles gives its visible children equal parts of its longer side. */
#define KILN_TYPE_TILES (kiln_tiles_get_type ())
G_DECLARE_FINAL_TYPE (KilnTiles, kiln_tiles, KILN, TILES, GtkWidget)

/* Stacks the children if they would be narrower than @width side by side, as long as each is then
 * high enough to be of use. */
void kiln_tiles_set_wanted_width (KilnTiles *self, int width);

G_END_DECLS
