#pragma once

#include <adwaita.h>

#include "ui/app/kiln-workspace.h"
#include "ui/documents/kiln-opener.h"
#include "ui/documents/kiln-recents.h"
#include "ui/editor/kiln-front-editor.h"
#include "ui/features/search/kiln-find-bar.h"
#include "ui/features/search/kiln-line-bar.h"

G_BEGIN_DECLS

/* A KilnTabs has a tab for each document of a workspace, and the Cooked and Welcome tabs. With
 * none, it shows the welcome page.
 *
 * ::reordered when the user has moved a tab */
#define KILN_TYPE_TABS (kiln_tabs_get_type ())
G_DECLARE_FINAL_TYPE (KilnTabs, kiln_tabs, KILN, TABS, AdwBin)

void kiln_tabs_bind (KilnTabs *self, KilnWorkspace *workspace, KilnOpener *opener);
void kiln_tabs_set_recents (KilnTabs *self, KilnRecents *recents);

/* While tabs may be on their way that the opener does not know of, the welcome page is not made. */
void kiln_tabs_set_expecting (KilnTabs *self, gboolean expecting);

/* Shows the welcome page. Among other tabs, it gets one of its own until a file is opened. */
void kiln_tabs_show_welcome (KilnTabs *self);

/* These return the document and the view of the selected tab, or NULL. */
KilnDocument *kiln_tabs_get_document (KilnTabs *self);
GtkTextView *kiln_tabs_get_view (KilnTabs *self);
void kiln_tabs_focus_editor (KilnTabs *self);

KilnFrontEditor *kiln_tabs_get_front (KilnTabs *self);
KilnFindBar *kiln_tabs_get_find_bar (KilnTabs *self);
KilnLineBar *kiln_tabs_get_line_bar (KilnTabs *self);

/* Returns the KilnDocuments in the order of their tabs. */
GPtrArray *kiln_tabs_dup_documents (KilnTabs *self);

/* Asks first if text would be lost. */
void kiln_tabs_close_selected (KilnTabs *self);

/* Goes from the cursor's line to the same line in the Cooked tab, or back. */
void kiln_tabs_toggle_cooked (KilnTabs *self);

G_END_DECLS
