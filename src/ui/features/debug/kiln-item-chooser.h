#pragma once

#include <gtk/gtk.h>

#include "workbench/debugging/kiln-debugger.h"

G_BEGIN_DECLS

/* A KilnItemChooser asks for a work-item, a launch of a sequence, and how much to record. */
#define KILN_TYPE_ITEM_CHOOSER (kiln_item_chooser_get_type ())
G_DECLARE_FINAL_TYPE (KilnItemChooser, kiln_item_chooser, KILN, ITEM_CHOOSER, GtkPopover)

void kiln_item_chooser_bind (KilnItemChooser *self, KilnDebugger *debugger);

G_END_DECLS
