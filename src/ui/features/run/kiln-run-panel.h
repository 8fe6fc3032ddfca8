#pragma once

#include <adwaita.h>

#include "workbench/runs/kiln-launcher.h"

G_BEGIN_DECLS

/* A KilnRunPanel has the choice of a kernel, and the form that its signature makes. */
#define KILN_TYPE_RUN_PANEL (kiln_run_panel_get_type ())
G_DECLARE_FINAL_TYPE (KilnRunPanel, kiln_run_panel, KILN, RUN_PANEL, AdwBin)

GtkWidget *kiln_run_panel_new (KilnLauncher *launcher);

G_END_DECLS
