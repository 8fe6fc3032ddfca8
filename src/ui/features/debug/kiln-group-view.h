#pragma once

#include <adwaita.h>

#include "workbench/debugging/kiln-debugger.h"

G_BEGIN_DECLS

/* A KilnGroupView shows one expression for all work-items of the group, and who waits at which
 * barrier. Its cursor is the debugger's work-item. */
#define KILN_TYPE_GROUP_VIEW (kiln_group_view_get_type ())
G_DECLARE_FINAL_TYPE (KilnGroupView, kiln_group_view, KILN, GROUP_VIEW, AdwBin)

void kiln_group_view_bind (KilnGroupView *self, KilnDebugger *debugger);

/* With an empty @expression, the view chooses a variable. */
void kiln_group_view_show (KilnGroupView *self, const char *expression);

G_END_DECLS
