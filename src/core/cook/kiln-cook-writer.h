#pragma once

#include "core/cook/kiln-line-map.h"

G_BEGIN_DECLS

/* A KilnCookWriter is the cooked text in the making. Sources are only pointed at until the end, so
 * a pass that is thrown away copies nothing. */
typedef struct _KilnCookWriter KilnCookWriter;

KilnCookWriter *kiln_cook_writer_new (void);
void kiln_cook_writer_free (KilnCookWriter *self);

KilnLineMap *kiln_cook_writer_get_map (KilnCookWriter *self);
gsize kiln_cook_writer_get_length (KilnCookWriter *self);

/* Adds whole lines. The @text of a KILN_SPAN_COPIED must outlive @self. */
void kiln_cook_writer_add (KilnCookWriter *self, const KilnSpan *span, const char *text);

/* These add lines to the top of the text, each line once. The lines are never translated, because
 * the text must be reproducible. */
void kiln_cook_writer_assume (KilnCookWriter *self, const char *assumption);
void kiln_cook_writer_define (KilnCookWriter *self, const char *definition);
void kiln_cook_writer_prepend (KilnCookWriter *self, const char *directive);

/* Ends the output, and hands over its map. */
GBytes *kiln_cook_writer_finish (KilnCookWriter *self, KilnLineMap **map);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnCookWriter, kiln_cook_writer_free)

G_END_DECLS
