#pragma once

#include <adwaita.h>

#include "ui/base/kiln-settings.h"
#include "workbench/devices/kiln-device-selection.h"

G_BEGIN_DECLS

/* A KilnHostsGroup is the part of the preferences that lists, adds and removes SSH hosts. */
#define KILN_TYPE_HOSTS_GROUP (kiln_hosts_group_get_type ())
G_DECLARE_FINAL_TYPE (KilnHostsGroup, kiln_hosts_group, KILN, HOSTS_GROUP, AdwPreferencesGroup)

/* @devices tells how each host has answered. */
GtkWidget *kiln_hosts_group_new (KilnSettings *settings, KilnDeviceSelection *devices);

/* Brings the entry for a new host into view, and gives it the focus. */
void kiln_hosts_group_ask_for_name (KilnHostsGroup *self);

G_END_DECLS
