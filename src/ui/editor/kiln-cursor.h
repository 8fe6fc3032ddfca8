#pragma once

#include "ui/documents/kiln-buffer-position.h"

G_BEGIN_DECLS

KilnPosition kiln_cursor_get_position (GtkTextView *view);
gboolean kiln_cursor_is_in_view (GtkTextView *view);

/* Returns the name of the function that holds the cursor, or NULL. It reads the whole text. */
char *kiln_cursor_dup_function (GtkTextBuffer *buffer);

/* Scrolls until the cursor's line is wholly in view, even if the view has yet to get its size or
 * measure its lines. */
void kiln_cursor_reveal (GtkTextView *view);
void kiln_cursor_go_to (GtkTextView *view, KilnPosition position);

/* Sets @iter to the character at a point of the widget. Returns FALSE if there is no text. */
gboolean kiln_text_view_get_iter_at_point (GtkTextView *view, int x, int y, GtkTextIter *iter);

G_END_DECLS
