#pragma once

#include "ui/documents/kiln-buffer-position.h"

G_BEGIN_DECLS

KilnPosition kiln_cursor_get_position (GtkTextView *view);
gboolean kiln_cursor_is_in_view (GtkTextView *view);

/* Scrolls to the cursor, even in a view that has yet to get its size or measure its lines. */
void kiln_cursor_reveal (GtkTextView *view);
void kiln_cursor_go_to (GtkTextView *view, KilnPosition position);

G_END_DECLS
