#pragma once

#include "core/run/kiln-oclgrind-report.h"

G_BEGIN_DECLS

/* Returns the translated sentence for a report on a breach. @item is the work-item's ID. */
char *kiln_breach_describe (const KilnOclgrindReport *report, const char *item);

/* Adds the KilnHint for the kind of bug that @report tells of, if there is one. */
void kiln_finding_add_hint (const KilnOclgrindReport *report, GPtrArray *hints);

G_END_DECLS
