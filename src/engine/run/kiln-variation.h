#pragma once

#include "engine/run/kiln-run.h"

G_BEGIN_DECLS

/* Returns a translated sentence on where two runs of one set-up on one device differ, or NULL if
 * they agree. Noise within the tolerance counts only if it could also explain a mismatch. */
char *kiln_run_describe_variation (const KilnRun *self, const KilnRun *again);

G_END_DECLS
