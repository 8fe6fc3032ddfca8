#pragma once

#include "engine/devices/kiln-device-list.h"
#include "engine/devices/kiln-driver.h"

G_BEGIN_DECLS

KilnDeviceList *kiln_device_list_new (void);

/* Returns whether the list holds exactly these @devices of @driver. @devices is an "aa{sv}" from
 * the driver's worker. */
gboolean kiln_device_list_knows (KilnDeviceList *self, KilnDriver *driver, GVariant *devices);

/* These replace what is known of @driver. */
void kiln_device_list_set_devices (KilnDeviceList *self, KilnDriver *driver, GVariant *devices);
void kiln_device_list_set_problem (KilnDeviceList *self, KilnDriver *driver, const char *reason);

/* Forgets the problem of @host, and each of its drivers that is not among the KilnDrivers in
 * @installed, which may be NULL. */
void kiln_device_list_retain (KilnDeviceList *self, const char *host, GPtrArray *installed);

/* Replaces all that is known of @host. */
void kiln_device_list_set_host_problem (KilnDeviceList *self, const char *host, const char *reason);

G_END_DECLS
