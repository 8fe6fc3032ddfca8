#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A KilnReportCounter counts Oclgrind's reports as they come, since one bug can draw millions. Of
 * those that differ only in their numbers it keeps the first work-item's. */
typedef struct _KilnReportCounter KilnReportCounter;

KilnReportCounter *kiln_report_counter_new (void);
void kiln_report_counter_free (KilnReportCounter *self);

void kiln_report_counter_feed (KilnReportCounter *self, const char *bytes, gsize length);

/* Counts the last report, which no other follows. */
void kiln_report_counter_end (KilnReportCounter *self);

/* Returns the counted reports as a floating "a(tay)". */
GVariant *kiln_report_counter_to_variant (KilnReportCounter *self);

G_END_DECLS
