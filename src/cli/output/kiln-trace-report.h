#pragma once

#include <json-glib/json-glib.h>

#include "engine/run/kiln-tracing.h"

G_BEGIN_DECLS

/* A KilnTraceReport is what the command line tells of a record. Its expressions are known to make
 * sense at each of its steps. */
typedef struct
{
  const KilnTracing *tracing;
  GPtrArray *steps;
  gboolean are_stops; /* The steps were picked, so each one is told in full. */

  /* So many steps are left out before the one at the index @gap. */
  guint n_left_out;
  guint gap;

  GPtrArray *expressions;
  GPtrArray *across;
  gboolean tells_barriers;
} KilnTraceReport;

/* Returns the file of @line, spelt to open from the working folder. */
const char *kiln_trace_line_spell_file (const KilnTraceLine *line);

/* Returns the text of an expression's value at @step. */
char *kiln_trace_report_evaluate (const KilnTraceReport *self,
                                  const KilnTraceStep *step,
                                  const char *text);

void kiln_trace_report_print (const KilnTraceReport *self);
void kiln_trace_report_add_to_json (const KilnTraceReport *self, JsonBuilder *json);

G_END_DECLS
