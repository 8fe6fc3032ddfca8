/* This file goes through a record's events once, to check them and to find the steps and contexts.
 */

#include "core/cook/kiln-cooked-private.h"
#include "core/kiln-memory.h"
#include "core/trace/kiln-trace-private.h"

/* A statement of several lines comes back to one of them within so many steps. */
#define LOOK_BACK 16

typedef struct
{
  guint caller;
  guint first_fresh; /* The steps from this one on belong to the present iteration. */
  guint n_declarations;
} Frame;

typedef struct
{
  GArray *steps;
  GArray *frames;
  GArray *declarations; /* These are the times of those that are alive. */
  guint context;
  gboolean has_stored; /* The last step has changed something. */
} Walker;

/* These join the contexts, so that each is made only once. 0 stands for none. */
typedef struct
{
  guint first_child;
  guint next_sibling;
  guint next_iteration;
} Links;

typedef struct
{
  KilnWholeTrace *whole;
  KilnTrace *trace;
  Walker *walkers;
  GArray *links;
  gsize n_stored;
} Reader;

static Links *
get_links (const Reader *self, guint context)
{
  return &g_array_index (self->links, Links, context);
}

static guint
add_context (Reader *self, KilnTraceContext context)
{
  g_array_append_val (self->trace->contexts, context);
  g_array_set_size (self->links, self->trace->contexts->len);
  return self->links->len - 1;
}

static guint
enter (Reader *self, guint parent, guint site, guint loop)
{
  guint child = get_links (self, parent)->first_child;

  while (child != 0 && (kiln_trace_get_context (self->trace, child)->site != site ||
                        kiln_trace_get_context (self->trace, child)->loop != loop))
    child = get_links (self, child)->next_sibling;
  if (child != 0)
    return child;

  child = add_context (self, (KilnTraceContext){ parent, site, loop });
  get_links (self, child)->next_sibling = get_links (self, parent)->first_child;
  return get_links (self, parent)->first_child = child;
}

static guint
iterate (Reader *self, guint index, guint site)
{
  KilnTraceContext context = *kiln_trace_get_context (self->trace, index);
  guint loop = kiln_trace_get_site (self->trace, site)->loop;
  guint next = get_links (self, index)->next_iteration;

  if (loop == 0 || context.loop != loop)
    return loop != 0 ? enter (self, index, site, loop) : index;

  context.iteration++;
  if (next == 0)
    next = add_context (self, context);
  return get_links (self, index)->next_iteration = next;
}

/* Leaves the iterations of those loops that do not hold the @loop. */
static guint
leave_loops (const Reader *self, guint index, guint loop)
{
  for (;; index = kiln_trace_get_context (self->trace, index)->parent)
    {
      guint outer = kiln_trace_get_context (self->trace, index)->loop;

      while (loop > outer && outer != 0)
        loop = g_array_index (self->whole->loops, guint, loop);
      if (outer == 0 || loop == outer)
        return index;
    }
}

static Frame *
get_frame (const Walker *walker)
{
  return &g_array_index (walker->frames, Frame, walker->frames->len - 1);
}

static KilnTraceStep *
get_step (const Walker *walker, guint index)
{
  return &g_array_index (walker->steps, KilnTraceStep, index);
}

static gboolean
is_closing_brace (const KilnTrace *trace, const KilnTraceSite *site)
{
  gsize length = 0;
  const char *text = kiln_cooked_get_line (trace->cooked, site->line->cooked_line, &length);

  return text != NULL && site->column - 1 < length && text[site->column - 1] == '}';
}

static gboolean
is_under_way (const Reader *self, const Walker *walker, const KilnTraceLine *line)
{
  const Frame *frame = get_frame (walker);
  guint index = walker->steps->len;

  for (guint i = 0; i < LOOK_BACK && index-- > frame->first_fresh; i++)
    {
      while (get_step (walker, index)->depth >= walker->frames->len &&
             get_step (walker, index)->caller != KILN_TRACE_NONE)
        index = get_step (walker, index)->caller;
      if (index >= frame->first_fresh &&
          kiln_trace_get_line (self->trace, get_step (walker, index)) == line)
        return TRUE;
    }
  return FALSE;
}

