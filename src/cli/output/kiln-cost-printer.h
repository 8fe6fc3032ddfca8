#pragma once

#include <json-glib/json-glib.h>
#include <stdio.h>

#include "core/cost/kiln-rates.h"

G_BEGIN_DECLS

/* These tell of the first group of each of the KilnStepCosts in @steps. Text has a picture for each
 * spot that is not ideal, or for all if it is @verbose. */
void kiln_costs_print (const GPtrArray *steps, gboolean verbose);
void kiln_costs_add_to_json (const GPtrArray *steps_or_null, JsonBuilder *json);

void kiln_rates_print (FILE *stream, const KilnRates *rates, gboolean names_kernels);
void kiln_rates_add_to_json (const KilnRates *rates, JsonBuilder *json);

G_END_DECLS
