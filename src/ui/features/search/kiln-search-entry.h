#pragma once

#include <gtksourceview/gtksource.h>

G_BEGIN_DECLS

/* A KilnSearchEntry has the text to search for, with the switches for letter case, whole words and
 * regular expressions.
 *
 * ::activate on Enter
 * ::changed when the text or a switch changes */
#define KILN_TYPE_SEARCH_ENTRY (kiln_search_entry_get_type ())
G_DECLARE_FINAL_TYPE (KilnSearchEntry, kiln_search_entry, KILN, SEARCH_ENTRY, GtkBox)

GtkSourceSearchSettings *kiln_search_entry_get_query (KilnSearchEntry *self);

/* Takes the focus, and the selection of @view, which may be NULL, if that is within a line. */
void kiln_search_entry_start (KilnSearchEntry *self, GtkTextView *view);

/* Shows @message in @label as what is wrong with the text. With NULL, it hides @label. */
void kiln_search_entry_show_error (KilnSearchEntry *self, GtkLabel *label, const char *message);

G_END_DECLS
