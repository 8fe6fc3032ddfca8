#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-opener.h"
#include "workbench/runs/kiln-launcher.h"

G_BEGIN_DECLS

/* A KilnClassroom shows a lesson while the active program belongs to one, however that was opened.
 * At other times it is invisible. */
#define KILN_TYPE_CLASSROOM (kiln_classroom_get_type ())
G_DECLARE_FINAL_TYPE (KilnClassroom, kiln_classroom, KILN, CLASSROOM, AdwBin)

/* Adds open-lesson, reset-lesson, edit-lesson and hand-out-lesson to @actions. */
void kiln_classroom_bind (KilnClassroom *self,
                          KilnProgramList *programs,
                          KilnDocumentList *documents,
                          KilnOpener *opener,
                          KilnScheduler *scheduler,
                          KilnDeviceSelection *devices,
                          KilnLauncher *launcher,
                          GActionMap *actions);

G_END_DECLS
