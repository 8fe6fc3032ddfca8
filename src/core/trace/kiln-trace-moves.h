#pragma once

#include "core/trace/kiln-trace.h"

G_BEGIN_DECLS

typedef enum
{
  KILN_BACKWARDS = -1,
  KILN_FORWARDS = 1,
} KilnDirection;

typedef enum
{
  KILN_MOVE_INTO, /* This goes to the very next step. */
  KILN_MOVE_OVER, /* This goes to the next line of the function, or else back to its caller. */
  KILN_MOVE_OUT,
} KilnMove;

/* Returns the step of the same work-item that a @move from @step leads to, or NULL if its record
 * ends first. */
const KilnTraceStep *kiln_trace_move (const KilnTrace *self,
                                      const KilnTraceStep *step,
                                      KilnMove move,
                                      KilnDirection direction);

typedef struct
{
  const char *path; /* @path and @line are as in a KilnPlace. */
  guint line;
  const char *condition; /* This is an expression of C, or NULL. */
} KilnBreakpoint;

/* Finds out whether @step hits one of the @breakpoints. A condition that cannot be evaluated is a
 * hit, and sets @error. */
gboolean kiln_trace_hits (const KilnTrace *self,
                          const KilnTraceStep *step,
                          const KilnBreakpoint *breakpoints,
                          guint n_breakpoints,
                          GError **error);

/* Returns the work-item's next step after @step that hits, or NULL. With a condition on a line that
 * runs very often, this can take longer than a frame. */
const KilnTraceStep *kiln_trace_continue (const KilnTrace *self,
                                          const KilnTraceStep *step,
                                          KilnDirection direction,
                                          const KilnBreakpoint *breakpoints,
                                          guint n_breakpoints,
                                          GError **error);

/* Returns the step at which @item is on the same line as @step, in the same iteration of the same
 * call, or NULL if it never is. */
const KilnTraceStep *
kiln_trace_find_peer (const KilnTrace *self, const KilnTraceStep *step, guint item);

/* Returns that peer, or else the step at which @item has come nearest, or NULL if it has none. */
const KilnTraceStep *
kiln_trace_switch_item (const KilnTrace *self, const KilnTraceStep *step, guint item);

G_END_DECLS
