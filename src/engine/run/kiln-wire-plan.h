#pragma once

#include "core/run/kiln-plan.h"
#include "engine/run/kiln-runner.h"

G_BEGIN_DECLS

/* Returns what @device allows. It reads how much memory this machine has left. */
KilnLimits kiln_device_get_limits (KilnDevice *device);

/* Returns whether the device's buffers lie in the memory of its machine. */
gboolean kiln_device_shares_memory (KilnDevice *device);

/* Returns the plan as a floating KILN_WIRE_PLAN. @uses are those of kiln_plan_list_uses(), and
 * @programs has the number of each step's program. */
GVariant *kiln_plan_to_wire (const KilnPlan *plan,
                             const guint8 *uses,
                             const guint *programs,
                             const KilnRunTarget *target);

/* Returns @count beats from the position @first on, as a floating "au". */
GVariant *kiln_plan_beats_to_wire (const KilnPlan *plan, guint64 first, guint64 count);

/* Returns ample seconds for filling or looking through all the plan's memories. */
double kiln_plan_estimate_transfer (const KilnPlan *plan);

/* Adds a KILN_WIRE_TIME to the @seconds of each step, unless it has another number of steps. */
gboolean kiln_wire_time_add (GVariant *time, double *seconds, guint n_steps, gboolean *by_clock);

G_END_DECLS
