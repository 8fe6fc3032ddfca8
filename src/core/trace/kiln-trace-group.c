#include "config.h"

#include "core/trace/kiln-trace-group.h"

#include <glib/gi18n-lib.h>

#include "core/trace/kiln-trace-expression.h"
#include "core/trace/kiln-trace-moves.h"
#include "core/trace/kiln-trace-private.h"

static const KilnTraceLine *
get_event_line (const KilnTrace *self, guint time)
{
  return kiln_trace_get_site (self, self->events[time].site)->line;
}

guint
kiln_trace_find_phase_end (const KilnTrace *self, guint time)
{
  const GArray *releases = kiln_trace_get_whole (self)->releases;
  guint phase = kiln_times_count_before (releases, time);

  return phase < releases->len ? g_array_index (releases, guint, phase) : self->n_events;
}

KilnItemStanding
kiln_trace_get_standing (const KilnTrace *self, guint index, guint time)
{
  const KilnTraceItem *item = &self->items[index];
  const GArray *barriers = kiln_trace_get_whole (self)->barriers->pdata[index];
  guint count = kiln_times_count_before (barriers, time);
  guint barrier = count > 0 ? g_array_index (barriers, guint, count - 1) : KILN_TRACE_NONE;
  const KilnTraceStep *step = kiln_trace_find_step (self, index, time);

  if (item->end < time)
    return (KilnItemStanding){ KILN_ITEM_ENDED };
  if (item->stop < time)
    return (KilnItemStanding){ KILN_ITEM_STOPPED, get_event_line (self, item->stop) };
  if (count > 0 && kiln_trace_find_phase_end (self, barrier) >= time)
    return (KilnItemStanding){ KILN_ITEM_AT_BARRIER, get_event_line (self, barrier) };
  if (step == NULL)
    return (KilnItemStanding){ KILN_ITEM_NOT_STARTED };
  if (count > 0 && barrier > step->time)
    return (KilnItemStanding){ KILN_ITEM_UNDER_WAY, get_event_line (self, barrier) };
  return (KilnItemStanding){ KILN_ITEM_UNDER_WAY, kiln_trace_get_line (self, step) };
}

const char *
kiln_item_status_describe (KilnItemStatus status)
{
  static const char *const words[] = {
    /* Translators: these five say how a work-item stands */
    [KILN_ITEM_NOT_STARTED] = N_ ("not started"),
    [KILN_ITEM_UNDER_WAY] = N_ ("under way"),
    [KILN_ITEM_AT_BARRIER] = N_ ("waiting at the barrier"),
    [KILN_ITEM_ENDED] = N_ ("ended"),
    [KILN_ITEM_STOPPED] = N_ ("stopped at the record’s limit"),
  };

  return _ (words[status]);
}

/* Of the loops around the cut, the one that spins has made the most iterations. */
static const KilnTraceContext *
find_spin (const KilnTrace *self, guint time)
{
  const KilnTraceContext *spin = NULL, *context;

  for (guint i = self->event_contexts[time]; i != 0; i = context->parent)
    {
      context = kiln_trace_get_context (self, i);
      if (context->loop != 0 && (spin == NULL || context->iteration > spin->iteration))
        spin = context;
    }
  return spin;
}

static char *
name_line (const KilnTraceLine *line)
{
  g_autofree char *file = g_path_get_basename (line->file);

  return g_strdup_printf ("%s:%u", file, line->number);
}

char *
kiln_trace_describe_cut (const KilnTrace *self, guint index)
{
  const KilnTraceItem *item = &self->items[index];
  g_autofree char *name = kiln_trace_name_item (self, index);
  g_autofree char *place = NULL;
  const KilnTraceContext *spin;
  const KilnTraceLine *line;

  if (item->n_steps == 0 || (item->cut == KILN_TRACE_NONE && item->end != KILN_TRACE_NONE))
    return NULL;

  line = kiln_trace_get_line (self, &item->steps[item->n_steps - 1]);
  spin = item->cut != KILN_TRACE_NONE ? find_spin (self, item->cut) : NULL;
  if (spin != NULL && kiln_trace_get_site (self, spin->site)->line != NULL)
    line = kiln_trace_get_site (self, spin->site)->line;
  place = name_line (line);

  if (spin != NULL)
    return g_strdup_printf (
        /* Translators: a work-item's ID, and a file with a line */
        ngettext (
            "The record of work-item %s reaches its size limit in the loop at %s, after %u iteration.",
            "The record of work-item %s reaches its size limit in the loop at %s, after %u iterations.",
            spin->iteration),
        name, place, spin->iteration);
  if (item->cut != KILN_TRACE_NONE)
    return g_strdup_printf (_ ("The record of work-item %s reaches its size limit at %s."), name,
                            place);
  if (kiln_trace_get_standing (self, index, self->n_events).status == KILN_ITEM_AT_BARRIER)
    return g_strdup_printf (_ ("Work-item %s still waits at %s when the record ends."), name,
                            place);
  return g_strdup_printf (_ ("Oclgrind gives up while work-item %s is at %s."), name, place);
}

