#pragma once

#include "core/run/kiln-plan.h"
#include "engine/run/kiln-run.h"

G_BEGIN_DECLS

/* These put into @run what the worker's answers mean. The first two return FALSE if the kernel has
 * touched the margins of a buffer. */

/* @state is the KILN_WIRE_PROGRESS of a first launch that has ended. */
gboolean kiln_run_read_results (KilnRun *run, const KilnPlan *plan, GVariant *state);

/* @repetition is a KILN_WIRE_REPETITION. */
gboolean kiln_run_read_strays (KilnRun *run, const KilnPlan *plan, GVariant *repetition);

/* Compares the buffers with what is expected of them. */
void kiln_run_judge (KilnRun *run, const KilnPlan *plan);

G_END_DECLS
