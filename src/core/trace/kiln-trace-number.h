#pragma once

#include "core/trace/kiln-trace-value.h"

G_BEGIN_DECLS

/* A KilnTraceNumber is an operand of an expression, after C's promotions. */
typedef struct
{
  KilnScalar type; /* This is int, uint, long, ulong, float or double. */
  KilnContent content;
  guint64 bits; /* An integer is extended to these. */
  double real;

  /* A literal such as 0.1 takes the precision of the other operand, so "x == 0.1" can hold. */
  gboolean is_literal;
} KilnTraceNumber;

KilnTraceNumber kiln_trace_number_new (KilnScalar type, guint64 bits);

/* Reads a literal from @text, and moves that on. Returns FALSE if there is none. */
gboolean kiln_trace_number_parse (KilnTraceNumber *self, const char **text);

/* Returns FALSE unless @value is a number, a bool or a pointer. */
gboolean
kiln_trace_number_load (KilnTraceNumber *self, const KilnTrace *trace, const KilnTraceValue *value);

KilnTraceValue kiln_trace_number_to_value (KilnTraceNumber self);

gboolean kiln_trace_number_is_true (KilnTraceNumber self);

/* Applies one of C's binary operators. Returns FALSE if it takes no floats. A division by zero has
 * an unknown result. */
gboolean
kiln_trace_number_combine (KilnTraceNumber *self, const char *symbol, KilnTraceNumber other);

G_END_DECLS
