#pragma once

#include <adwaita.h>

#include "ui/base/kiln-settings.h"
#include "workbench/devices/kiln-device-selection.h"

G_BEGIN_DECLS

/* A KilnHostRow shows a host of the settings, with its devices or the reason why there are none. */
#define KILN_TYPE_HOST_ROW (kiln_host_row_get_type ())
G_DECLARE_FINAL_TYPE (KilnHostRow, kiln_host_row, KILN, HOST_ROW, AdwActionRow)

GtkWidget *
kiln_host_row_new (const char *host, KilnSettings *settings, KilnDeviceSelection *devices);

G_END_DECLS
