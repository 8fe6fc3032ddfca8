#pragma once

#include "kiln-shadow.h"
#include "kiln-unwritten-wire.h"

G_BEGIN_DECLS

/* The reads of unwritten memory in one work-group, and the reports on those that came to matter. */
typedef struct _KilnOrigins KilnOrigins;

typedef void (*KilnReportFunc) (const char *report, gconstpointer user_data);

KilnOrigins *kiln_origins_new (KilnReportFunc report, gconstpointer user_data);
void kiln_origins_free (KilnOrigins *self);

/* Returns the mark for a read in @step of the @size bytes at @offset of @variable. */
KilnMark kiln_origins_add (KilnOrigins *self,
                           const KilnStep *step,
                           const KilnVariable *variable,
                           gsize offset,
                           gsize size);

/* Reports that @step uses a value with @mark, unless that is NULL or its place has been reported.
 */
void kiln_origins_report (KilnOrigins *self, KilnMark mark, const KilnStep *step, KilnUse use);

G_END_DECLS
