#pragma once

#include <adwaita.h>

#include "workbench/debugging/kiln-variable-list.h"

G_BEGIN_DECLS

/* A KilnVariablesView shows the tree of watches and variables.
 *
 * ::chosen (const char *expression) when the user selects a row that has a value */
#define KILN_TYPE_VARIABLES_VIEW (kiln_variables_view_get_type ())
G_DECLARE_FINAL_TYPE (KilnVariablesView, kiln_variables_view, KILN, VARIABLES_VIEW, AdwBin)

void kiln_variables_view_bind (KilnVariablesView *self,
                               KilnDebugger *debugger,
                               KilnVariableList *variables);
void kiln_variables_view_take_focus (KilnVariablesView *self);
void kiln_variables_view_ask_for_watch (KilnVariablesView *self);

G_END_DECLS
