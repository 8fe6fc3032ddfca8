#pragma once

#include "ui/documents/kiln-document.h"
#include "workbench/problems/kiln-problem-list.h"

G_BEGIN_DECLS

/* Edits a KilnDocument, and paints its problems: a wave under the token, and the message beside the
 * line or, where that has no room, in a band below it. Only the lines in view cost anything. */
#define KILN_TYPE_SOURCE_VIEW (kiln_source_view_get_type ())
G_DECLARE_FINAL_TYPE (KilnSourceView, kiln_source_view, KILN, SOURCE_VIEW, GtkSourceView)

void
kiln_source_view_bind (KilnSourceView *self, KilnDocument *document, KilnProblemList *problems);

/* The message that is painted for @line, which counts from 1, or NULL. */
char *kiln_source_view_dup_caption (KilnSourceView *self, guint line, gboolean *below);

G_END_DECLS
