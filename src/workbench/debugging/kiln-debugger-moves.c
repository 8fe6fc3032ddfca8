#include "config.h"

#include <glib/gi18n.h>

#include "core/kiln-memory.h"
#include "workbench/debugging/kiln-debugger-private.h"
#include "workbench/files/kiln-cancellable.h"

typedef enum
{
  SEARCH_FROM_START, /* The step that it starts from counts too. */
  SEARCH_ON,
  SEARCH_BOTH_WAYS,
} Manner;

/* A Search looks for a breakpoint in a thread. */
typedef struct
{
  KilnTrace *trace;
  GArray *breakpoints; /* These KilnBreakpoints count the record's lines. */
  GStringChunk *conditions;
  const KilnTraceStep *from;
  KilnDirection direction;
  Manner manner;
  const KilnTraceStep *goal; /* The search ends here at the latest, unless this is NULL. */

  const KilnTraceStep *hit;
  GError *error;
} Search;

const KilnTraceStep *
kiln_debugger_get_step (KilnDebugger *self)
{
  return self->step;
}

const KilnTraceStep *
kiln_debugger_get_frame (KilnDebugger *self)
{
  return self->frame;
}

const char *
kiln_debugger_get_remark (KilnDebugger *self)
{
  return self->remark;
}

static KilnPlace
locate_line (KilnDebugger *self, const KilnTraceLine *line)
{
  KilnPosition position;

  if (line->place.path == NULL)
    return line->place;
  position = kiln_preparation_follow (self->basis, &line->place);
  return (KilnPlace){ line->place.path, position.line, position.character };
}

KilnPlace
kiln_debugger_locate (KilnDebugger *self, const KilnTraceStep *step)
{
  return locate_line (self, kiln_trace_get_line (kiln_debugger_get_trace (self), step));
}

/* Finds the line of the record that is at that place of the present text. */
static const KilnTraceLine *
find_line (KilnDebugger *self, const char *path, guint number)
{
  const KilnTrace *trace = kiln_debugger_get_trace (self);

  for (guint i = 0; trace != NULL && path != NULL && i < trace->lines->len; i++)
    {
      const KilnTraceLine *line = trace->lines->pdata[i];

      if (g_strcmp0 (line->place.path, path) == 0 && locate_line (self, line).line == number)
        return line;
    }
  return NULL;
}

gboolean
kiln_debugger_reaches (KilnDebugger *self, const char *path, guint line)
{
  return find_line (self, path, line) != NULL;
}

static void
show_frame (KilnDebugger *self, const KilnTraceStep *frame, char *remark)
{
  kiln_cancellable_clear (&self->searching);
  kiln_take_string (&self->remark, remark);
  self->frame = frame;
  g_signal_emit_by_name (self, "moved");
  g_signal_emit_by_name (self, "arrived");
}

/* Makes @step the present one, and takes @remark, which may be NULL. */
static void
arrive (KilnDebugger *self, const KilnTraceStep *step, char *remark)
{
  self->step = step;
  show_frame (self, step, remark);
}

void
kiln_debugger_go_to_step (KilnDebugger *self, const KilnTraceStep *step)
{
  arrive (self, step, NULL);
}

void
kiln_debugger_choose_frame (KilnDebugger *self, const KilnTraceStep *frame)
{
  show_frame (self, frame, NULL);
}

static const KilnTraceItem *
get_item (KilnDebugger *self)
{
  return &kiln_debugger_get_trace (self)->items[self->step->item];
}

static const KilnTraceStep *
get_end (KilnDebugger *self, KilnDirection direction)
{
  return get_item (self)->steps + (direction == KILN_FORWARDS ? get_item (self)->n_steps - 1 : 0);
}

static void
go_to_end (KilnDebugger *self, KilnDirection direction)
{
  gboolean is_whole =
      get_item (self)->cut == KILN_TRACE_NONE && get_item (self)->end != KILN_TRACE_NONE;

  arrive (self, get_end (self, direction),
          g_strdup (direction == KILN_BACKWARDS ? _ ("The work-item starts here.")
                    : is_whole                  ? _ ("The work-item ends here.")
                                                : _ ("The record ends here.")));
}

void
kiln_debugger_switch_item (KilnDebugger *self, guint item)
{
  const KilnTrace *trace = kiln_debugger_get_trace (self);
  const KilnTraceStep *peer = kiln_trace_find_peer (trace, self->step, item);
  g_autofree char *name = kiln_trace_name_item (trace, item);
  KilnTraceRequest request;

  if (peer != NULL)
    kiln_debugger_go_to_step (self, peer);
  else if (trace->items[item].n_steps > 0)
    arrive (
        self, kiln_trace_switch_item (trace, self->step, item),
        g_strdup_printf (
            _ ("Work-item %s does not reach that line at that moment. This is its nearest step."),
            name));
  else
    {
      request = kiln_debugger_describe_item (self);
      memcpy (request.item, trace->items[item].id, sizeof request.item);
      kiln_debugger_go_to_item (self, &request);
    }
}

