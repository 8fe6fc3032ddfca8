#pragma once

#include "cli/output/kiln-json.h"
#include "cli/output/kiln-run-outcome.h"

G_BEGIN_DECLS

/* Adds an element for each device to the open array of runs. */
void kiln_run_json_add (JsonBuilder *json, const KilnRunCase *ran);

/* Adds the member "buffers". */
void kiln_run_json_add_buffers (JsonBuilder *json, const KilnRun *run);

G_END_DECLS
