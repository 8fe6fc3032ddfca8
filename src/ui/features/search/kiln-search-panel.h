#pragma once

#include <adwaita.h>

#include "ui/documents/kiln-opener.h"
#include "ui/documents/kiln-program-list.h"

G_BEGIN_DECLS

/* A KilnSearchPanel searches the files of the active program's project, and lists the lines that
 * match. */
#define KILN_TYPE_SEARCH_PANEL (kiln_search_panel_get_type ())
G_DECLARE_FINAL_TYPE (KilnSearchPanel, kiln_search_panel, KILN, SEARCH_PANEL, AdwBin)

void kiln_search_panel_bind (KilnSearchPanel *self,
                             KilnDocumentList *documents,
                             KilnProgramList *programs,
                             KilnOpener *opener);

/* Takes the focus, and the selection of @view, which may be NULL. */
void kiln_search_panel_start (KilnSearchPanel *self, GtkTextView *view);

G_END_DECLS