KilnTraceValue *
kiln_trace_evaluate_across (const KilnTrace *self,
                            const KilnTraceStep *step,
                            const char *text,
                            GError **error)
{
  g_autofree KilnTraceValue *values = g_new0 (KilnTraceValue, self->n_items);

  for (guint i = 0; i < self->n_items; i++)
    {
      const KilnTraceStep *peer = kiln_trace_find_peer (self, step, i);

      if (peer != NULL && !kiln_trace_evaluate (self, peer, peer->time, text, &values[i], error))
        return NULL;
    }
  return g_steal_pointer (&values);
}

static gboolean
is_on_line (const KilnTraceLine *line, const KilnSighting *sighting)
{
  return line != NULL && line->cooked_line == sighting->cooked_line;
}

static gboolean
touches (const KilnTrace *self, const KilnEvent *event, guint64 address)
{
  guint64 offset =
      address &
      ((G_GUINT64_CONSTANT (1) << self->facts.offset_bits[kiln_event_get_space (event)]) - 1);

  return (event->kind == KILN_EVENT_LOAD || event->kind == KILN_EVENT_STORE) &&
         (kiln_event_get_space (event) != KILN_SPACE_PRIVATE ||
          (event->flags & KILN_EVENT_IS_STRAY) != 0) &&
         offset - event->offset < event->size;
}

/* Returns the last step of @item on the line up to @time, or else the first one after it. */
static const KilnTraceStep *
find_visit (const KilnTrace *self, guint index, const KilnSighting *sighting, guint time)
{
  const KilnTraceItem *item = &self->items[index];
  const KilnTraceStep *found = NULL;

  for (guint i = 0; i < item->n_steps && (found == NULL || item->steps[i].time <= time); i++)
    if (is_on_line (kiln_trace_get_line (self, &item->steps[i]), sighting))
      found = &item->steps[i];
  return found;
}

/* Oclgrind blames a barrier on the whole group, so the first that waits there stands for it. */
static const KilnTraceStep *
find_waiter (const KilnTrace *self, const KilnSighting *sighting)
{
  for (guint time = 0; time < self->n_events; time++)
    if (self->events[time].kind == KILN_EVENT_REPORT && self->events[time].flags != 0 &&
        is_on_line (get_event_line (self, time), sighting))
      for (guint i = 0; i < self->n_items; i++)
        if (kiln_trace_get_standing (self, i, time).status == KILN_ITEM_AT_BARRIER &&
            self->items[i].cut > time)
          return find_visit (self, i, sighting, time);
  return NULL;
}

/* The surest sign is an access to the address, and then a report on the line. An unwritten value is
 * reported where it is used, which is after the line that reads it. */
const KilnTraceStep *
kiln_trace_find_sighting (const KilnTrace *self, const KilnSighting *sighting)
{
  guint item = kiln_trace_find_item (self, sighting->item);
  guint on_line = KILN_TRACE_NONE, elsewhere = KILN_TRACE_NONE;
  const KilnTraceStep *waiter = sighting->has_address ? NULL : find_waiter (self, sighting);

  if (item == KILN_TRACE_NONE || waiter != NULL)
    return waiter;

  for (guint time = 0; time < MIN (self->n_events, self->items[item].cut); time++)
    {
      const KilnEvent *event = &self->events[time];
      gboolean is_there = event->item == item && is_on_line (get_event_line (self, time), sighting);

      if (is_there && sighting->has_address && touches (self, event, sighting->address))
        return kiln_trace_find_step (self, item, time);
      if (event->item == item && event->kind == KILN_EVENT_REPORT)
        *(is_there ? &on_line : &elsewhere) = MIN (is_there ? on_line : elsewhere, time);
    }

  if (on_line != KILN_TRACE_NONE)
    return kiln_trace_find_step (self, item, on_line);
  if (elsewhere == KILN_TRACE_NONE && self->items[item].cut != KILN_TRACE_NONE)
    return NULL;
  return find_visit (self, item, sighting, elsewhere != KILN_TRACE_NONE ? elsewhere : 0);
}
