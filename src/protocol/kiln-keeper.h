#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Forks, and returns in the child alone, with the path of a scratch folder. The child's working
 * folder is an empty one inside it.
 *
 * The parent stays behind as the keeper, and runs no code of the driver's. When the child ends or
 * the other end of @input is closed, for whatever reason, it kills the child with all that the
 * child has started, removes the folder, and ends the way the child did. */
char *kiln_keeper_fork (int input, GError **error);

G_END_DECLS
