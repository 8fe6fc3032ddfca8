#pragma once

#include "engine/devices/kiln-device.h"
#include "engine/devices/kiln-driver.h"

G_BEGIN_DECLS

/* @properties is the "a{sv}" that a worker sent for the device at @index. */
KilnDevice *kiln_device_new (KilnDriver *driver, guint index, GVariant *properties);

/* Returns the ID without a host. */
char *kiln_device_dup_local_id (KilnDevice *self);

/* Adds the ID to the label, before the device is handed out. */
void kiln_device_lengthen_label (KilnDevice *self);

/* Returns the label as it is for a device on this machine, when no other device shares it. */
const char *kiln_device_get_family (KilnDevice *self);

/* Returns whether the device's kernels run on the processor, inside the process that launches
 * them. */
gboolean kiln_device_runs_in_process (KilnDevice *self);

KilnDriver *kiln_device_get_driver (KilnDevice *self);
guint kiln_device_get_index (KilnDevice *self);
GVariant *kiln_device_get_properties (KilnDevice *self);

G_END_DECLS
