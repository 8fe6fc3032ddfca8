#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* A host is a place with its own drivers and its own copy of Kiln. It goes by the name that ssh
 * knows it under, or by KILN_HOST_OUTSIDE. NULL is the place where this program runs. */

/* This names the system around a Flatpak sandbox. No SSH host can have this name. */
#define KILN_HOST_OUTSIDE ".host"

#define KILN_DEFAULT_CONNECT_TIMEOUT 10.0

/* Accepts only [USER@]HOST and ssh://[USER@]HOST[:PORT], in characters that mean nothing to a
 * shell. */
gboolean kiln_host_check_name (const char *name, GError **error);
gboolean kiln_host_check_names (const char *const *names, GError **error);

/* Returns whether @host is another machine. */
gboolean kiln_host_is_remote (const char *host);

const char *kiln_host_get_title (const char *host);

/* Returns what a device @pattern asks of the devices on @host, such as "pocl:0" for "pocl:0@HOST".
 * Returns NULL if the pattern cannot mean any of them. */
char *kiln_host_narrow_pattern (const char *host, const char *pattern);
gboolean kiln_host_may_match (const char *host, const char *pattern);

/* Returns the command that runs “clkiln worker” on @host, for the driver with that @stem or else to
 * list the drivers. It also prepares @launcher. It fails if the sandbox forbids this. */
GStrv kiln_host_prepare_command (const char *host,
                                 const char *stem,
                                 double timeout,
                                 GSubprocessLauncher *launcher,
                                 GError **error);

G_END_DECLS
