#pragma once

#include <gio/gio.h>

#include "engine/build/kiln-build.h"

G_BEGIN_DECLS

/* Returns whether a hint is about something that the device lacks, so that others are worth
 * finding. */
gboolean kiln_build_lacks_feature (const KilnBuild *self);

/* Returns the KilnHints as they are to be shown: each one about a feature tells whether this device
 * has it, and if not, which of the @devices do. */
GPtrArray *kiln_build_dup_hints (const KilnBuild *self, GListModel *devices);

G_END_DECLS
