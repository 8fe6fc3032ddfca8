#pragma once

#include <adwaita.h>

#include "workbench/devices/kiln-device-selection.h"

G_BEGIN_DECLS

/* A KilnDeviceButton shows a tick for each device, and the reason for each driver or host that gave
 * none. */
#define KILN_TYPE_DEVICE_BUTTON (kiln_device_button_get_type ())
G_DECLARE_FINAL_TYPE (KilnDeviceButton, kiln_device_button, KILN, DEVICE_BUTTON, AdwBin)

void kiln_device_button_bind (KilnDeviceButton *self, KilnDeviceSelection *selection);
void kiln_device_button_popup (KilnDeviceButton *self);

G_END_DECLS
