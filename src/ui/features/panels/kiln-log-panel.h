#pragma once

#include <adwaita.h>

#include "workbench/builds/kiln-scheduler.h"

G_BEGIN_DECLS

/* A KilnLogPanel shows the raw log of one device, and what its driver printed. */
#define KILN_TYPE_LOG_PANEL (kiln_log_panel_get_type ())
G_DECLARE_FINAL_TYPE (KilnLogPanel, kiln_log_panel, KILN, LOG_PANEL, AdwBin)

void kiln_log_panel_bind (KilnLogPanel *self, KilnScheduler *scheduler);
void kiln_log_panel_select (KilnLogPanel *self, const char *device_id);

G_END_DECLS
