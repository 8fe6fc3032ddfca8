#pragma once

#include <gtk/gtk.h>

#include "workbench/debugging/kiln-breakpoints.h"

G_BEGIN_DECLS

/* A KilnConditionPopover asks for the condition of a breakpoint. */
#define KILN_TYPE_CONDITION_POPOVER (kiln_condition_popover_get_type ())
G_DECLARE_FINAL_TYPE (KilnConditionPopover,
                      kiln_condition_popover,
                      KILN,
                      CONDITION_POPOVER,
                      GtkPopover)

/* Opens one below that @line of a document's @view. Enter sets a breakpoint there. */
void kiln_condition_popover_open (KilnBreakpoints *breakpoints, GtkTextView *view, guint line);

/* Sets a breakpoint on that @line of a document, or removes the one that is there. */
void kiln_toggle_breakpoint (KilnBreakpoints *breakpoints, GtkTextBuffer *document, guint line);

G_END_DECLS
