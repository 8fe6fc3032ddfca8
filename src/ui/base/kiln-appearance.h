#pragma once

#include <gtksourceview/gtksource.h>

#include "ui/base/kiln-settings.h"

G_BEGIN_DECLS

/* Keeps the light or dark style, the font of widgets with the style class "code", and the size of
 * text under the style class "zoomed", as the settings have them. */
void kiln_appearance_install (KilnSettings *settings);

gboolean kiln_scheme_is_dark (GtkSourceStyleScheme *scheme);

/* Returns the light or dark variant of the scheme @id, or of the default one if it has no such
 * variant. */
GtkSourceStyleScheme *kiln_scheme_find (const char *id, gboolean dark);

G_END_DECLS
