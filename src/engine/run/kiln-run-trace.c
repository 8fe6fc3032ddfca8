/* This file carries out a KilnTraceRequest. It plays the run up to the launch in question, once to
 * find a cell's writer if it must, and once to record. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "core/log/kiln-log-private.h"
#include "core/run/kiln-arithmetic.h"
#include "core/run/kiln-cell.h"
#include "core/trace/kiln-trace-memory.h"
#include "engine/run/kiln-performance.h"
#include "engine/run/kiln-run-private.h"
#include "engine/run/kiln-tracing.h"

struct _KilnTracer
{
  KilnPerformance *performance;
  const KilnTraceRequest *request;
  KilnTracing *tracing;

  KilnTask task;
  KilnTask ordered; /* The launch at hand has this task. */
  guint64 position; /* This launch is to be recorded. */
  guint64 item[3];
  gboolean runs_earlier_groups;

  KilnOutputCell cell;
  GVariant *found; /* This is the last KILN_WIRE_CATCH that has a writer. */
};

void
kiln_tracing_free (KilnTracing *self)
{
  g_clear_pointer (&self->trace, kiln_trace_unref);
  g_clear_pointer (&self->writer, kiln_diagnostic_unref);
  g_ptr_array_unref (self->caveats);
  g_free (self);
}

static KilnBeat
get_beat (const KilnTracer *self, guint64 position)
{
  return kiln_schedule_get_beat (&self->performance->plan->schedule, position);
}

/* Talking to the plug-in */

static GBytes *
collect (KilnTracer *self, KilnTaskPart part, GError **error)
{
  g_autoptr (GVariant) content = kiln_run_session_call (
      self->performance->session, KILN_MESSAGE_COLLECT, g_variant_new_uint32 (part), 0, error);

  return content != NULL ? g_variant_get_data_as_bytes (content) : NULL;
}

gboolean
kiln_tracer_start_launch (KilnTracer *self, GError **error)
{
  const KilnPerformance *performance = self->performance;
  const KilnPlan *plan = performance->plan;
  gboolean is_last = performance->position + 1 == performance->end;
  KilnTaskOrder order = { .marks = plan->schedule.n_steps * plan->schedule.n_rounds == 1 };
  guint argument;

  if (self->task == KILN_TASK_RECORD && is_last)
    {
      order.task = KILN_TASK_RECORD;
      memcpy (order.item, self->item, sizeof order.item);
      order.limit = self->request->limit > 0 ? MIN (self->request->limit, KILN_MAX_TRACE_LIMIT)
                                             : KILN_DEFAULT_TRACE_LIMIT;
      order.runs_earlier_groups = self->runs_earlier_groups;
      order.checks = self->request->has_sighting;
    }
  else if (self->task == KILN_TASK_HUNT &&
           (is_last || kiln_plan_get_memory (plan, self->cell.memory)->is_named) &&
           kiln_cell_find_argument (&self->cell, plan, get_beat (self, performance->position),
                                    &argument, &order.offset))
    {
      order.task = KILN_TASK_HUNT;
      order.argument = argument;
      order.size = self->cell.size;
      order.may_skip = is_last && !self->request->runs_earlier_groups;
    }

  self->ordered = order.task;
  return kiln_run_session_order (performance->session, &order, error);
}

static gboolean
collect_catch (KilnTracer *self, GError **error)
{
  g_autoptr (GBytes) bytes = collect (self, KILN_PART_TABLES, error);
  g_autoptr (GVariant) found = NULL;
  guint64 n_writers;

  if (bytes == NULL)
    return FALSE;

  found = g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE (KILN_WIRE_CATCH), bytes, FALSE));
  g_variant_get_child (found, 0, "t", &n_writers);
  if (n_writers > 0)
    {
      g_clear_pointer (&self->found, g_variant_unref);
      self->found = g_steal_pointer (&found);
      self->position = self->performance->position;
    }
  return TRUE;
}

