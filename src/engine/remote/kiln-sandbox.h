#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  KILN_SANDBOX_NONE,
  KILN_SANDBOX_CLOSED,
  KILN_SANDBOX_OPEN, /* the user lets Kiln start programs outside it */
} KilnSandbox;

/* What /.flatpak-info says, or the file that KILN_FLATPAK_INFO names in its place. */
KilnSandbox kiln_sandbox_detect (void);

#define KILN_SANDBOX_OPENING_COMMAND                                                               \
  "flatpak override --user --talk-name=org.freedesktop.Flatpak " KILN_APP_ID

G_END_DECLS
