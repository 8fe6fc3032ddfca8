#pragma once

#include "engine/assist/kiln-answer.h"
#include "ui/documents/kiln-document.h"

G_BEGIN_DECLS

/* Returns text such as "Replace with “pixel”". */
char *kiln_fix_dup_title (const KilnFix *self);

/* Applies the fix as one step to undo. The text must be the one that the fix is about. */
void kiln_fix_apply (const KilnFix *self, KilnDocument *document);

G_END_DECLS
