#pragma once

#include "cli/output/kiln-trace-report.h"
#include "core/options/kiln-cli-arguments.h"

G_BEGIN_DECLS

/* These functions turn the flags of "trace" into a request, and then into the steps to tell. */

/* Fills in all but a sighting. @request borrows its cell. */
gboolean
kiln_trace_request_read (KilnTraceRequest *request, const KilnCliTrace *flags, GError **error);

/* Returns what is wrong with those flags, or NULL. */
char *kiln_trace_describe_misuse (const KilnCliArguments *arguments);

/* Fills in the rest of a @report that has its tracing and an empty list of steps. It adds to @notes
 * what the user should know of breakpoints that were never hit. */
gboolean kiln_trace_report_choose (KilnTraceReport *report,
                                   const KilnCliArguments *arguments,
                                   GPtrArray *notes,
                                   GError **error);

G_END_DECLS
