#pragma once

#include "helpers/layer/kiln-layer.h"

/* These hooks number every launch, and record those that the filters choose. */
void kiln_launches_install (cl_icd_dispatch *hooks);