void
kiln_debugger_go_to_store (KilnDebugger *self, const KilnTraceValue *value)
{
  const KilnTrace *trace = kiln_debugger_get_trace (self);
  guint time = value->is_detached ? KILN_TRACE_NONE
                                  : kiln_trace_find_store (trace, &value->address,
                                                           value->type->size, self->step->time);
  guint item = time != KILN_TRACE_NONE ? trace->events[time].item : 0;
  const KilnTraceStep *step = time != KILN_TRACE_NONE && time < trace->items[item].cut
                                  ? kiln_trace_find_step (trace, item, time)
                                  : NULL;
  g_autofree char *name = kiln_trace_name_item (trace, item);

  if (step == NULL)
    show_frame (self, self->frame,
                g_strdup (_ ("No line in this record has written that value so far.")));
  else
    arrive (self, step,
            item != self->step->item
                ? g_strdup_printf (_ ("Work-item %s writes that value here."), name)
                : NULL);
}

static void
search_free (gpointer data)
{
  Search *search = data;

  kiln_trace_unref (search->trace);
  g_array_unref (search->breakpoints);
  g_string_chunk_free (search->conditions);
  g_clear_error (&search->error);
  g_free (search);
}

/* Looks from @step on, which may be NULL. */
static const KilnTraceStep *
scan (Search *search, const KilnTraceStep *step, KilnDirection direction, GCancellable *cancellable)
{
  g_clear_error (&search->error);
  while (step != NULL && step != search->goal && !g_cancellable_is_cancelled (cancellable) &&
         !kiln_trace_hits (search->trace, step, (gconstpointer) search->breakpoints->data,
                           search->breakpoints->len, &search->error))
    step = kiln_trace_move (search->trace, step, KILN_MOVE_INTO, direction);
  return step;
}

/* A condition such as isnan(x) is about whichever work-item meets it. */
static void
search_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Search *search = data;
  const KilnTrace *trace = search->trace;
  const KilnTraceStep *behind = NULL;

  search->hit =
      scan (search,
            search->manner == SEARCH_FROM_START
                ? search->from
                : kiln_trace_move (trace, search->from, KILN_MOVE_INTO, search->direction),
            search->direction, cancellable);
  if (search->hit == NULL)
    behind = scan (search, search->from, -search->direction, cancellable);
  if (behind != NULL && search->manner == SEARCH_BOTH_WAYS)
    search->hit = behind;

  for (guint i = 1; i < trace->n_items && search->hit == NULL && behind == NULL; i++)
    search->hit =
        scan (search, kiln_trace_get_first_step (trace, (search->from->item + i) % trace->n_items),
              KILN_FORWARDS, cancellable);
  g_task_return_boolean (task, TRUE);
}

static char *
explain_hit (const Search *search)
{
  g_autofree char *from = kiln_trace_name_item (search->trace, search->from->item);
  g_autofree char *to = kiln_trace_name_item (search->trace, search->hit->item);

  if (search->error != NULL)
    return g_strdup_printf (_ ("The breakpoint’s condition has no value here: %s"),
                            search->error->message);
  if (search->hit->item != search->from->item)
    return g_strdup_printf (_ ("Work-item %s never stops there, but work-item %s does."), from, to);
  return NULL;
}

/* What a user wants to see of a loop that does not end is the loop. */
static void
go_to_start (KilnDebugger *self, const char *remark)
{
  if (get_item (self)->cut != KILN_TRACE_NONE || get_item (self)->end == KILN_TRACE_NONE)
    go_to_end (self, KILN_FORWARDS);
  else
    arrive (self, get_item (self)->steps, g_strdup (remark));
}

static void
on_searched (GObject *source, GAsyncResult *result, gpointer user_data)
{
  const Search *search = g_task_get_task_data (G_TASK (result));
  KilnDebugger *self = user_data;

  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;

  if (search->hit != NULL)
    arrive (self, search->hit, explain_hit (search));
  else if (search->manner == SEARCH_FROM_START)
    go_to_start (self, _ ("No work-item of this group stops at a breakpoint."));
  else if (search->manner == SEARCH_BOTH_WAYS)
    kiln_take_string (&self->remark, g_strdup (_ ("No work-item of this group runs that line.")));
  else
    go_to_end (self, search->direction);

  /* The user's cursor stays on the line that was asked for. */
  if (self->searching != NULL)
    {
      g_clear_object (&self->searching);
      g_signal_emit_by_name (self, "moved");
    }
}

static void
add_breakpoint (KilnDebugger *self,
                Search *search,
                const char *path,
                guint number,
                const char *condition)
{
  const KilnTraceLine *line = find_line (self, path, number);
  KilnBreakpoint breakpoint;

  if (line == NULL)
    return;
  breakpoint =
      (KilnBreakpoint){ line->place.path, line->place.line,
                        condition != NULL ? g_string_chunk_insert (search->conditions, condition)
                                          : NULL };
  g_array_append_val (search->breakpoints, breakpoint);
}

/* @wanted has the direction, the manner and the goal. With a NULL @path, the search is for the
 * user's breakpoints. */
