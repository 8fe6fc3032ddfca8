#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-opener.h"
#include "workbench/builds/kiln-overview.h"

G_BEGIN_DECLS

/* A KilnProgramsPanel lists the programs of a project with their verdicts, the broken ones first.
 * It is hidden while the active program stands alone. */
#define KILN_TYPE_PROGRAMS_PANEL (kiln_programs_panel_get_type ())
G_DECLARE_FINAL_TYPE (KilnProgramsPanel, kiln_programs_panel, KILN, PROGRAMS_PANEL, AdwBin)

GtkWidget *
kiln_programs_panel_new (KilnOverview *overview, KilnProgramList *programs, KilnOpener *opener);

G_END_DECLS
