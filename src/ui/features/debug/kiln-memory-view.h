#pragma once

#include <adwaita.h>

#include "workbench/debugging/kiln-debugger.h"

G_BEGIN_DECLS

/* A KilnMemoryView shows a buffer, an image or a local array as it is at the debugger's step. Its
 * cursor goes to the element that the line touches. */
#define KILN_TYPE_MEMORY_VIEW (kiln_memory_view_get_type ())
G_DECLARE_FINAL_TYPE (KilnMemoryView, kiln_memory_view, KILN, MEMORY_VIEW, AdwBin)

void kiln_memory_view_bind (KilnMemoryView *self, KilnDebugger *debugger);

G_END_DECLS
