#pragma once

#include "engine/build/kiln-kernel.h"
#include "engine/cache/kiln-cache.h"

G_BEGIN_DECLS

/* Gives each of the KilnKernels of @build the figures that it had before the program's last edit,
 * and keeps the present ones for after the next. It blocks. Each device and each string of options
 * has a history of its own, and a build that bypasses the cache has none. */
void kiln_trend_follow (GPtrArray *kernels, const KilnBuild *build, KilnCache *cache);

G_END_DECLS
