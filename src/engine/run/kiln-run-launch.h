#pragma once

#include "core/run/kiln-plan.h"
#include "engine/run/kiln-run-program.h"

G_BEGIN_DECLS

/* Launches @plan once, and puts into @run what it printed, what Oclgrind found, and any failure. It
 * blocks, and calls @progress in this thread. Returns the KILN_WIRE_PROGRESS of a launch that has
 * ended, or NULL. */
GVariant *kiln_run_launch_first (KilnRunProgram *program,
                                 const KilnPlan *plan,
                                 KilnRun *run,
                                 KilnRunProgressFunc progress,
                                 gpointer user_data);

/* Launches the plan again, with other margins and to set the timing of @run, going by how long the
 * @first launch took. The worker then lets go of the buffers. Returns a KILN_WIRE_REPETITION, or
 * NULL. */
GVariant *kiln_run_launch_again (KilnRunProgram *program,
                                 const KilnPlan *plan,
                                 GVariant *first,
                                 KilnRun *run);

G_END_DECLS