static void
start_search (KilnDebugger *self, Search wanted, const char *path, guint line)
{
  g_autoptr (GTask) task =
      g_task_new (NULL, kiln_cancellable_renew (&self->searching), on_searched, self);
  Search *search = g_new (Search, 1);

  *search = wanted;
  search->trace = kiln_trace_ref (kiln_debugger_get_trace (self));
  search->breakpoints = g_array_new (FALSE, FALSE, sizeof (KilnBreakpoint));
  search->conditions = g_string_chunk_new (64);
  search->from = self->step;
  add_breakpoint (self, search, path, line, NULL);
  for (guint i = 0; path == NULL && i < kiln_breakpoints_get_length (self->breakpoints); i++)
    {
      const KilnUserBreakpoint *breakpoint = kiln_breakpoints_get (self->breakpoints, i);

      add_breakpoint (self, search, breakpoint->path, breakpoint->position.line,
                      breakpoint->condition);
    }
  g_task_set_task_data (task, search, search_free);
  g_task_run_in_thread (task, search_in_thread);
}

/* Only conditions are slow, so this leaves them to the search. */
static gboolean
passes_breakpoint (KilnDebugger *self, const KilnTraceStep *goal, KilnDirection direction)
{
  const KilnTrace *trace = kiln_debugger_get_trace (self);
  g_autoptr (GHashTable) lines = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < kiln_breakpoints_get_length (self->breakpoints); i++)
    {
      const KilnUserBreakpoint *breakpoint = kiln_breakpoints_get (self->breakpoints, i);

      g_hash_table_add (lines,
                        (gpointer) find_line (self, breakpoint->path, breakpoint->position.line));
    }
  for (gssize i = 1; i < (goal - self->step) * direction && g_hash_table_size (lines) > 0; i++)
    if (g_hash_table_contains (lines, kiln_trace_get_line (trace, self->step + i * direction)))
      return TRUE;
  return FALSE;
}

/* A move starts from the frame that is on show, so Next Line in a caller finishes the call. */
void
kiln_debugger_move (KilnDebugger *self, KilnMove move, KilnDirection direction)
{
  const KilnTraceStep *from = move == KILN_MOVE_INTO ? self->step : self->frame;
  const KilnTraceStep *next =
      kiln_trace_move (kiln_debugger_get_trace (self), from, move, direction);

  if (next == NULL)
    go_to_end (self, direction);
  else if (passes_breakpoint (self, next, direction))
    start_search (self, (Search){ .direction = direction, SEARCH_ON, next }, NULL, 0);
  else
    kiln_debugger_go_to_step (self, next);
}

void
kiln_debugger_continue (KilnDebugger *self, KilnDirection direction)
{
  start_search (self, (Search){ .direction = direction, SEARCH_ON }, NULL, 0);
}

void
kiln_debugger_continue_to (KilnDebugger *self, const char *path, guint line)
{
  start_search (self, (Search){ .direction = KILN_FORWARDS, SEARCH_BOTH_WAYS }, path, line);
}

static gboolean
visits (const KilnTrace *trace, const KilnTraceStep *step, const KilnTraceLine *line)
{
  return kiln_trace_get_line (trace, step) == line && !step->is_resumed;
}

void
kiln_debugger_aim_at_present_line (KilnDebugger *self)
{
  const KilnTrace *trace = kiln_debugger_get_trace (self);
  KilnPlace place = kiln_debugger_locate (self, self->step);

  self->wish.goal = GOAL_LINE;
  self->wish.path = g_strdup (place.path);
  self->wish.line = place.line;
  for (const KilnTraceStep *step = get_item (self)->steps; step < self->step; step++)
    self->wish.n_visits += visits (trace, step, kiln_trace_get_line (trace, self->step));
}

static void
return_to_line (KilnDebugger *self)
{
  const KilnTraceLine *line = find_line (self, self->wish.path, self->wish.line);
  const KilnTraceStep *found = NULL;

  for (guint i = 0, n_visits = 0; i < get_item (self)->n_steps && n_visits <= self->wish.n_visits;
       i++)
    if (visits (kiln_debugger_get_trace (self), &get_item (self)->steps[i], line))
      {
        found = &get_item (self)->steps[i];
        n_visits++;
      }
  if (found != NULL)
    kiln_debugger_go_to_step (self, found);
  else
    go_to_start (self, NULL);
}

static gboolean
has_breakpoint_in_files (KilnDebugger *self)
{
  for (guint i = 0; i < kiln_breakpoints_get_length (self->breakpoints); i++)
    if (kiln_preparation_watch_has_file (self->watch,
                                         kiln_breakpoints_get (self->breakpoints, i)->path))
      return TRUE;
  return FALSE;
}

void
kiln_debugger_reach_goal (KilnDebugger *self)
{
  if (self->wish.goal == GOAL_LINE)
    return_to_line (self);
  else if (self->wish.goal == GOAL_FOCUS)
    kiln_debugger_go_to_step (self, self->step);
  else if (!has_breakpoint_in_files (self))
    go_to_start (self, NULL);
  else
    {
      g_signal_emit_by_name (self, "moved");
      start_search (self, (Search){ .direction = KILN_FORWARDS, SEARCH_FROM_START }, NULL, 0);
    }
}
