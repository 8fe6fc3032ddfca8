#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-program-list.h"
#include "workbench/builds/kiln-overview.h"

G_BEGIN_DECLS

/* A KilnProgramButton is the window's title: the active program and its profile, with a menu to
 * change either. */
#define KILN_TYPE_PROGRAM_BUTTON (kiln_program_button_get_type ())
G_DECLARE_FINAL_TYPE (KilnProgramButton, kiln_program_button, KILN, PROGRAM_BUTTON, AdwBin)

void kiln_program_button_bind (KilnProgramButton *self,
                               KilnProgramList *programs,
                               KilnOverview *overview);
void kiln_program_button_popup (KilnProgramButton *self);

G_END_DECLS
