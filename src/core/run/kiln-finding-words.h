#pragma once

#include "core/run/kiln-findings.h"

G_BEGIN_DECLS

/* These functions return translated sentences for a report whose places are settled. */

char *kiln_finding_describe (const KilnOclgrindReport *report, const KilnScene *scene);

/* Returns a sentence such as "work-item 192 writes out[4], but out has 4 elements". */
char *kiln_finding_describe_stray (const KilnOclgrindReport *report, const KilnScene *scene);

/* Returns a note for the access at @index of a race or of barriers that differ. */
char *
kiln_finding_describe_other (const KilnOclgrindReport *report, guint index, const KilnScene *scene);

G_END_DECLS
