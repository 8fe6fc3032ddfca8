#pragma once

#include "ui/documents/kiln-program-list.h"
#include "ui/features/search/kiln-match.h"

G_BEGIN_DECLS

#define KILN_MAX_MATCHES 2000

/* A KilnProgramSearch searches the files of the active program's project line by line, as the
 * editor has them.
 *
 * Its property “summary” says how far the search has come, or what it has found. */
#define KILN_TYPE_PROGRAM_SEARCH (kiln_program_search_get_type ())
G_DECLARE_FINAL_TYPE (KilnProgramSearch, kiln_program_search, KILN, PROGRAM_SEARCH, GObject)

KilnProgramSearch *kiln_program_search_new (KilnDocumentList *documents, KilnProgramList *programs);

/* Takes the place of any search under way. A bad pattern fails, and leaves no matches. */
gboolean
kiln_program_search_start (KilnProgramSearch *self, GtkSourceSearchSettings *query, GError **error);
gboolean kiln_program_search_is_busy (KilnProgramSearch *self);

/* Returns at most KILN_MAX_MATCHES KilnMatches. Their places follow the text as it is edited. */
GListModel *kiln_program_search_get_matches (KilnProgramSearch *self);

G_END_DECLS
