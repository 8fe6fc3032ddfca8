#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Fills either of libadwaita's About dialogs, which have the same properties. */
void kiln_about_fill (GObject *about, GtkWidget *parent);

G_END_DECLS
