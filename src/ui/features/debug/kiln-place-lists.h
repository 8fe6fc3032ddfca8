#pragma once

#include <gtk/gtk.h>

#include "ui/documents/kiln-opener.h"
#include "workbench/debugging/kiln-debugger.h"

G_BEGIN_DECLS

/* These are the debugger's short lists, whose rows lead somewhere. */

/* Gives the row at @index a @text and a dim @detail, which may be NULL. The row is made if it is
 * the first one that @list lacks. */
void kiln_place_list_set_row (GtkListBox *list, guint index, const char *text, const char *detail);

/* These keep @list filled for as long as it lives. */
void kiln_place_list_show_calls (GtkListBox *list, KilnDebugger *debugger);
void kiln_place_list_show_breakpoints (GtkListBox *list,
                                       KilnBreakpoints *breakpoints,
                                       KilnOpener *opener);

G_END_DECLS
