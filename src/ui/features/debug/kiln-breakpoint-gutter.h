#pragma once

#include <gtksourceview/gtksource.h>

#include "workbench/debugging/kiln-debugger.h"

G_BEGIN_DECLS

/* A KilnBreakpointGutter draws the breakpoints and the debugger's arrow beside a document, and
 * takes no room while there is no session and no breakpoint. While it is on show, a click in the
 * gutter toggles a breakpoint, and a right click asks for its condition. */
#define KILN_TYPE_BREAKPOINT_GUTTER (kiln_breakpoint_gutter_get_type ())
G_DECLARE_FINAL_TYPE (KilnBreakpointGutter,
                      kiln_breakpoint_gutter,
                      KILN,
                      BREAKPOINT_GUTTER,
                      GtkSourceGutterRenderer)

void kiln_breakpoint_gutter_install (GtkSourceView *view, KilnDebugger *debugger);

G_END_DECLS
