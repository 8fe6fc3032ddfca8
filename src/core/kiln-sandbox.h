#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  KILN_SANDBOX_NONE,
  KILN_SANDBOX_CLOSED,
  KILN_SANDBOX_OPEN, /* The user lets Kiln start programs outside the sandbox. */
} KilnSandbox;

/* Returns the kind of sandbox that /.flatpak-info describes, or the file that KILN_FLATPAK_INFO
 * names in its place. */
KilnSandbox kiln_sandbox_detect (void);

#define KILN_SANDBOX_OPENING_COMMAND                                                               \
  "flatpak override --user --talk-name=org.freedesktop.Flatpak " KILN_APP_ID

/* Returns whether there is no file at @path to be seen, though there may be one outside the
 * sandbox. */
gboolean kiln_sandbox_hides (const char *path);

/* If the sandbox hides @path, returns translated sentences that say so, and say what to do.
 * Otherwise returns NULL. */
char *kiln_sandbox_explain (const char *path);

/* Returns such sentences for a file or folder that Kiln has written, if it exists only inside the
 * sandbox. */
char *kiln_sandbox_explain_output (const char *path);

/* Returns whether Kiln may not be in the folder that it was started from. Flatpak starts a program
 * in the home folder when it hides the working one, and leaves no trace. */
gboolean kiln_sandbox_may_hide_working_folder (void);

/* Returns the path within @folder of a file that is hidden, or that came through the portal.
 * Otherwise returns NULL. */
char *kiln_sandbox_find_again (const char *path, const char *folder);

G_END_DECLS
