#pragma once

#include <adwaita.h>

#include "ui/features/assist/kiln-navigator.h"
#include "ui/features/assist/kiln-survey.h"

G_BEGIN_DECLS

/* A KilnOutlinePanel lists the kernels and functions of the document on show. */
#define KILN_TYPE_OUTLINE_PANEL (kiln_outline_panel_get_type ())
G_DECLARE_FINAL_TYPE (KilnOutlinePanel, kiln_outline_panel, KILN, OUTLINE_PANEL, AdwBin)

KilnOutlinePanel *kiln_outline_panel_new (KilnSurvey *survey, KilnNavigator *navigator);

/* Selects the function that the cursor is in or after. */
void kiln_outline_panel_follow_cursor (KilnOutlinePanel *self);

G_END_DECLS
