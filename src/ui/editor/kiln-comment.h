#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Puts "//" before the selected lines, or the cursor's, or takes it away if all of them have it.
 * Blank lines are left alone. It is one step to undo. */
void kiln_comment_toggle (GtkTextBuffer *buffer);

G_END_DECLS
