#pragma once

#include <adwaita.h>

#include "workbench/builds/kiln-scheduler.h"

G_BEGIN_DECLS

/* A KilnKernelsPanel is a table of each kernel on each chosen device. */
#define KILN_TYPE_KERNELS_PANEL (kiln_kernels_panel_get_type ())
G_DECLARE_FINAL_TYPE (KilnKernelsPanel, kiln_kernels_panel, KILN, KERNELS_PANEL, AdwBin)

void kiln_kernels_panel_bind (KilnKernelsPanel *self, KilnScheduler *scheduler);

G_END_DECLS
