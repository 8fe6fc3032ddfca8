#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns the path of Kiln's Oclgrind plug-in, or NULL if this build has none. */
char *kiln_plugin_find (void);

/* Has the Oclgrind that is loaded as @library use the plug-in at @path, in the contexts to come.
 * Returns FALSE if the plug-in was built for another Oclgrind. */
gboolean kiln_plugin_load (const char *path, const char *library);

G_END_DECLS
