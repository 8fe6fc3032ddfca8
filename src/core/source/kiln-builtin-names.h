#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns whether a driver might define a macro of this name by itself. */
gboolean kiln_name_may_be_builtin (const char *name);

G_END_DECLS
