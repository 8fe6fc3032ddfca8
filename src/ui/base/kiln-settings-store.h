#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

GSettingsSchema *kiln_settings_store_get_schema (void);

/* Opens the preferences in @config_folder. */
GSettings *kiln_settings_store_open (const char *config_folder);

G_END_DECLS
