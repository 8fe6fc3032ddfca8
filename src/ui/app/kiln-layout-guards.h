#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* From now on, this keeps every GtkPaned and GtkScrolledWindow clear of two faults of GTK 4.8: a
 * divider that takes clicks while it is hidden, and a window that stays blank after a scrollbar
 * appears. */
void kiln_layout_guards_install (void);

G_END_DECLS
