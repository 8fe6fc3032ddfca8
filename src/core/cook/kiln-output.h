#pragma once

#include "core/cook/kiln-line-map.h"

G_BEGIN_DECLS

/* A KilnOutput is the cooked text in the making. Sources are only pointed at until the end, so a
 * pass that is thrown away copies nothing. */
typedef struct _KilnOutput KilnOutput;

KilnOutput *kiln_output_new (void);
void kiln_output_free (KilnOutput *self);

KilnLineMap *kiln_output_get_map (KilnOutput *self);
gsize kiln_output_get_length (KilnOutput *self);

/* Adds whole lines. The @text of a KILN_SPAN_COPIED must outlive @self. */
void kiln_output_add (KilnOutput *self, const KilnSpan *span, const char *text);

/* These add lines to the top of the text, each line once. The lines are never translated, because
 * the text must be reproducible. */
void kiln_output_assume (KilnOutput *self, const char *assumption);
void kiln_output_define (KilnOutput *self, const char *definition);
void kiln_output_prepend (KilnOutput *self, const char *directive);

/* Ends the output, and hands over its map. */
GBytes *kiln_output_finish (KilnOutput *self, KilnLineMap **map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnOutput, kiln_output_free)

G_END_DECLS
