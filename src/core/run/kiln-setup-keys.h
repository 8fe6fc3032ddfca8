#pragma once

#include "core/run/kiln-setup.h"

G_BEGIN_DECLS

/* In these functions, @group is "Run NAME", and stands for its groups "Step NAME N" as well. */

/* The facts of a capture's builds and launches have keys that start with this. */
#define KILN_RECORDED_PREFIX "Recorded."

/* Finds the groups of all steps, so that reading a set-up need not look at every group. */
GHashTable *kiln_setup_index_steps (GKeyFile *keys);

/* Reads a set-up from a project file. The result has no name or folder yet. */
KilnSetup *
kiln_setup_read_keys (GKeyFile *keys, GHashTable *step_index, const char *group, GError **error);

/* Stores the set-up in @group. Keys that Kiln does not know stay, as do the comments of those that
 * remain. If the file cannot hold the set-up, nothing changes. */
gboolean
kiln_setup_write_keys (const KilnSetup *self, GKeyFile *keys, const char *group, GError **error);

void kiln_setup_remove_keys (GKeyFile *keys, const char *group);

/* Returns whether the set-up uses anything that version 1 of the project format lacks. */
gboolean kiln_setup_needs_version_2 (const KilnSetup *self);

G_END_DECLS
