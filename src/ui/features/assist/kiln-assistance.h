#pragma once

#include "ui/documents/kiln-opener.h"
#include "ui/editor/kiln-front-editor.h"
#include "ui/features/assist/kiln-code-model.h"
#include "workbench/problems/kiln-problem-list.h"

G_BEGIN_DECLS

/* A KilnAssistance brings code assistance to the editors: completion, hints, an outline and their
 * actions. */
#define KILN_TYPE_ASSISTANCE (kiln_assistance_get_type ())
G_DECLARE_FINAL_TYPE (KilnAssistance, kiln_assistance, KILN, ASSISTANCE, GObject)

/* Hints pop up over @editors, the widget around the views. Dispose of it before that goes. */
KilnAssistance *kiln_assistance_new (KilnCodeModel *model,
                                     KilnScheduler *scheduler,
                                     KilnProblemList *problems,
                                     KilnOpener *opener,
                                     KilnFrontEditor *front,
                                     GtkWidget *editors,
                                     GActionMap *actions);

/* The caller must give this panel a parent. */
GtkWidget *kiln_assistance_get_outline (KilnAssistance *self);

G_END_DECLS
