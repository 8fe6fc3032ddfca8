#pragma once

#include <adwaita.h>

#include "workbench/devices/kiln-device-selection.h"

G_BEGIN_DECLS

/* A KilnInspector is a window with the properties of one device, or of two side by side. */
#define KILN_TYPE_INSPECTOR (kiln_inspector_get_type ())
G_DECLARE_FINAL_TYPE (KilnInspector, kiln_inspector, KILN, INSPECTOR, AdwWindow)

/* It starts with the first two of the chosen devices. */
GtkWindow *kiln_inspector_new (GtkWindow *parent, KilnDeviceSelection *devices);

G_END_DECLS
