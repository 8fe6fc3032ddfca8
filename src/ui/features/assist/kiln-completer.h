#pragma once

#include "ui/features/assist/kiln-code-model.h"

G_BEGIN_DECLS

/* A KilnCompleter is the GtkSourceCompletionProvider for views of KilnDocuments. It does not keep
 * @model alive. */
#define KILN_TYPE_COMPLETER (kiln_completer_get_type ())
G_DECLARE_FINAL_TYPE (KilnCompleter, kiln_completer, KILN, COMPLETER, GObject)

void kiln_completer_attach (GtkSourceView *view, KilnCodeModel *model);

G_END_DECLS
