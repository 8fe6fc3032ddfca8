#pragma once

#include <gtksourceview/gtksource.h>

G_BEGIN_DECLS

/* Leads GtkSourceView through the analysis of a long text in short steps. Its own take 30 ms and
 * more, which shows in the typing. */
void kiln_syntax_pacer_install (GtkSourceBuffer *buffer);

/* Whether the analysis is so near that gtk_source_buffer_ensure_highlight() would be quick. */
gboolean kiln_syntax_pacer_is_near (const GtkTextIter *iter);

G_END_DECLS
