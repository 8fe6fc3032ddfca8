#pragma once

#include "engine/build/kiln-build.h"
#include "engine/pool/kiln-pool.h"

G_BEGIN_DECLS

/* Adds the hints to a @build that has failed or crashed, and errors that name the cause where the
 * log does not. To find it, it may try an empty kernel through @lease, which blocks. */
void kiln_blame (KilnBuild *build, KilnLease *lease, GCancellable *cancellable);

G_END_DECLS
