#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Lays out a widget's two children in a row, of which the first gets the spare width. Where they do
 * not both fit, the second goes below the first. A flow box would share the spare width out. */
#define KILN_TYPE_WRAP_LAYOUT (kiln_wrap_layout_get_type ())
G_DECLARE_FINAL_TYPE (KilnWrapLayout, kiln_wrap_layout, KILN, WRAP_LAYOUT, GtkLayoutManager)

G_END_DECLS
