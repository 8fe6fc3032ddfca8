#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A KilnLineBar asks for a line, and perhaps a column, to go to. */
#define KILN_TYPE_LINE_BAR (kiln_line_bar_get_type ())
G_DECLARE_FINAL_TYPE (KilnLineBar, kiln_line_bar, KILN, LINE_BAR, AdwBin)

void kiln_line_bar_open (KilnLineBar *self, GtkTextView *view);

G_END_DECLS
