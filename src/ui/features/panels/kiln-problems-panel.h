#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-opener.h"
#include "ui/documents/kiln-workspace.h"

G_BEGIN_DECLS

/* The list of problems, under the hints of the builds. */
#define KILN_TYPE_PROBLEMS_PANEL (kiln_problems_panel_get_type ())
G_DECLARE_FINAL_TYPE (KilnProblemsPanel, kiln_problems_panel, KILN, PROBLEMS_PANEL, AdwBin)

void
kiln_problems_panel_bind (KilnProblemsPanel *self, KilnWorkspace *workspace, KilnOpener *opener);

/* Goes to the next or the previous problem. */
void kiln_problems_panel_step (KilnProblemsPanel *self, gboolean forward);

G_END_DECLS
