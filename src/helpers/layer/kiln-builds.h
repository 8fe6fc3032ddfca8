#pragma once

#include "helpers/layer/kiln-layer.h"

/* These hooks record each build, compilation and link. */
void kiln_builds_install (cl_icd_dispatch *hooks);
