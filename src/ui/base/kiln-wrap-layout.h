#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A KilnWrapLayout lays out a widget's two children in a row. The last gets the spare width if it
 * expands, and otherwise the first does. Where they do not both fit, each gets a row of its own. A
 * flow box could do nearly the same, but traps the focus unless its own cells take it. */
#define KILN_TYPE_WRAP_LAYOUT (kiln_wrap_layout_get_type ())
G_DECLARE_FINAL_TYPE (KilnWrapLayout, kiln_wrap_layout, KILN, WRAP_LAYOUT, GtkLayoutManager)

G_END_DECLS
