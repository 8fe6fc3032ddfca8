#pragma once

#include <adwaita.h>

#include "workbench/runs/sequences/kiln-playback.h"

G_BEGIN_DECLS

/* A KilnRunSummary shows the verdict, each device's time, what went wrong on the selected one, its
 * steps, and the progress. */
#define KILN_TYPE_RUN_SUMMARY (kiln_run_summary_get_type ())
G_DECLARE_FINAL_TYPE (KilnRunSummary, kiln_run_summary, KILN, RUN_SUMMARY, AdwBin)

void kiln_run_summary_bind (KilnRunSummary *self, KilnLauncher *launcher, KilnPlayback *playback);

G_END_DECLS
