#pragma once

#include "ui/features/assist/kiln-hover.h"

G_BEGIN_DECLS

/* A KilnHintPopover floats above the cursor without taking the focus. It shows the parameters of
 * the call that is being typed, or what a hover would tell. */
#define KILN_TYPE_HINT_POPOVER (kiln_hint_popover_get_type ())
G_DECLARE_FINAL_TYPE (KilnHintPopover, kiln_hint_popover, KILN, HINT_POPOVER, GtkPopover)

/* @parent holds the views, and owns the popover. */
KilnHintPopover *kiln_hint_popover_new (GtkWidget *parent, KilnCodeModel *model, KilnHover *hover);

/* @view shows a KilnDocument, or is NULL. */
void kiln_hint_popover_set_view (KilnHintPopover *self, GtkTextView *view);

void kiln_hint_popover_show_call (KilnHintPopover *self);
void kiln_hint_popover_describe (KilnHintPopover *self);

G_END_DECLS
