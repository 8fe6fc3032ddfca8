#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Adds two actions. "app.help" opens the manual in the browser. "app.context-help" does the same,
 * except in the editor, where it describes the name at the cursor. */
void kiln_help_add_actions (GtkApplication *application);

G_END_DECLS
