#pragma once

#include "ui/editor/kiln-front-editor.h"
#include "workbench/debugging/kiln-debugger.h"

G_BEGIN_DECLS

typedef struct
{
  KilnDebugger *debugger;
  KilnFrontEditor *front;
  KilnProblemList *problems;
} KilnDebugModels;

/* Adds "debug", the moves and the actions for breakpoints to @map, which has "run" already.
 * "debug-cell" takes a cell such as "out[3]", whether it is at a moment, and that moment's rounds
 * and step. */
void kiln_debug_actions_install (GActionMap *map, const KilnDebugModels *models);

G_END_DECLS
