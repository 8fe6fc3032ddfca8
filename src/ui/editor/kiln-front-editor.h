#pragma once

#include "ui/documents/kiln-document.h"

G_BEGIN_DECLS

/* A KilnFrontEditor tells the features which editor is in front, without their knowing of tabs.
 *
 * :view (GtkTextView) is NULL if no text is in front
 * :document (KilnDocument) is NULL also for a text that is no document, such as the cooked one
 * ::cursor-moved when the cursor moves, and when another text comes to the front */
#define KILN_TYPE_FRONT_EDITOR (kiln_front_editor_get_type ())
G_DECLARE_FINAL_TYPE (KilnFrontEditor, kiln_front_editor, KILN, FRONT_EDITOR, GObject)

KilnFrontEditor *kiln_front_editor_new (void);

GtkTextView *kiln_front_editor_get_view (KilnFrontEditor *self);
void kiln_front_editor_set_view (KilnFrontEditor *self, GtkTextView *view);

KilnDocument *kiln_front_editor_get_document (KilnFrontEditor *self);

G_END_DECLS
