#pragma once

#include "core/run/kiln-sighting.h"
#include "core/trace/kiln-trace-value.h"

G_BEGIN_DECLS

/* Oclgrind runs each work-item in turn up to its next barrier. A *phase* lasts from one release of
 * a barrier to the next. */

typedef enum
{
  KILN_ITEM_NOT_STARTED,
  KILN_ITEM_UNDER_WAY,
  KILN_ITEM_AT_BARRIER,
  KILN_ITEM_ENDED,
  KILN_ITEM_STOPPED, /* The record ends before the work-item does. */
} KilnItemStatus;

typedef struct
{
  KilnItemStatus status;
  const KilnTraceLine *line; /* The work-item is at this line, which may be NULL. */
} KilnItemStanding;

KilnItemStanding kiln_trace_get_standing (const KilnTrace *self, guint index, guint time);

/* Returns the time at which the phase of @time ends. The standings then tell who waits at which
 * barrier, and who never comes. */
guint kiln_trace_find_phase_end (const KilnTrace *self, guint time);

/* Returns translated text such as "waits at the barrier" or "has ended". */
const char *kiln_item_status_describe (KilnItemStatus status);

/* Returns a translated sentence on where the record of a work-item ends and in which loop, or NULL
 * if it is whole. */
char *kiln_trace_describe_cut (const KilnTrace *self, guint index);

/* Evaluates @text for each work-item at its peer of @step. Returns one value for each, whose type
 * is NULL if the work-item has no peer. */
KilnTraceValue *kiln_trace_evaluate_across (const KilnTrace *self,
                                            const KilnTraceStep *step,
                                            const char *text,
                                            GError **error);

/* Returns the step that a finding is about, or NULL if the record does not reach it. */
const KilnTraceStep *kiln_trace_find_sighting (const KilnTrace *self, const KilnSighting *sighting);

G_END_DECLS
