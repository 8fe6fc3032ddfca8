#pragma once

#include "core/options/kiln-options.h"
#include "engine/build/kiln-build.h"
#include "engine/cache/kiln-cache.h"
#include "engine/pool/kiln-pool.h"

G_BEGIN_DECLS

/* These functions do the work behind the engine's calls, as plain blocking code for a thread. */

/* Fills in @build, which has its program, device, flags and time limit. */
void kiln_job_build (KilnBuild *build,
                     const KilnOptions *options,
                     KilnPool *pool,
                     KilnCache *cache,
                     GCancellable *cancellable);

/* Returns the kernels, details or binary of a successful @build, as the cache keeps them. @damage
 * is set if their cache entry was damaged. */
GVariant *kiln_job_fetch (KilnBuild *build,
                          KilnEntryKind kind,
                          KilnPool *pool,
                          KilnCache *cache,
                          char **damage,
                          GCancellable *cancellable,
                          GError **error);

/* Does the same for the kernels or the details, and returns them as KilnKernels. */
GPtrArray *kiln_job_fetch_kernels (KilnBuild *build,
                                   KilnEntryKind kind,
                                   KilnPool *pool,
                                   KilnCache *cache,
                                   char **damage,
                                   GCancellable *cancellable,
                                   GError **error);

/* Returns the body of an ASSEMBLY message for a successful @build. */
GVariant *kiln_job_fetch_assembly (KilnBuild *build,
                                   KilnAsmSyntax syntax,
                                   KilnPool *pool,
                                   KilnCache *cache,
                                   GCancellable *cancellable,
                                   GError **error);

G_END_DECLS