static gboolean
collect_record (KilnTracer *self, GError **error)
{
  const KilnPerformance *performance = self->performance;
  KilnBeat beat = get_beat (self, self->position);
  const KilnTraceSetting setting = { performance->programs[beat.step]->cooked, performance->plan,
                                     beat, self->runs_earlier_groups };
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  KilnTracing *tracing = self->tracing;

  while (parts->len < KILN_N_PARTS)
    {
      GBytes *part = collect (self, parts->len, error);

      if (part == NULL)
        return FALSE;
      g_ptr_array_add (parts, part);
    }

  g_clear_pointer (&tracing->trace, kiln_trace_unref);
  tracing->trace = kiln_trace_new ((GBytes **) parts->pdata, &setting, error);
  if (tracing->trace == NULL)
    return FALSE;
  tracing->item = kiln_trace_find_item (tracing->trace, self->item);
  return tracing->item != KILN_TRACE_NONE || kiln_refuse_answer (error);
}

gboolean
kiln_tracer_end_launch (KilnTracer *self, GError **error)
{
  if (self->ordered == KILN_TASK_HUNT && !collect_catch (self, error))
    return FALSE;
  if (self->ordered == KILN_TASK_RECORD && !collect_record (self, error))
    return FALSE;

  /* The worker launches a kernel of its own when it prepares a run. */
  return self->ordered == KILN_TASK_NONE ||
         kiln_run_session_order (self->performance->session, &(KilnTaskOrder){ 0 }, error);
}

/* Each pass starts afresh, and only the last one's findings are told. */
static gboolean
play (KilnTracer *self, KilnTask task, guint64 last)
{
  KilnPerformance *performance = self->performance;

  self->task = task;
  performance->position = 0;
  performance->end = last + 1;
  performance->run->status = KILN_RUN_OK;
  *performance->run->output = '\0';
  g_ptr_array_set_size (performance->run->diagnostics, 0);
  return kiln_performance_play (performance);
}

/* Choosing the launch and the work-item */

G_GNUC_PRINTF (2, 3)
static gboolean
refuse (KilnTracer *self, const char *format, ...)
{
  g_autoptr (GError) error = NULL;
  va_list arguments;

  va_start (arguments, format);
  error = g_error_new_valist (KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP, format, arguments);
  va_end (arguments);
  kiln_run_fail (self->performance->run, error);
  return FALSE;
}

static gboolean
choose_launch (KilnTracer *self, KilnMoment moment)
{
  const KilnPlan *plan = self->performance->plan;
  const KilnSchedule *schedule = &plan->schedule;
  guint step = moment.step == 0 && moment.rounds > 0 ? schedule->first_looped : 0;

  while (moment.step > 0 && step < schedule->n_steps &&
         MAX (plan->steps[step].setup->number, 1) != moment.step)
    step++;
  if (step == schedule->n_steps)
    return refuse (self, _ ("the run has no step %u"), moment.step);

  if (!kiln_schedule_is_looped (schedule, step))
    self->position = step < schedule->first_looped
                         ? step
                         : kiln_schedule_count_beats (schedule) - (schedule->n_steps - step);
  else if (moment.rounds < schedule->n_rounds)
    self->position =
        kiln_schedule_locate_rounds (schedule, moment.rounds) + step - schedule->first_looped;
  else
    return refuse (self, _ ("the run has no round %u; its last is round %u"), moment.rounds,
                   schedule->n_rounds - 1);
  return TRUE;
}

static gboolean
choose_item (KilnTracer *self, const guint64 item[3], guint n_coordinates)
{
  const KilnPlannedLaunch *launch =
      kiln_plan_get_launch (self->performance->plan, get_beat (self, self->position));
  g_autofree char *asked = NULL;
  g_autofree char *first = NULL;
  g_autofree char *last = NULL;
  gboolean is_inside = TRUE;
  guint64 ends[3];

  for (guint i = 0; i < 3; i++)
    {
      self->item[i] = i < n_coordinates ? item[i] : launch->offset[i];
      ends[i] = launch->offset[i] + launch->global[i] - 1;
      is_inside &= self->item[i] >= launch->offset[i] && self->item[i] <= ends[i];
    }
  if (kiln_sizes_multiply (launch->local) > KILN_MAX_RECORDED_ITEMS)
    return refuse (self, _ ("a work-group of more than %u work-items cannot be recorded"),
                   KILN_MAX_RECORDED_ITEMS);
  if (is_inside)
    return TRUE;

  asked = kiln_sizes_to_string (item, n_coordinates, ",");
  first = kiln_sizes_to_string (launch->offset, launch->n_dimensions, ",");
  last = kiln_sizes_to_string (ends, launch->n_dimensions, ",");
  return refuse (self, _ ("the launch has no work-item %s; its global IDs go from %s to %s"), asked,
                 first, last);
}

