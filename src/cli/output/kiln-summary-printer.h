#pragma once

#include "cli/output/kiln-outcome.h"

G_BEGIN_DECLS

/* Prints a table of the KilnOutcomes of one project, with a row for each device and a column for
 * each profile. It prints nothing if there is only one profile, whose verdicts say the same. */
void kiln_summary_print (GPtrArray *outcomes);

G_END_DECLS
