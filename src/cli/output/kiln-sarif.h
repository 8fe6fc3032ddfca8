#pragma once

#include "cli/output/kiln-program-summary.h"

G_BEGIN_DECLS

/* A KilnSarif gathers the diagnostics of builds as one run of a SARIF 2.1.0 log. A problem that
 * several devices or profiles have is one result. */
typedef struct _KilnSarif KilnSarif;

KilnSarif *kiln_sarif_new (void);
void kiln_sarif_free (KilnSarif *self);

void kiln_sarif_add (KilnSarif *self, const KilnOutcome *outcome);

/* The exit @status and the set of @complaints tell how the command went. */
void kiln_sarif_print (KilnSarif *self,
                       KilnProgramSummary *summary,
                       KilnExit status,
                       GHashTable *complaints);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnSarif, kiln_sarif_free)

G_END_DECLS
