#pragma once

#include "ui/documents/kiln-recents.h"

G_BEGIN_DECLS

/* A KilnRecentList shows the latest few files, for the welcome page. With none, it is hidden. */
#define KILN_TYPE_RECENT_LIST (kiln_recent_list_get_type ())
G_DECLARE_FINAL_TYPE (KilnRecentList, kiln_recent_list, KILN, RECENT_LIST, GtkBox)

void kiln_recent_list_bind (KilnRecentList *self, KilnRecents *recents);

G_END_DECLS
