#pragma once

#include "ui/documents/kiln-document.h"
#include "workbench/problems/kiln-problem-list.h"

G_BEGIN_DECLS

/* A KilnSourceView edits a KilnDocument, and paints its problems: a wave under the token, and the
 * message beside the line or, where that has no room, in a band below it. Only the lines in view
 * cost anything.
 *
 * ::painting (GtkSnapshot *snapshot, guint first_line, guint last_line) lets others paint below the
 *   text of the lines in view, in the buffer's coordinates */
#define KILN_TYPE_SOURCE_VIEW (kiln_source_view_get_type ())
G_DECLARE_FINAL_TYPE (KilnSourceView, kiln_source_view, KILN, SOURCE_VIEW, GtkSourceView)

void
kiln_source_view_bind (KilnSourceView *self, KilnDocument *document, KilnProblemList *problems);

/* Returns the message that is painted for @line, which counts from 1, or NULL. */
char *kiln_source_view_dup_caption (KilnSourceView *self, guint line, gboolean *below);

/* Paints @text after the end of @line and after its message, as far as there is room. */
void kiln_source_view_paint_note (KilnSourceView *self,
                                  GtkSnapshot *snapshot,
                                  guint line,
                                  const char *text,
                                  GdkRGBA color);

G_END_DECLS
