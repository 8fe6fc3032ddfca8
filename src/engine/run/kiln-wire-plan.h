#pragma once

#include "core/run/kiln-plan.h"
#include "engine/devices/kiln-device.h"

G_BEGIN_DECLS

/* Returns what @device allows, and a message to its worker can hold. */
KilnLimits kiln_device_get_limits (KilnDevice *device);

/* Returns the plan as a floating KILN_WIRE_LAUNCH. */
GVariant *kiln_plan_to_wire (const KilnPlan *plan, KilnDevice *device);

G_END_DECLS
