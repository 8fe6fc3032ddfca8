#pragma once

#include "engine/kiln-engine.h"

G_BEGIN_DECLS

/* A KilnDeviceSelection holds the devices to build on: patterns, spelt as for --device, matched
 * against what the engine finds.
 *
 * :devices, :runners and :searching are notified only when they have changed.
 * ::changed after those, and when the patterns or the search for hosts or compilers have moved on
 * ::edited when the user has ticked or unticked a device */
#define KILN_TYPE_DEVICE_SELECTION (kiln_device_selection_get_type ())
G_DECLARE_FINAL_TYPE (KilnDeviceSelection, kiln_device_selection, KILN, DEVICE_SELECTION, GObject)

KilnDeviceSelection *kiln_device_selection_new (KilnEngine *engine);

/* Looks for devices here and on each host. Only the search here counts as searching, so nothing
 * waits for a host. */
void kiln_device_selection_search (KilnDeviceSelection *self);
gboolean kiln_device_selection_is_searching (KilnDeviceSelection *self);

/* Looks for the offline devices, unless that has been done. A pattern that names one does too. */
void kiln_device_selection_search_offline (KilnDeviceSelection *self);
gboolean kiln_device_selection_is_searching_offline (KilnDeviceSelection *self);

/* The first sets the SSH hosts of the settings, and the second those of the command line, which
 * stay. A new host is searched at once. */
void kiln_device_selection_set_hosts (KilnDeviceSelection *self, const char *const *names);
void kiln_device_selection_pin_hosts (KilnDeviceSelection *self, const char *const *names);
const char *const *kiln_device_selection_get_hosts (KilnDeviceSelection *self);
void kiln_device_selection_search_host (KilnDeviceSelection *self, const char *host);
gboolean kiln_device_selection_is_connecting (KilnDeviceSelection *self, const char *host);

KilnDeviceList *kiln_device_selection_get_available (KilnDeviceSelection *self);

/* Returns TRUE once a search has ended without finding a device. */
gboolean kiln_device_selection_has_none_available (KilnDeviceSelection *self);

/* With no pattern, or none that matches, the default device is chosen. */
const char *const *kiln_device_selection_get_patterns (KilnDeviceSelection *self);
void kiln_device_selection_set_patterns (KilnDeviceSelection *self, const char *const *patterns);

/* Does the same for the patterns of --device, if there are any. The default device does not stand
 * in for them. */
void kiln_device_selection_request (KilnDeviceSelection *self, const char *const *patterns);

/* Returns the chosen KilnDevices, in the engine's order. */
GPtrArray *kiln_device_selection_get_devices (KilnDeviceSelection *self);

/* Returns those of them that run kernels. */
GPtrArray *kiln_device_selection_get_runners (KilnDeviceSelection *self);

/* Returns a sentence for when there is none of those. */
char *kiln_device_selection_explain_no_runner (KilnDeviceSelection *self);

gboolean kiln_device_selection_has (KilnDeviceSelection *self, KilnDevice *device);
void
kiln_device_selection_set_chosen (KilnDeviceSelection *self, KilnDevice *device, gboolean chosen);

/* Returns the patterns that name no device, nor can once a host has answered. */
GStrv kiln_device_selection_dup_absent (KilnDeviceSelection *self);

/* Returns the language versions that any chosen device reports, sorted. */
GStrv kiln_device_selection_dup_standards (KilnDeviceSelection *self);

G_END_DECLS
