#pragma once

#include <gtksourceview/gtksource.h>

G_BEGIN_DECLS

/* Gives @view the user's font and tabs and, if it is editable, indentation and snippets. */
void kiln_view_set_up (GtkSourceView *view);

G_END_DECLS
