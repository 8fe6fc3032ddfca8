#pragma once

#include "core/run/kiln-unwritten-wire.h"
#include "helpers/oclgrind/kiln-shadow.h"

G_BEGIN_DECLS

/* A KilnOrigins holds the reads of unwritten memory in one work-group, and the reports on those
 * that came to matter. */
typedef struct _KilnOrigins KilnOrigins;

typedef void (*KilnReportFunc) (const char *report, gconstpointer user_data);

KilnOrigins *kiln_origins_new (KilnReportFunc report, gconstpointer user_data);
void kiln_origins_free (KilnOrigins *self);

/* Returns the taint for a read in @step of the @size bytes at @offset of @variable. */
KilnTaint kiln_origins_add (KilnOrigins *self,
                            const KilnStep *step,
                            const KilnVariable *variable,
                            gsize offset,
                            gsize size);

/* Reports that @step uses a value with @taint, unless that is NULL or its place has been reported.
 */
void kiln_origins_report (KilnOrigins *self,
                          KilnTaint taint,
                          const KilnStep *step,
                          KilnUnwrittenUse use);

G_END_DECLS
