#pragma once

#include "engine/cache/kiln-cache.h"
#include "engine/kiln-engine.h"
#include "engine/pool/kiln-pool.h"

G_BEGIN_DECLS

KilnPool *kiln_engine_get_pool (KilnEngine *self);
KilnCache *kiln_engine_get_cache (KilnEngine *self);

G_END_DECLS
