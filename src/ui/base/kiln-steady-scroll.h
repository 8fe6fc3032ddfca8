#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Keeps @view, the child of a scrolled window, on its lines while GTK measures those above them.
 * It takes the view's top margin away. */
void kiln_steady_scroll_install (GtkTextView *view);

G_END_DECLS
