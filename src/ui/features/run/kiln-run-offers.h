#pragma once

#include <gtk/gtk.h>

#include "workbench/runs/kiln-launcher.h"

G_BEGIN_DECLS

/* A KilnRunOffers has the buttons that mend the set-up after a run: they apply the form's remedy,
 * loosen the tolerance, or create a missing expected file. */
#define KILN_TYPE_RUN_OFFERS (kiln_run_offers_get_type ())
G_DECLARE_FINAL_TYPE (KilnRunOffers, kiln_run_offers, KILN, RUN_OFFERS, GtkBox)

void kiln_run_offers_bind (KilnRunOffers *self, KilnLauncher *launcher);

G_END_DECLS
