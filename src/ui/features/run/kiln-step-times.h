#pragma once

#include <adwaita.h>

#include "workbench/runs/sequences/kiln-playback.h"

G_BEGIN_DECLS

/* A KilnStepTimes lists the steps of a sequence with their times. Choosing one shows the buffers
 * after it. */
#define KILN_TYPE_STEP_TIMES (kiln_step_times_get_type ())
G_DECLARE_FINAL_TYPE (KilnStepTimes, kiln_step_times, KILN, STEP_TIMES, AdwBin)

void kiln_step_times_bind (KilnStepTimes *self, KilnPlayback *playback);

G_END_DECLS
