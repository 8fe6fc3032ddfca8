#pragma once

#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* Returns the set of those @paths that are fragments, and borrows them. A fragment is a file that
 * another of the @paths includes, and that is no program by itself: it defines no kernel, or it
 * uses a name that only its includer provides. The @options give the include paths. It blocks. */
GHashTable *kiln_fragments_find (GPtrArray *paths, const KilnOptions *options);

G_END_DECLS
