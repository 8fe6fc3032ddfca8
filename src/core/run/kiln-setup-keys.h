#pragma once

#include "core/run/kiln-setup.h"

G_BEGIN_DECLS

/* Reads a set-up from a @group of a project file. The result has no name or folder yet. */
KilnSetup *kiln_setup_read_keys (GKeyFile *keys, const char *group, GError **error);

/* Stores the set-up in @group. Keys that Kiln does not know stay, as do the comments of those that
 * remain. If the file cannot hold the set-up, nothing changes. */
gboolean
kiln_setup_write_keys (const KilnSetup *self, GKeyFile *keys, const char *group, GError **error);

G_END_DECLS
