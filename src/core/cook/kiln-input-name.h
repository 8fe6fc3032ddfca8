#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns whether @name is what some driver calls the source that it was given. */
gboolean kiln_is_input_name (const char *name);

G_END_DECLS
