#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Gives its visible children equal parts of its longer side. */
#define KILN_TYPE_TILES (kiln_tiles_get_type ())
G_DECLARE_FINAL_TYPE (KilnTiles, kiln_tiles, KILN, TILES, GtkWidget)

G_END_DECLS
