#pragma once

#include <gtk/gtk.h>

#include "workbench/runs/kiln-launcher.h"

G_BEGIN_DECLS

/* A KilnRunOffers has the buttons that mend the set-up after a run: they apply the form's remedy,
 * loosen the tolerance, or create a missing expected file. */
#define KILN_TYPE_RUN_OFFERS (kiln_run_offers_get_type ())
G_DECLARE_FINAL_TYPE (KilnRunOffers, kiln_run_offers, KILN, RUN_OFFERS, GtkBox)

/* @heir gets the focus from a button that has been pressed. It must outlast the offers. */
void kiln_run_offers_bind (KilnRunOffers *self, KilnLauncher *launcher, GtkWidget *heir);

G_END_DECLS
