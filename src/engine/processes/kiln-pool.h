#pragma once

#include "engine/pool/kiln-pool.h"
