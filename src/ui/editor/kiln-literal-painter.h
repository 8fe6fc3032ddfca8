#pragma once

#include "ui/documents/kiln-document.h"

G_BEGIN_DECLS

/* A KilnLiteralPainter has a host file highlighted in its own language, and paints the OpenCL in
 * its string literals over that. It leaves other files alone. */
#define KILN_TYPE_LITERAL_PAINTER (kiln_literal_painter_get_type ())
G_DECLARE_FINAL_TYPE (KilnLiteralPainter, kiln_literal_painter, KILN, LITERAL_PAINTER, GObject)

KilnLiteralPainter *kiln_literal_painter_new (KilnDocument *document);

/* Says which lines are in view. Only they and their neighbours are painted. */
void kiln_literal_painter_show (KilnLiteralPainter *self, guint first_line, guint last_line);

G_END_DECLS
