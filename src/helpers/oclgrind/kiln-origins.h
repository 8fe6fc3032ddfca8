#pragma once

#include "helpers/oclgrind/kiln-report-text.h"
#include "helpers/oclgrind/kiln-shadow.h"

G_BEGIN_DECLS

/* A KilnOrigins holds the origins of undefined values in one work-group, and the reports on those
 * that came to matter. */
typedef struct _KilnOrigins KilnOrigins;

KilnOrigins *kiln_origins_new (KilnReportFunc report, gconstpointer user_data);
void kiln_origins_free (KilnOrigins *self);

/* Returns the taint for a read in @step of the @size bytes at @offset of @variable. */
KilnTaint kiln_origins_add (KilnOrigins *self,
                            const KilnStep *step,
                            const KilnVariable *variable,
                            gsize offset,
                            gsize size);

/* Returns the taint for the result of @step. @details has whole lines for the report. */
KilnTaint kiln_origins_add_breach (KilnOrigins *self,
                                   const KilnStep *step,
                                   KilnBreach breach,
                                   const char *details);

/* Reports a breach at once, whatever becomes of its result, unless its place has been reported. */
void kiln_origins_report_breach (KilnOrigins *self, KilnTaint breach);

/* Reports that @step uses a value with @taint, unless that is NULL or its place has been reported.
 */
void
kiln_origins_report (KilnOrigins *self, KilnTaint taint, const KilnStep *step, KilnValueUse use);

G_END_DECLS
