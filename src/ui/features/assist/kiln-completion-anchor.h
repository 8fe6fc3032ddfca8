#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Keeps the list of completions at the cursor, where older toolkits misplace it. */
void kiln_completion_anchor_install (GtkTextView *view);

G_END_DECLS
