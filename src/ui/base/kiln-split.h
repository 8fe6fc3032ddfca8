#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A KilnSplit has two widgets and a divider that keeps its share of the room until the user drags
 * it.
 *
 * :start-child, :end-child and :orientation are those of a GtkPaned
 * :width-share is the start child's part of the width, while the two stand side by side
 * :height-share is its part of the height, while it stands above the other
 * :turns makes the split choose its own orientation, to suit the shape of the room that it gets */
#define KILN_TYPE_SPLIT (kiln_split_get_type ())
G_DECLARE_FINAL_TYPE (KilnSplit, kiln_split, KILN, SPLIT, GtkWidget)

G_END_DECLS