static void
add_step (Walker *walker, const KilnEvent *event, guint time, gboolean is_resumed)
{
  const KilnTraceStep step = {
    time, event->site, get_frame (walker)->caller, event->item, walker->frames->len - 1, is_resumed
  };

  g_array_append_val (walker->steps, step);
  walker->has_stored = FALSE;
}

static void
take_line (Reader *self, Walker *walker, const KilnEvent *event, guint time)
{
  const KilnTraceSite *site = kiln_trace_get_site (self->trace, event->site);

  if (site->line != NULL &&
      ((event->flags & KILN_EVENT_ONLY_JUMPS) == 0 || !is_closing_brace (self->trace, site)))
    add_step (walker, event, time, is_under_way (self, walker, site->line));
}

/* A step that goes on to the next iteration is a new execution of the loop's line, unless it only
 * finishes a call. */
static void
take_iteration (Reader *self, Walker *walker, const KilnEvent *event)
{
  guint count = walker->steps->len;

  walker->context = iterate (self, walker->context, event->site);
  get_frame (walker)->first_fresh = count;
  if (count > 1 && get_step (walker, count - 2)->depth <= get_step (walker, count - 1)->depth)
    get_step (walker, count - 1)->is_resumed = FALSE;
}

static gboolean
take_call (Reader *self, Walker *walker, const KilnEvent *event)
{
  guint caller = walker->steps->len - 1;
  Frame frame = { KILN_TRACE_NONE, walker->steps->len, walker->declarations->len };

  /* The caller's line may have no step after an earlier call. */
  while (caller != KILN_TRACE_NONE && get_step (walker, caller)->depth >= walker->frames->len)
    caller = get_step (walker, caller)->caller;
  frame.caller = caller;

  /* The head of a loop may call a function in the step that started the iteration. */
  get_frame (walker)->first_fresh = MIN (get_frame (walker)->first_fresh, caller);
  g_array_append_val (walker->frames, frame);
  walker->context = enter (self, walker->context, event->site, 0);
  return walker->frames->len <= G_MAXUINT8;
}

static gboolean
take_return (Reader *self, Walker *walker, guint time)
{
  guint n_kept = get_frame (walker)->n_declarations;

  for (guint i = n_kept; i < walker->declarations->len; i++)
    self->whole->event_details[g_array_index (walker->declarations, guint, i)] = time;
  g_array_set_size (walker->declarations, n_kept);
  g_array_set_size (walker->frames, walker->frames->len - 1);
  walker->context =
      kiln_trace_get_context (self->trace, leave_loops (self, walker->context, 0))->parent;
  return walker->frames->len > 0;
}

static gboolean
take_store (Reader *self, Walker *walker, const KilnEvent *event, guint time)
{
  if ((event->flags & KILN_EVENT_IS_STRAY) != 0)
    return TRUE;
  if (event->size > g_bytes_get_size (self->whole->parts[KILN_PART_STORED]) - self->n_stored ||
      event->offset > G_MAXINT64)
    return FALSE;

  self->whole->event_details[time] = self->n_stored;
  self->n_stored += event->size;
  kiln_histories_add (self->whole->histories, event, time);
  walker->has_stored = TRUE;
  return TRUE;
}

static gboolean
take_declaration (Reader *self, Walker *walker, const KilnEvent *event, guint time)
{
  self->whole->event_details[time] = KILN_TRACE_NONE;
  g_array_append_val (walker->declarations, time);
  kiln_histories_add (self->whole->histories, event, time);
  return event->size < self->trace->variables->len;
}

/* If the kernel ends on a line that does something, one more step shows the outcome. */
static void
take_end (Reader *self, Walker *walker, const KilnEvent *event, guint time)
{
  KilnTraceItem *item = &self->trace->items[event->item];

  item->end = time;
  if (walker->has_stored && item->cut == KILN_TRACE_NONE &&
      kiln_trace_get_site (self->trace, event->site)->line != NULL)
    add_step (walker, event, time, TRUE);
}

