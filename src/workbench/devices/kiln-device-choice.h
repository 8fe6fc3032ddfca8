#pragma once

#include "engine/devices/kiln-device-list.h"

G_BEGIN_DECLS

/* A KilnAbsence is a pattern that names no device here. */
typedef struct
{
  char *pattern;
  char *reason; /* @reason is a translated sentence. */
} KilnAbsence;

/* A KilnDeviceChoice holds the devices to build on, each once, and those that were asked for in
 * vain. */
typedef struct
{
  GPtrArray *devices; /* @devices holds KilnDevices. */
  GPtrArray *missing; /* These KilnAbsences cannot be built on. The default has no pattern. */
  GPtrArray *skipped; /* These KilnAbsences are preferences that were passed over. */
} KilnDeviceChoice;

/* Returns what the user has @requested, else what there is of the project's @preferred devices,
 * else the default. Either list of patterns may be NULL. A host that they may have meant and that
 * has failed is absent under its own name. */
KilnDeviceChoice *kiln_device_list_choose (KilnDeviceList *self,
                                           const char *const *requested,
                                           const char *const *preferred);
void kiln_device_choice_free (KilnDeviceChoice *self);

/* Leaves out the devices that only build, and returns a sentence on each. If no other device is
 * left, they count as missing. */
GStrv kiln_device_choice_keep_runners (KilnDeviceChoice *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnDeviceChoice, kiln_device_choice_free)

G_END_DECLS
