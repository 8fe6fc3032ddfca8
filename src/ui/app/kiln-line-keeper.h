#pragma once

#include "ui/app/kiln-tabs.h"
#include "workbench/problems/kiln-problem-list.h"

G_BEGIN_DECLS

/* Keeps in view the line that matters: the cursor's, when the results or the zoom take room from
 * the editor, and the first marked one, when the user has opened the file or has asked for a build,
 * a run or a check. @actions must have those actions already. */
void kiln_line_keeper_install (KilnTabs *tabs, KilnProblemList *problems, GActionMap *actions);

G_END_DECLS
