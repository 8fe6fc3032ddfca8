#pragma once

#include <gtksourceview/gtksource.h>

G_BEGIN_DECLS

/* A KilnIndenter keeps a new line's indentation, deepens it after an opening brace, and lines a
 * closing brace up with the line that opened it. */
#define KILN_TYPE_INDENTER (kiln_indenter_get_type ())
G_DECLARE_FINAL_TYPE (KilnIndenter, kiln_indenter, KILN, INDENTER, GObject)

GtkSourceIndenter *kiln_indenter_new (void);

G_END_DECLS
