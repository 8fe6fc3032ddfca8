#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-opener.h"
#include "workbench/debugging/kiln-variable-list.h"

G_BEGIN_DECLS

/* A KilnDebugPage shows an open debugging session: its controls, the variables, and the other
 * views. */
#define KILN_TYPE_DEBUG_PAGE (kiln_debug_page_get_type ())
G_DECLARE_FINAL_TYPE (KilnDebugPage, kiln_debug_page, KILN, DEBUG_PAGE, AdwBin)

GtkWidget *
kiln_debug_page_new (KilnDebugger *debugger, KilnVariableList *variables, KilnOpener *opener);

void kiln_debug_page_take_focus (KilnDebugPage *self);

/* These two open a popover. */
void kiln_debug_page_ask_for_item (KilnDebugPage *self);
void kiln_debug_page_ask_for_watch (KilnDebugPage *self);

G_END_DECLS