/* The writer of a cell */

static char *
describe_writer (const KilnTracer *self)
{
  const KilnPlan *plan = self->performance->plan;
  KilnBeat beat = get_beat (self, self->position);
  g_autofree char *where = kiln_plan_describe_beats (plan, beat, beat);
  g_autofree char *item =
      kiln_sizes_to_string (self->item, kiln_plan_get_launch (plan, beat)->n_dimensions, ",");
  /* Translators: a global ID such as “3,5”, and a cell such as “out[12]” */
  g_autofree char *words =
      g_strdup_printf (_ ("work-item %s is the last to write %s"), item, self->request->cell);

  return where != NULL ? g_strconcat (where, ": ", words, NULL) : g_steal_pointer (&words);
}

static gboolean
take_writer (KilnTracer *self)
{
  KilnCooked *cooked = self->performance->programs[get_beat (self, self->position).step]->cooked;
  g_autofree char *message = NULL;
  guint64 n_writers, item[3];
  KilnLogPosition position;
  gboolean ran_all;

  g_variant_get (self->found, "(t(ttt)^&ayuub)", &n_writers, &item[0], &item[1], &item[2],
                 &position.file, &position.line, &position.column, &ran_all);
  if (!choose_item (self, item, 3))
    return FALSE;

  message = describe_writer (self);
  self->tracing->writer =
      position.line > 0 ? kiln_log_diagnose (cooked, KILN_SEVERITY_NOTE, message, &position,
                                             kiln_log_find_cooked_line (cooked, &position, NULL))
                        : kiln_diagnostic_new (KILN_SEVERITY_NOTE, message);
  self->runs_earlier_groups |= n_writers > 1 && ran_all;
  if (n_writers > 1)
    g_ptr_array_add (self->tracing->caveats,
                     g_strdup_printf (_ ("Several work-groups write %s. A device takes them in any "
                                         "order, so another may be the last there."),
                                      self->request->cell));
  else if (!ran_all)
    g_ptr_array_add (self->tracing->caveats,
                     g_strdup_printf (_ ("The launch is large, so the search ended with the first "
                                         "work-group that writes %s. If another writes it too, "
                                         "that is a race, which a check finds."),
                                      self->request->cell));
  return TRUE;
}

static gboolean
hunt (KilnTracer *self)
{
  KilnPerformance *performance = self->performance;
  g_autoptr (GError) error = NULL;
  g_autofree char *message = NULL;
  guint64 end = performance->end, offset;
  guint argument;

  if (!kiln_cell_parse (&self->cell, self->request->cell, performance->plan, performance->outputs,
                        &error))
    return refuse (self, "%s", error->message);

  while (end > 0 && !kiln_cell_find_argument (&self->cell, performance->plan,
                                              get_beat (self, end - 1), &argument, &offset))
    end--;
  if (end > 0 && !play (self, KILN_TASK_HUNT, end - 1))
    return FALSE;
  if (self->found != NULL)
    return take_writer (self);

  message = g_strdup_printf (_ ("no work-item writes %s, so it keeps the value that it was given"),
                             self->request->cell);
  self->tracing->writer = kiln_diagnostic_new (KILN_SEVERITY_NOTE, message);
  return TRUE;
}

static const KilnTraceStep *
find_write (const KilnTracer *self)
{
  const KilnTrace *trace = self->tracing->trace;
  guint argument, time = KILN_TRACE_NONE;
  guint64 offset;

  kiln_cell_find_argument (&self->cell, self->performance->plan, get_beat (self, self->position),
                           &argument, &offset);
  for (guint i = 0; i < trace->regions->len; i++)
    {
      const KilnTraceRegion *region = &g_array_index (trace->regions, KilnTraceRegion, i);
      const KilnTraceAddress address = { region->space, 0, region->block,
                                         (gint64) (region->start + offset) };

      if (region->argument == argument)
        time = kiln_trace_find_store (trace, &address, self->cell.size, trace->n_events);
    }

  if (time == KILN_TRACE_NONE || trace->events[time].item != self->tracing->item ||
      trace->items[self->tracing->item].cut != KILN_TRACE_NONE)
    return NULL;
  return kiln_trace_find_step (trace, self->tracing->item, time);
}

