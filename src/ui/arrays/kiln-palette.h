#pragma once

#include <gtk/gtk.h>

#include "ui/arrays/kiln-digest.h"

G_BEGIN_DECLS

/* These functions give the colours of data, which are the same in light and dark. style.css repeats
 * those of the oddities and the heat map. */

/* No oddity has a colour of the heat map. */
GdkRGBA kiln_palette_get_oddity (KilnOddity oddity);

/* Returns the colour for the line of a vector's @component. */
GdkRGBA kiln_palette_get_component (KilnElementType type, guint component);

/* The heat map goes from dark to light, as @fraction goes from 0 to 1. */
GdkRGBA kiln_palette_get_heat (double fraction);

GdkRGBA kiln_palette_fade (GdkRGBA color, double alpha);
GdkRGBA kiln_palette_mix (GdkRGBA from, GdkRGBA to, double fraction);

G_END_DECLS
