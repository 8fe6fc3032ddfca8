#pragma once

#include <gtksourceview/gtksource.h>

G_BEGIN_DECLS

/* These functions tell what they can about the text at a place without asking clang. */

/* Finds the identifier that holds or touches @iter, which may be empty. */
void kiln_syntax_get_word (const GtkTextIter *iter, GtkTextIter *start, GtkTextIter *end);

/* Returns whether @iter is inside the quotes or brackets of an #include. */
gboolean kiln_syntax_is_in_header_name (const GtkTextIter *iter);

/* Finds the start of what a completion at @iter replaces. FALSE in a comment, string or number. */
gboolean kiln_syntax_find_completion_start (const GtkTextIter *iter, GtkTextIter *start);

/* Finds the innermost call that is open at @iter: where its name ends, and the argument's index. */
gboolean kiln_syntax_find_call (const GtkTextIter *iter, GtkTextIter *name_end, guint *argument);

G_END_DECLS
