#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

/* A KilnDock shares the window's room among five parts, and knows nothing of what they show. A
 * template adds them as children of the types "lesson", "files", "editor", "results" and "side".
 * The lesson has a place for as long as its widget is visible.
 *
 * :show-files, :show-side and :show-results are what the user has asked for
 * :results-beside puts the results beside the editor, and not below it
 * :results-fill gives the results all the room
 * :has-program is FALSE while the files and the side panel would be empty, and hides them */
#define KILN_TYPE_DOCK (kiln_dock_get_type ())
G_DECLARE_FINAL_TYPE (KilnDock, kiln_dock, KILN, DOCK, AdwBin)

/* Moves the results beside the editor if there is room, unless the user has given them a place.
 * With @files_may_go, the room of the files counts too. */
void kiln_dock_offer_height (KilnDock *self, gboolean files_may_go);

/* The first hides the panels that would keep the code and the results from standing side by side at
 * ease. The second undoes that, once it has been called as often as the first. */
void kiln_dock_lend_room (KilnDock *self);
void kiln_dock_take_room_back (KilnDock *self);

/* Adds the editor's height to the room that is lent, even if the code then has little width. */
void kiln_dock_lend_height (KilnDock *self);

G_END_DECLS
