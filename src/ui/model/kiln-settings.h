#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The user's preferences, in a versioned key file. Each is a property, and is stored when it is
 * set. Keys that this release does not know are kept, and a file of a newer version is left alone.
 *
 * :build-while-typing, :time-limit in seconds
 * :style, which is "system", "light" or "dark", and :scheme, the ID of a style scheme
 * :use-custom-font, :font as Pango names it, :zoom in percent
 * :tab-width, :insert-spaces, :auto-indent
 * :hosts, the names of SSH hosts with spaces between */
#define KILN_TYPE_SETTINGS (kiln_settings_get_type ())
G_DECLARE_FINAL_TYPE (KilnSettings, kiln_settings, KILN, SETTINGS, GObject)

/* Reads the file at once, so call it before the main loop runs. */
KilnSettings *kiln_settings_new (const char *path);

/* Those in the user's configuration folder. The application reads them as it starts. */
KilnSettings *kiln_settings_get_default (void);

gboolean kiln_settings_get_build_while_typing (KilnSettings *self);
int kiln_settings_get_time_limit (KilnSettings *self);
void kiln_settings_step_zoom (KilnSettings *self, int steps);

/* Each once, and without what is no host name. */
GStrv kiln_settings_dup_hosts (KilnSettings *self);
gboolean kiln_settings_add_host (KilnSettings *self, const char *name, GError **error);
void kiln_settings_remove_host (KilnSettings *self, const char *name);

gboolean kiln_settings_is_storing (KilnSettings *self);

G_END_DECLS
