#pragma once

#include <gio/gio.h>

#include "engine/devices/kiln-device.h"

G_BEGIN_DECLS

/* A KilnDriverProblem describes a driver that gave no device. */
typedef struct
{
  char *name;   /* @name is the stem of its .icd file, and "@HOST". */
  char *reason; /* @reason is a translated sentence. */
  char *host;   /* @host is NULL for this machine. */
} KilnDriverProblem;

/* A KilnHostProblem describes a host whose drivers could not be asked. */
typedef struct
{
  char *host;
  char *reason; /* @reason holds translated sentences. */
} KilnHostProblem;

/* A KilnDeviceList is a GListModel of KilnDevice. Devices come in as their drivers answer, and keep
 * a stable order. */
#define KILN_TYPE_DEVICE_LIST (kiln_device_list_get_type ())
G_DECLARE_FINAL_TYPE (KilnDeviceList, kiln_device_list, KILN, DEVICE_LIST, GObject)

GPtrArray *kiln_device_list_get_problems (KilnDeviceList *self);
GPtrArray *kiln_device_list_get_host_problems (KilnDeviceList *self);

/* Returns the offline devices that have been asked for, with their problems. They are many, so they
 * have a list of their own, and are no items of this one. */
KilnDeviceList *kiln_device_list_get_offline (KilnDeviceList *self);

/* Returns the reason why @host could not be asked, or NULL. */
const char *kiln_device_list_find_host_problem (KilnDeviceList *self, const char *host);

/* Returns the devices that @pattern names. A pattern is an ID, part of a platform's or device's
 * name, "all", a host, or one of these with "@HOST". If there are none, it fails with
 * KILN_ERROR_NO_DEVICE and says what there is. */
GPtrArray *kiln_device_list_match (KilnDeviceList *self, const char *pattern, GError **error);

/* Returns a hardware GPU, or else PoCL, or else the first device. Returns NULL if this machine has
 * no device. */
KilnDevice *kiln_device_list_get_default (KilnDeviceList *self);

G_END_DECLS