static gboolean
take_event (Reader *self, const KilnEvent *event, guint time)
{
  KilnTraceItem *item = &self->trace->items[event->item];
  Walker *walker = &self->walkers[event->item];

  if (event->kind != KILN_EVENT_RELEASE && (event->flags & KILN_EVENT_IS_BY_GROUP) == 0)
    walker->context =
        leave_loops (self, walker->context, kiln_trace_get_site (self->trace, event->site)->loop);
  if (event->kind == KILN_EVENT_ITERATION)
    take_iteration (self, walker, event);
  self->trace->event_contexts[time] =
      item->cut == KILN_TRACE_NONE ? walker->context : KILN_TRACE_NONE;

  switch (event->kind)
    {
    case KILN_EVENT_LINE:
      take_line (self, walker, event, time);
      return item->cut == KILN_TRACE_NONE;
    case KILN_EVENT_CALL:
      return take_call (self, walker, event);
    case KILN_EVENT_RETURN:
      return take_return (self, walker, time);
    case KILN_EVENT_DECLARATION:
      return take_declaration (self, walker, event, time);
    case KILN_EVENT_STORE:
      return take_store (self, walker, event, time);
    case KILN_EVENT_BARRIER:
      g_array_append_val (self->whole->barriers->pdata[event->item], time);
      return TRUE;
    case KILN_EVENT_RELEASE:
      g_array_append_val (self->whole->releases, time);
      return TRUE;
    case KILN_EVENT_END:
      take_end (self, walker, event, time);
      return TRUE;
    case KILN_EVENT_CUT:
      item->cut = MIN (item->cut, time);
      return TRUE;
    case KILN_EVENT_STOP:
      item->stop = time;
      return item->cut != KILN_TRACE_NONE;
    default:
      return event->kind < KILN_N_EVENTS;
    }
}

gboolean
kiln_trace_read_events (KilnWholeTrace *whole)
{
  static const Frame body = { KILN_TRACE_NONE };
  KilnTrace *trace = &whole->trace;
  g_autofree Walker *walkers = g_new (Walker, trace->n_items);
  g_autoptr (GArray) links = g_array_new (FALSE, TRUE, sizeof (Links));
  Reader self = { whole, trace, walkers, links };
  gboolean is_sound = TRUE;
  gsize size;

  trace->events = g_bytes_get_data (whole->parts[KILN_PART_EVENTS], &size);
  trace->n_events = size / sizeof (KilnEvent);
  trace->event_contexts = kiln_malloc_to_fill (sizeof (guint) * trace->n_events);
  whole->event_details = kiln_malloc_to_fill (sizeof (guint) * trace->n_events);
  add_context (&self, (KilnTraceContext){ 0 });
  for (guint i = 0; i < trace->n_items; i++)
    {
      walkers[i] = (Walker){ g_array_new (FALSE, FALSE, sizeof (KilnTraceStep)),
                             g_array_append_val (g_array_new (FALSE, FALSE, sizeof body), body),
                             g_array_new (FALSE, FALSE, sizeof (guint)) };
      g_ptr_array_add (whole->barriers, g_array_new (FALSE, FALSE, sizeof (guint)));
    }

  for (guint time = 0; time < trace->n_events && is_sound; time++)
    {
      const KilnEvent *event = &trace->events[time];

      is_sound = event->item < trace->n_items && event->site < trace->sites->len &&
                 kiln_event_get_space (event) < KILN_N_SPACES && take_event (&self, event, time);
    }

  for (guint i = 0; i < trace->n_items; i++)
    {
      trace->items[i].n_steps = walkers[i].steps->len;
      trace->items[i].steps = (KilnTraceStep *) (void *) g_array_free (walkers[i].steps, FALSE);
      g_array_unref (walkers[i].frames);
      g_array_unref (walkers[i].declarations);
    }
  return is_sound;
}
