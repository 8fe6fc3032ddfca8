#include "core/trace/kiln-trace-moves.h"

#include "core/trace/kiln-trace-expression.h"

static const KilnTraceStep *
advance (const KilnTrace *self, const KilnTraceStep *step, KilnDirection direction)
{
  const KilnTraceItem *item = &self->items[step->item];

  return (gsize) (step - item->steps + direction) < item->n_steps ? step + direction : NULL;
}

const KilnTraceStep *
kiln_trace_move (const KilnTrace *self,
                 const KilnTraceStep *step,
                 KilnMove move,
                 KilnDirection direction)
{
  const KilnTraceStep *next = step;

  while ((next = advance (self, next, direction)) != NULL && move != KILN_MOVE_INTO)
    {
      gboolean is_last = advance (self, next, KILN_FORWARDS) == NULL;

      if (next->depth < step->depth ||
          (move == KILN_MOVE_OVER && next->depth == step->depth && (!next->is_resumed || is_last)))
        break;
    }
  return next;
}

gboolean
kiln_trace_hits (const KilnTrace *self,
                 const KilnTraceStep *step,
                 const KilnBreakpoint *breakpoints,
                 guint n_breakpoints,
                 GError **error)
{
  const KilnPlace *place = &kiln_trace_get_line (self, step)->place;

  for (guint i = 0; i < n_breakpoints && !step->is_resumed; i++)
    {
      const KilnBreakpoint *breakpoint = &breakpoints[i];
      gboolean holds;

      if (breakpoint->line == place->line && g_strcmp0 (breakpoint->path, place->path) == 0 &&
          (breakpoint->condition == NULL ||
           !kiln_trace_test (self, step, breakpoint->condition, &holds, error) || holds))
        return TRUE;
    }
  return FALSE;
}

const KilnTraceStep *
kiln_trace_continue (const KilnTrace *self,
                     const KilnTraceStep *step,
                     KilnDirection direction,
                     const KilnBreakpoint *breakpoints,
                     guint n_breakpoints,
                     GError **error)
{
  while ((step = advance (self, step, direction)) != NULL &&
         !kiln_trace_hits (self, step, breakpoints, n_breakpoints, error))
    ;
  return step;
}

static guint
get_context (const KilnTrace *self, const KilnTraceStep *step)
{
  return self->event_contexts[step->time];
}

static gboolean
are_alike (const KilnTrace *self, const KilnTraceStep *a, const KilnTraceStep *b)
{
  return get_context (self, a) == get_context (self, b) && a->is_resumed == b->is_resumed &&
         kiln_trace_get_line (self, a) == kiln_trace_get_line (self, b);
}

const KilnTraceStep *
kiln_trace_find_peer (const KilnTrace *self, const KilnTraceStep *step, guint item)
{
  const KilnTraceItem *other = &self->items[item];
  gsize index = step - self->items[step->item].steps;
  const KilnTraceStep *similar = NULL;

  /* Most work-items take the same way, or nearly so. */
  for (gsize distance = 0; distance <= MAX (index, other->n_steps); distance++)
    for (guint side = 0; side < 2; side++)
      {
        gsize place = side == 0 ? index + distance : index - distance;

        if (place >= other->n_steps || !are_alike (self, step, &other->steps[place]))
          continue;
        if (other->steps[place].site == step->site)
          return &other->steps[place];
        if (similar == NULL)
          similar = &other->steps[place];
      }
  return similar;
}

const KilnTraceStep *
kiln_trace_switch_item (const KilnTrace *self, const KilnTraceStep *step, guint item)
{
  const KilnTraceItem *other = &self->items[item];
  const KilnTraceStep *peer = kiln_trace_find_peer (self, step, item);
  const KilnTraceLine *line = kiln_trace_get_line (self, step);

  if (peer != NULL || other->n_steps == 0)
    return peer;

  /* The work-items part in some iteration or call, or in one around it. */
  for (guint context = get_context (self, step);;)
    {
      const KilnTraceContext *inner = kiln_trace_get_context (self, context);

      for (const KilnTraceStep *last = other->steps + other->n_steps; last-- > other->steps;)
        if (get_context (self, last) == context &&
            (line == NULL || kiln_trace_get_line (self, last)->cooked_line <= line->cooked_line))
          return last;
      if (context == 0)
        return other->steps;
      line = kiln_trace_get_site (self, inner->site)->line;
      context = inner->parent;
    }
}
