#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A KilnSettings holds the user's preferences. Each key of the GSettings schema in data/ is a
 * property, which is stored soon after it is set and follows changes that other processes make. */
#define KILN_TYPE_SETTINGS (kiln_settings_get_type ())
G_DECLARE_FINAL_TYPE (KilnSettings, kiln_settings, KILN, SETTINGS, GObject)

/* Reads the preferences at once, so call it before the main loop runs. */
KilnSettings *kiln_settings_new (const char *config_folder);

/* Returns the preferences in the user's configuration folder. The application reads them as it
 * starts. */
KilnSettings *kiln_settings_get_default (void);

/* Waits until the changes so far are stored. */
void kiln_settings_flush (KilnSettings *self);

gboolean kiln_settings_get_build_while_typing (KilnSettings *self);
gboolean kiln_settings_get_restore_session (KilnSettings *self);
int kiln_settings_get_time_limit (KilnSettings *self);
void kiln_settings_step_zoom (KilnSettings *self, int steps);

/* Returns each host once, and leaves out what is no host name. */
GStrv kiln_settings_dup_hosts (KilnSettings *self);
gboolean kiln_settings_add_host (KilnSettings *self, const char *name, GError **error);
void kiln_settings_remove_host (KilnSettings *self, const char *name);

G_END_DECLS
