#pragma once

#include "ui/documents/kiln-opener.h"
#include "ui/features/assist/kiln-code-model.h"

G_BEGIN_DECLS

/* A KilnNavigator jumps to definitions, and remembers the way back.
 *
 * ::failed (const char *message) when there is nowhere to jump to */
#define KILN_TYPE_NAVIGATOR (kiln_navigator_get_type ())
G_DECLARE_FINAL_TYPE (KilnNavigator, kiln_navigator, KILN, NAVIGATOR, GObject)

KilnNavigator *kiln_navigator_new (KilnCodeModel *model, KilnOpener *opener);

/* Both leave from the cursor of @document. */
void kiln_navigator_go_to_definition (KilnNavigator *self, KilnDocument *document);
void kiln_navigator_jump (KilnNavigator *self, KilnDocument *document, KilnPlace target);

void kiln_navigator_go_back (KilnNavigator *self);

G_END_DECLS
