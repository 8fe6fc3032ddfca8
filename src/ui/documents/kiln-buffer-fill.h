#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Appends @text, which it takes, a piece at a time, so that the main loop keeps turning. The user
 * cannot undo it. It fails only if it is cancelled. */
void kiln_buffer_fill_async (GtkTextBuffer *buffer,
                             char *text,
                             GCancellable *cancellable,
                             GAsyncReadyCallback callback,
                             gpointer user_data);
gboolean kiln_buffer_fill_finish (GtkTextBuffer *buffer, GAsyncResult *result, GError **error);

G_END_DECLS
