#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Makes @buffer hold @text, in one step that the user can undo. It leaves alone what the two share
 * at their start and end, so that the cursor and the view stay where they are. */
void kiln_buffer_update (GtkTextBuffer *buffer, const char *text);

G_END_DECLS