/* Recording */

static gboolean
record (KilnTracer *self)
{
  KilnTracing *tracing = self->tracing;

  if (!play (self, KILN_TASK_RECORD, self->position))
    return FALSE;

  if (self->request->cell != NULL)
    tracing->focus = find_write (self);
  else if (self->request->has_sighting)
    tracing->focus = kiln_trace_find_sighting (tracing->trace, &self->request->sighting);
  else
    tracing->focus = kiln_trace_get_first_step (tracing->trace, tracing->item);
  return TRUE;
}

/* What a group writes, or does wrong, can depend on what the groups before it have left. */
static gboolean
needs_earlier_groups (const KilnTracer *self)
{
  const KilnTrace *trace = self->tracing->trace;
  const guint64 *group = trace->facts.group;

  return (self->request->cell != NULL || self->request->has_sighting) &&
         !self->runs_earlier_groups && (group[0] | group[1] | group[2]) != 0 &&
         (trace->has_global_atomics || (self->tracing->focus == NULL &&
                                        trace->items[self->tracing->item].cut == KILN_TRACE_NONE));
}

/* The work-item that was asked for may wait for one that spins, or miss what that would write. */
static void
tell_of_stop (KilnTracing *self)
{
  const KilnTrace *trace = self->trace;

  for (guint i = 0; i < trace->n_items && trace->items[self->item].cut == KILN_TRACE_NONE; i++)
    if (trace->items[i].stop != KILN_TRACE_NONE && trace->items[i].n_steps > 0)
      {
        g_ptr_array_add (self->caveats, kiln_trace_describe_cut (trace, i));
        return;
      }
}

static void
conclude (KilnTracing *self)
{
  const KilnTrace *trace = self->trace;

  self->is_exact = self->focus != NULL;
  if (self->is_exact)
    self->item = self->focus->item;
  else
    self->focus = kiln_trace_find_step (trace, self->item, trace->n_events);
  g_ptr_array_extend (self->caveats, trace->caveats, (GCopyFunc) (void *) g_strdup, NULL);
  tell_of_stop (self);
  if (!self->is_exact)
    g_ptr_array_add (self->caveats, g_strdup (_ ("The record does not reach that moment, so it "
                                                 "opens at the work-item’s last step.")));
}

static gboolean
aim (KilnTracer *self)
{
  const KilnTraceRequest *request = self->request;

  if (request->cell != NULL)
    return hunt (self);
  if (request->has_sighting)
    return choose_launch (self, request->sighting.launch) &&
           choose_item (self, request->sighting.item, 3);
  return choose_launch (self, request->launch) &&
         choose_item (self, request->item, request->n_coordinates);
}

static gboolean
carry_out (KilnTracer *self)
{
  if (!aim (self))
    return FALSE;
  if (self->request->cell != NULL && self->found == NULL)
    return TRUE;
  if (!record (self))
    return FALSE;

  if (needs_earlier_groups (self))
    {
      self->runs_earlier_groups = TRUE;
      if (!record (self))
        return FALSE;
    }
  conclude (self->tracing);
  return TRUE;
}

void
kiln_performance_trace (KilnPerformance *performance)
{
  const KilnTraceRequest *request = performance->session->target->trace;
  KilnTracer self = { performance, request, g_new0 (KilnTracing, 1),
                      .runs_earlier_groups = request->runs_earlier_groups };

  self.tracing->caveats = g_ptr_array_new_with_free_func (g_free);
  performance->tracer = &self;
  if (carry_out (&self))
    performance->run->tracing = g_steal_pointer (&self.tracing);
  performance->tracer = NULL;
  g_clear_pointer (&self.tracing, kiln_tracing_free);
  g_clear_pointer (&self.found, g_variant_unref);
}
