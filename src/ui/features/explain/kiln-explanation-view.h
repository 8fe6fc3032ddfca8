#pragma once

#include <adwaita.h>

#include "ui/features/explain/kiln-foreign-log.h"

G_BEGIN_DECLS

/* A KilnExplanationView shows what Kiln makes of a foreign log: its hints and diagnostics. */
#define KILN_TYPE_EXPLANATION_VIEW (kiln_explanation_view_get_type ())
G_DECLARE_FINAL_TYPE (KilnExplanationView, kiln_explanation_view, KILN, EXPLANATION_VIEW, AdwBin)

void kiln_explanation_view_bind (KilnExplanationView *self, KilnForeignLog *log);

G_END_DECLS
