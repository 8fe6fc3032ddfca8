#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Folds the signatures of one built-in into the few forms of the specification, such as
 * "gentype clamp(gentype x, sgentype minval, sgentype maxval)". */
GStrv kiln_overloads_fold (GPtrArray *signatures);

G_END_DECLS
