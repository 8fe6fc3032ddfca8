#pragma once

#include "ui/app/kiln-window.h"
#include "ui/features/panels/kiln-files-panel.h"

G_BEGIN_DECLS

/* Ties code assistance to a window: its actions, its views and its side panel. */
#define KILN_TYPE_ASSISTANCE (kiln_assistance_get_type ())
G_DECLARE_FINAL_TYPE (KilnAssistance, kiln_assistance, KILN, ASSISTANCE, GObject)

/* Does nothing if Kiln has no code assistance. */
void kiln_assistance_install (KilnWindow *window, KilnFilesPanel *side_panel);

G_END_DECLS
