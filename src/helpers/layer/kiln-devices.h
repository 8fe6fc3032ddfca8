#pragma once

#include "helpers/layer/kiln-layer.h"

/* These hooks count the contexts, which shows whether the application chose a device. */
void kiln_devices_install (cl_icd_dispatch *hooks);

/* Returns a device's number in the journal, where it is described the first time. */
uint64_t kiln_device_get_number (cl_device_id device);
