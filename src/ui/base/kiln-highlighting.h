#pragma once

#include <gtksourceview/gtksource.h>

G_BEGIN_DECLS

/* Highlights @buffer as OpenCL C, in colours that follow the light or dark style. */
void kiln_highlighting_apply (GtkSourceBuffer *buffer);

/* Highlights @buffer as the host language that GtkSourceView calls @id, or with NULL as OpenCL C.
 */
void kiln_highlighting_set_host (GtkSourceBuffer *buffer, const char *id);

/* In a host file, the tags of these names cover the OpenCL, and its comments and strings. */
#define KILN_LITERAL_TAG "literal"
#define KILN_LITERAL_PROSE_TAG "literal-prose"

/* Returns whether @iter is in a host file, and outside its OpenCL. */
gboolean kiln_highlighting_is_host_code (const GtkTextIter *iter);

/* Returns whether @iter is in a comment or a string, other than one that holds OpenCL. */
gboolean kiln_highlighting_is_prose (const GtkTextIter *iter);

/* Returns what starts a comment at @iter that lasts to the end of the line. */
const char *kiln_highlighting_get_line_comment (const GtkTextIter *iter);

/* Has the syntax analysed up to @iter now, rather than in the background. */
void kiln_highlighting_analyse_to (const GtkTextIter *iter);

/* Returns whether the analysis is so near that gtk_source_buffer_ensure_highlight() would be
 * quick. */
gboolean kiln_highlighting_is_near (const GtkTextIter *iter);

G_END_DECLS
