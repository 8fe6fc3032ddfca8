#pragma once

#include "cli/base/kiln-input.h"
#include "cli/output/kiln-json.h"
#include "cli/output/kiln-run-outcome.h"

G_BEGIN_DECLS

/* Each adds an element to the open array of runs. */
void kiln_run_json_add (JsonBuilder *json,
                        const KilnRunOutcome *outcome,
                        const KilnInput *input,
                        const KilnSetup *asked);
void kiln_run_json_add_absent (JsonBuilder *json,
                               const char *pattern,
                               const char *reason,
                               const KilnInput *input,
                               const KilnSetup *asked);

G_END_DECLS
