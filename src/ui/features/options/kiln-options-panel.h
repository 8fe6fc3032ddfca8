#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-program-list.h"

G_BEGIN_DECLS

/* A KilnOptionsPanel edits the options of the active program. */
#define KILN_TYPE_OPTIONS_PANEL (kiln_options_panel_get_type ())
G_DECLARE_FINAL_TYPE (KilnOptionsPanel, kiln_options_panel, KILN, OPTIONS_PANEL, AdwBin)

void kiln_options_panel_bind (KilnOptionsPanel *self,
                              KilnProgramList *programs,
                              KilnDeviceSelection *devices);

G_END_DECLS
