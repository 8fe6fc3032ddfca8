#pragma once

#include "ui/features/assist/kiln-diagnosis.h"

G_BEGIN_DECLS

/* A KilnHover adds the symbol under the pointer, and the line's fix, to the tooltips of source
 * views. */
#define KILN_TYPE_HOVER (kiln_hover_get_type ())
G_DECLARE_FINAL_TYPE (KilnHover, kiln_hover, KILN, HOVER, GObject)

KilnHover *
kiln_hover_new (KilnCodeModel *model, KilnDiagnosis *diagnosis, KilnProblemList *problems);
void kiln_hover_attach (KilnHover *self, GtkTextView *view);

/* Returns the problems on that line, and how to fix them, or NULL. */
char *kiln_hover_dup_problems (KilnHover *self, KilnDocument *document, KilnPosition position);

G_END_DECLS
