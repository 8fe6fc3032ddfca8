#pragma once

#include "engine/kiln-engine.h"
#include "engine/processes/kiln-pool.h"

G_BEGIN_DECLS

/* Builds one text after another on a device, for their verdicts alone: no cache, no hints and no
 * search for a guilty option. Its calls block, and are for one thread. */
typedef struct _KilnProber KilnProber;

KilnProber *kiln_prober_new (KilnPool *pool, KilnDevice *device, GCancellable *cancellable);

/* Ends its workers. */
void kiln_prober_free (KilnProber *self);

/* With @kernel_error, it goes on to create the kernels of a text that builds. */
KilnBuild *kiln_prober_build (KilnProber *self,
                              const char *text,
                              const KilnOptions *options,
                              double timeout,
                              GError **kernel_error);

/* Leaves the next build to a worker that has seen none of the earlier texts. */
void kiln_prober_refresh (KilnProber *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnProber, kiln_prober_free)

G_END_DECLS
