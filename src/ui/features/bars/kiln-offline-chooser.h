#pragma once

#include <adwaita.h>

#include "workbench/devices/kiln-device-selection.h"

G_BEGIN_DECLS

/* A KilnOfflineChooser lists the offline devices under their compilers, to be ticked. */
#define KILN_TYPE_OFFLINE_CHOOSER (kiln_offline_chooser_get_type ())
G_DECLARE_FINAL_TYPE (KilnOfflineChooser, kiln_offline_chooser, KILN, OFFLINE_CHOOSER, AdwBin)

/* Looks for those devices, and shows them in a dialog. */
void kiln_offline_chooser_show (GtkWidget *parent, KilnDeviceSelection *selection);

G_END_DECLS
