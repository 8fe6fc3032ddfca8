#pragma once

#include "core/trace/kiln-trace-value.h"

G_BEGIN_DECLS

typedef struct
{
  const char *name;
  KilnTraceValue value;
  guint line;           /* The variable is declared on this line, as a compiler counts. */
  gboolean is_shadowed; /* A variable in an inner scope has the same name. */
} KilnTraceBinding;

/* Returns a KilnTraceBinding for each variable that @frame can see, with the outermost scope first.
 * @frame is a step or one of its callers, and @time is that of the step. */
GArray *kiln_trace_list_variables (const KilnTrace *self, const KilnTraceStep *frame, guint time);

/* Finds the variable that @name means in @frame. The program's own variables count too, and so do
 * the kernel's buffers and local memory where no other variable has their name. */
gboolean kiln_trace_find_variable (const KilnTrace *self,
                                   const KilnTraceStep *frame,
                                   guint time,
                                   const char *name,
                                   KilnTraceValue *value);

/* A KilnTraceEffect is what a step leaves in one place, such as "sum" or "out[12]". */
typedef struct
{
  char *name;
  KilnTraceValue value;
  gboolean is_stray; /* The store was out of bounds, so there is no value. */
} KilnTraceEffect;

/* Returns the first few KilnTraceEffects of @step, without those of the functions that it calls. */
GArray *kiln_trace_list_effects (const KilnTrace *self, const KilnTraceStep *step);

G_END_DECLS
