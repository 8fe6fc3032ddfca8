#pragma once

#include "engine/kiln-engine.h"
#include "engine/pool/kiln-pool.h"

G_BEGIN_DECLS

KilnPool *kiln_engine_get_pool (KilnEngine *self);

G_END_DECLS
