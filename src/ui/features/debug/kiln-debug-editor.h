#pragma once

#include <gtk/gtk.h>

#include "ui/documents/kiln-opener.h"
#include "ui/editor/kiln-front-editor.h"
#include "workbench/debugging/kiln-debugger.h"

G_BEGIN_DECLS

/* A KilnDebugEditor shows a debugging session in the editors: it goes to the present line, marks
 * it, paints values beside the lines, and tells the value of the name under the pointer. */
#define KILN_TYPE_DEBUG_EDITOR (kiln_debug_editor_get_type ())
G_DECLARE_FINAL_TYPE (KilnDebugEditor, kiln_debug_editor, KILN, DEBUG_EDITOR, GObject)

KilnDebugEditor *
kiln_debug_editor_new (KilnDebugger *debugger, KilnFrontEditor *front, KilnOpener *opener);

G_END_DECLS
