#pragma once

#include <gio/gio.h>

#include "engine/devices/kiln-device.h"

G_BEGIN_DECLS

/* A driver that gave no device. */
typedef struct
{
  char *name;   /* the stem of its .icd file, and "@HOST" */
  char *reason; /* a translated sentence */
  char *host;   /* NULL if it is here */
} KilnDriverProblem;

/* A host whose drivers could not be asked. */
typedef struct
{
  char *host;
  char *reason; /* translated sentences */
} KilnHostProblem;

/* A GListModel of KilnDevice. Devices come in as their drivers answer, and keep a stable order. */
#define KILN_TYPE_DEVICE_LIST (kiln_device_list_get_type ())
G_DECLARE_FINAL_TYPE (KilnDeviceList, kiln_device_list, KILN, DEVICE_LIST, GObject)

GPtrArray *kiln_device_list_get_problems (KilnDeviceList *self);
GPtrArray *kiln_device_list_get_host_problems (KilnDeviceList *self);

/* The reason why @host could not be asked, or NULL. */
const char *kiln_device_list_find_host_problem (KilnDeviceList *self, const char *host);

/* The devices that @pattern names: an ID, part of a platform's or device's name, "all", a host, or
 * one of these with "@HOST". If there are none, it fails with KILN_ERROR_NO_DEVICE and says what
 * there is. */
GPtrArray *kiln_device_list_match (KilnDeviceList *self, const char *pattern, GError **error);

/* A hardware GPU, else PoCL, else the first; NULL if this machine has no device. */
KilnDevice *kiln_device_list_get_default (KilnDeviceList *self);

/* A pattern that names no device here. */
typedef struct
{
  char *pattern;
  char *reason; /* a translated sentence */
} KilnAbsence;

/* The devices to build on, each once, and those that were asked for in vain. */
typedef struct
{
  GPtrArray *devices; /* KilnDevice */
  GPtrArray *missing; /* KilnAbsence: builds that cannot happen. The default's pattern is NULL. */
  GPtrArray *skipped; /* KilnAbsence: preferences that were passed over */
} KilnDeviceChoice;

/* What the user has @requested, else what there is of the project's @preferred devices, else the
 * default. Either list of patterns may be NULL. A host that they may have meant and that has failed
 * is absent under its own name. */
KilnDeviceChoice *kiln_device_list_choose (KilnDeviceList *self,
                                           const char *const *requested,
                                           const char *const *preferred);
void kiln_device_choice_free (KilnDeviceChoice *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnDeviceChoice, kiln_device_choice_free)

G_END_DECLS
