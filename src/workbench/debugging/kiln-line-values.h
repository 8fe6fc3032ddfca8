#pragma once

#include "core/trace/kiln-trace-value.h"

G_BEGIN_DECLS

/* These functions give the values that stand beside the lines of the function on show. A @frame is
 * the present @step or one of its callers. */

/* Returns the KilnTraceSteps at which that call has run each of its other lines last. Of a long
 * call it has only the recent lines, and those that gave the variables their values. */
GPtrArray *kiln_line_values_list_past (const KilnTrace *trace,
                                       const KilnTraceStep *frame,
                                       const KilnTraceStep *step);

/* Returns what @step writes, as "sum = 3, out[4] = 1", or NULL if it writes nothing. */
char *kiln_line_values_dup_written (const KilnTrace *trace, const KilnTraceStep *step);

/* Returns what the line of @frame names, as "sum = 2, in[11] = 1, k = 3", or NULL. */
char *kiln_line_values_dup_read (const KilnTrace *trace,
                                 const KilnTraceStep *frame,
                                 const KilnTraceStep *step);

/* Returns the name at that @offset of a line's @text, with what leads to it and its indices, as
 * "p->v[i]". Returns NULL if no name is there. */
char *kiln_line_values_dup_expression_at (const char *text, gsize offset);

G_END_DECLS
