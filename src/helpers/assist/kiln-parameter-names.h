#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Returns the specification's names for the parameters of a built-in, or NULL. opencl-c.h leaves
 * most of them out, though its comments use them. */
const char *const *kiln_parameter_names_find (const char *function, guint n_parameters);

G_END_DECLS
