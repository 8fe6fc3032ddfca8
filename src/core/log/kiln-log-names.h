#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* These functions judge the names that a log gives to files, which are of another machine. */

/* Returns whether drivers call their whole input @name, which may be NULL. */
gboolean kiln_log_name_is_input (const char *name);

/* Returns whether @name is a header of the driver's own, or text that the driver made up. */
gboolean kiln_log_name_is_drivers (const char *name);

/* Returns the parts of @name, with either kind of slash between them, and without "." and "..". */
GStrv kiln_log_name_split (const char *name);

/* Returns how many parts at the end of @name and of our @path are the same. */
guint kiln_log_name_count_shared (const char *name, const char *path);

G_END_DECLS
