#pragma once

#include "engine/kiln-engine.h"
#include "engine/pool/kiln-pool.h"

G_BEGIN_DECLS

/* A KilnProber builds one text after another on a device, for their verdicts alone. It uses no
 * cache, gives no hints and looks for no guilty option. Its calls block, and are for one thread. */
typedef struct _KilnProber KilnProber;

KilnProber *kiln_prober_new (KilnPool *pool, KilnDevice *device, GCancellable *cancellable);

/* Frees the prober and ends its workers. */
void kiln_prober_free (KilnProber *self);

/* Builds a text. If @kernel_error is given, it goes on to create the kernels of a text that
 * builds. */
KilnBuild *kiln_prober_build (KilnProber *self,
                              const char *text,
                              const KilnOptions *options,
                              double timeout,
                              GError **kernel_error);

/* Leaves the next build to a worker that has seen none of the earlier texts. */
void kiln_prober_refresh (KilnProber *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnProber, kiln_prober_free)

G_END_DECLS
