#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-program-list.h"
#include "workbench/problems/kiln-problem-list.h"

G_BEGIN_DECLS

/* A KilnProgramNotices tells of options that wait for consent, and of preferred devices that are
 * not here. */
#define KILN_TYPE_PROGRAM_NOTICES (kiln_program_notices_get_type ())
G_DECLARE_FINAL_TYPE (KilnProgramNotices, kiln_program_notices, KILN, PROGRAM_NOTICES, AdwBin)

void kiln_program_notices_bind (KilnProgramNotices *self,
                                KilnProgramList *programs,
                                KilnDeviceSelection *devices,
                                KilnProblemList *problems);

G_END_DECLS
