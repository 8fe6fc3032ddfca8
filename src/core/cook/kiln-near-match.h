#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns a path below @folder that exists, and differs from @name only in letter case, backslashes
 * or a slip or two of typing. Returns NULL if there is none. */
char *kiln_near_match_respell (const char *folder, const char *name);

/* Returns @folder, or a folder just below it, in which @name exists. Returns NULL if there is
 * none. */
char *kiln_near_match_find_folder (const char *folder, const char *name);

/* Returns the nearest folder above @folder that holds @name, or an "include" folder in one that
 * does. It looks only a few levels up, and not in the home folder or above it. */
char *kiln_near_match_find_folder_above (const char *folder, const char *name);

G_END_DECLS
