#pragma once

#include <gtksourceview/gtksource.h>

G_BEGIN_DECLS

/* Highlights @buffer as OpenCL C, in colours that follow the light or dark style. */
void kiln_highlighting_apply (GtkSourceBuffer *buffer);

/* Has the syntax analysed up to @iter now, rather than in the background. */
void kiln_highlighting_analyse_to (const GtkTextIter *iter);

/* Whether the analysis is so near that gtk_source_buffer_ensure_highlight() would be quick. */
gboolean kiln_highlighting_is_near (const GtkTextIter *iter);

G_END_DECLS
