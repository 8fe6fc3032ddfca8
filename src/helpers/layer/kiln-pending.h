#pragma once

#include "helpers/layer/kiln-snapshot.h"

/* A launch is pending until the journal has its end. The layer has no thread of its own, and some
 * drivers call back late or under their locks, so it looks at the pending launches whenever the
 * application may have waited for one. These hooks do that. */
void kiln_pending_install (cl_icd_dispatch *hooks);

/* Takes @event and @snapshot. A refused launch has no event, and some launches have no snapshot. */
void kiln_pending_add (uint64_t launch, cl_event event, KilnSnapshot *snapshot);

bool kiln_pending_is_empty (void);

/* Writes the end of the launches that have ended. */
void kiln_pending_collect (void);

/* Does so only up to the first that has not. */
void kiln_pending_collect_oldest (void);
