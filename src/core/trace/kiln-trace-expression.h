#pragma once

#include "core/trace/kiln-trace-value.h"

G_BEGIN_DECLS

/* Evaluates an expression of C in @frame, which is a step or one of its callers, at @time. It may
 * name variables, macros that are plain numbers, the work-item functions, isnan(), isinf() and
 * fabs(). A variable of the program that is not alive there has a value that is not known. */
gboolean kiln_trace_evaluate (const KilnTrace *self,
                              const KilnTraceStep *frame,
                              guint time,
                              const char *text,
                              KilnTraceValue *value,
                              GError **error);

/* Stores whether @condition @holds at @step. One that is not known does not hold. */
gboolean kiln_trace_test (const KilnTrace *self,
                          const KilnTraceStep *step,
                          const char *condition,
                          gboolean *holds,
                          GError **error);

G_END_DECLS
