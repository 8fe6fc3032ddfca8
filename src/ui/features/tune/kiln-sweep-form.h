#pragma once

#include <adwaita.h>

#include "workbench/tuning/kiln-tuning.h"

G_BEGIN_DECLS

/* A KilnSweepForm edits the sweep of the chosen set-up, and chooses the device.
 *
 * :ready (gboolean) while the set-up has values to try, and holds all that is typed here */
#define KILN_TYPE_SWEEP_FORM (kiln_sweep_form_get_type ())
G_DECLARE_FINAL_TYPE (KilnSweepForm, kiln_sweep_form, KILN, SWEEP_FORM, AdwBin)

void kiln_sweep_form_bind (KilnSweepForm *self, KilnTuning *tuning);
gboolean kiln_sweep_form_is_ready (KilnSweepForm *self);

G_END_DECLS
