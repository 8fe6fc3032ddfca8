#pragma once

#include <gtksourceview/gtksource.h>

G_BEGIN_DECLS

/* Lets a snippet's trigger word and Tab insert it in @view. */
void kiln_snippets_enable (GtkSourceView *view);

/* Returns a menu with a "win.insert-snippet" item for each snippet, with its trigger as the
 * target. */
GMenuModel *kiln_snippets_create_menu (void);

/* Inserts the snippet on a line of its own, at or below the cursor. */
void kiln_snippets_insert (GtkSourceView *view, const char *trigger);

G_END_DECLS
