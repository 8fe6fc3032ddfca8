#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-opener.h"
#include "ui/documents/kiln-program-list.h"
#include "workbench/debugging/kiln-debugger.h"
#include "workbench/problems/kiln-problem-list.h"

G_BEGIN_DECLS

/* A KilnProblemsPanel shows the list of problems, under the hints of the builds. */
#define KILN_TYPE_PROBLEMS_PANEL (kiln_problems_panel_get_type ())
G_DECLARE_FINAL_TYPE (KilnProblemsPanel, kiln_problems_panel, KILN, PROBLEMS_PANEL, AdwBin)

void kiln_problems_panel_bind (KilnProblemsPanel *self,
                               KilnProblemList *problems,
                               KilnProgramList *programs,
                               KilnScheduler *scheduler,
                               KilnEngine *engine,
                               KilnOpener *opener);

/* Goes to the next or the previous problem. */
void kiln_problems_panel_step (KilnProblemsPanel *self, gboolean forward);

/* Gives each finding of a check a button that goes to its moment. The list has no rows before. */
void kiln_problems_panel_offer_debugging (KilnProblemsPanel *self, KilnDebugger *debugger);

G_END_DECLS
