#pragma once

#include "protocol/kiln-message.h"

G_BEGIN_DECLS

/* Returns a digest of the variables that drivers read. */
char *kiln_environment_digest (void);

/* Turns the drivers' own caches off and sends their temporary files to @scratch, wherever the user
 * has not chosen otherwise. A worker that @is_for_runs leaves NVIDIA's cache on. */
void kiln_environment_prepare (const char *scratch, gboolean is_for_runs);

/* Has Oclgrind look for races in all work-groups, whatever the user has chosen. It reads this when
 * a context is created. */
void kiln_environment_watch_races (KilnRigour rigour);

/* Forgets the variables that no driver needs, since they may hold secrets. */
void kiln_environment_confine (const char *scratch);

G_END_DECLS
