#pragma once

#include "core/trace/kiln-trace-wire.h"

G_BEGIN_DECLS

/* Returns the path of Kiln's Oclgrind plug-in, or NULL if this build has none. */
char *kiln_plugin_find (void);

/* Has the Oclgrind that is loaded as @library use the plug-in at @path, in the contexts to come.
 * Returns FALSE if the plug-in was built for another Oclgrind. */
gboolean kiln_plugin_load (const char *path, const char *library);

/* These call the plug-in, which must be loaded and have no launch under way. */
void kiln_plugin_give_order (const KilnTaskOrder *order);
GBytes *kiln_plugin_collect (guint part);

G_END_DECLS
