#pragma once

#include <gtk/gtk.h>

#include "workbench/runs/kiln-setup-form.h"

G_BEGIN_DECLS

/* A KilnStepCard edits one step of a sequence, and folds up to a line. */
#define KILN_TYPE_STEP_CARD (kiln_step_card_get_type ())
G_DECLARE_FINAL_TYPE (KilnStepCard, kiln_step_card, KILN, STEP_CARD, GtkBox)

/* Makes @box hold a card for each step of the form's set-up. */
void kiln_step_cards_show (GtkBox *box, KilnSetupForm *form);

/* Unfolds the card, and puts the focus on its kernel. */
void kiln_step_card_open (KilnStepCard *self);

G_END_DECLS
