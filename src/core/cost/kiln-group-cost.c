/* This file pairs up the events of a record as a GPU would run them, and adds up their costs. */

#include "core/cost/kiln-group-cost.h"

#include <stdlib.h>
#include <string.h>

#include "core/cost/kiln-cost-advice.h"
#include "core/log/kiln-log-private.h"

typedef enum
{
  ACT_GLOBAL_LOAD,
  ACT_GLOBAL_STORE,
  ACT_LOCAL_LOAD,
  ACT_LOCAL_STORE,
  ACT_BRANCH,
  ACT_LINE,
  ACT_NONE,
} Act;

/* The entries of one @context, @place and @act happen together. */
typedef struct
{
  guint context;
  guint place; /* This is the site, or the cooked line for ACT_LINE. */
  guint time;
  guint8 act;
  guint8 lane;
} Entry;

typedef struct
{
  KilnCostSpot *spot;
  KilnHabits habits;
  double worst;
} Tally;

typedef struct
{
  const KilnTrace *trace;
  KilnGroupCost *cost;
  GHashTable *lines;  /* This finds the KilnLineCost of a KilnTraceLine. */
  Tally *tallies;     /* There is one for each site and each act before ACT_LINE. */
  GArray *touched[2]; /* These are the KilnByteSpans that are read, and that are written. */
  guint first_item;   /* The 32 work-items at hand start here. */
  guint32 cut_lanes;
} Walk;

static void
free_spot (gpointer data)
{
  KilnCostSpot *spot = data;

  g_free (spot->memory);
  g_free (spot->advice);
  g_free (spot);
}

static void
free_line (gpointer data)
{
  KilnLineCost *line = data;

  kiln_diagnostic_unref (line->where);
  g_ptr_array_unref (line->spots);
  g_free (line);
}

void
kiln_group_cost_free (KilnGroupCost *self)
{
  g_free (self->kernel);
  g_free (self->where);
  g_object_unref (self->cooked);
  g_ptr_array_unref (self->lines);
  g_free (self);
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  const KilnTraceLine *one = *(KilnTraceLine *const *) a, *other = *(KilnTraceLine *const *) b;
  int order = strcmp (one->file, other->file);

  return order != 0 ? order : (one->number > other->number) - (one->number < other->number);
}

/* Several lines of the program may lie on one line of a file, and share its figures. */
static void
add_lines (Walk *self)
{
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();
  KilnLineCost *cost = NULL;

  g_ptr_array_extend (sorted, self->trace->lines, NULL, NULL);
  g_ptr_array_sort (sorted, compare_lines);
  for (guint i = 0; i < sorted->len; i++)
    {
      const KilnTraceLine *line = sorted->pdata[i];
      const KilnLogPosition position = { (char *) line->file, line->number };

      if (i == 0 || compare_lines (&sorted->pdata[i - 1], &sorted->pdata[i]) != 0)
        {
          cost = g_new0 (KilnLineCost, 1);
          cost->where = kiln_log_diagnose (self->trace->cooked, KILN_SEVERITY_NOTE, "", &position,
                                           line->cooked_line);
          cost->spots = g_ptr_array_new_with_free_func (free_spot);
          g_ptr_array_add (self->cost->lines, cost);
        }
      g_hash_table_insert (self->lines, (gpointer) line, cost);
    }
}

static KilnLineCost *
get_line (const Walk *self, guint site)
{
  return g_hash_table_lookup (self->lines, kiln_trace_get_site (self->trace, site)->line);
}

static guint64
get_address (const KilnEvent *event)
{
  return ((guint64) event->block << KILN_OFFSET_BITS) + event->offset;
}

static const KilnTraceRegion *
find_region (const Walk *self, const KilnEvent *event)
{
  return kiln_trace_find_region (self->trace, kiln_event_get_space (event), event->block,
                                 (gint64) event->offset);
}

/* Returns whether the kernel itself moves these bytes of local or global memory. */
static gboolean
is_access (const Walk *self, const KilnEvent *event)
{
  return (event->kind == KILN_EVENT_LOAD || event->kind == KILN_EVENT_STORE) &&
         kiln_event_get_space (event) != KILN_SPACE_PRIVATE && event->size > 0 &&
         (event->flags & KILN_EVENT_IS_STRAY) == 0 &&
         !g_str_equal (kiln_trace_get_site (self->trace, event->site)->callee, "printf");
}

static Act
classify (const Walk *self, const KilnEvent *event)
{
  gboolean is_store = event->kind == KILN_EVENT_STORE;
  const KilnTraceRegion *region;

  if (event->kind == KILN_EVENT_BRANCH)
    return ACT_BRANCH;

  /* An atomic's load stands for all of it. */
  if (!is_access (self, event) || (event->flags & KILN_EVENT_IS_BY_GROUP) != 0 ||
      (is_store && (event->flags & KILN_EVENT_IS_ATOMIC) != 0))
    return ACT_NONE;
  if (kiln_event_get_space (event) == KILN_SPACE_LOCAL)
    return is_store ? ACT_LOCAL_STORE : ACT_LOCAL_LOAD;

  /* Constant memory and images have caches and rules of their own. */
  region = find_region (self, event);
  if (region == NULL || (region->flags & (KILN_REGION_IS_CONSTANT | KILN_REGION_IS_IMAGE)) != 0)
    return ACT_NONE;
  return is_store ? ACT_GLOBAL_STORE : ACT_GLOBAL_LOAD;
}

static void
count_work (Walk *self, const KilnEvent *event)
{
  KilnLineCost *line;

  if (event->kind == KILN_EVENT_LINE && event->size > 0)
    {
      self->cost->totals.flops += event->size;
      if ((line = get_line (self, event->site)) != NULL)
        line->flops += event->size;
    }
  else if (kiln_event_get_space (event) == KILN_SPACE_GLOBAL && is_access (self, event))
    {
      const KilnByteSpan span = { get_address (event), get_address (event) + event->size };

      g_array_append_val (self->touched[event->kind == KILN_EVENT_STORE], span);
    }
}

static void
add_entry (const Walk *self, GPtrArray *lists, guint time, Act act, guint place)
{
  guint item = self->trace->events[time].item;
  const Entry entry = { self->trace->event_contexts[time], place, time, act, item % KILN_N_LANES };

  if (entry.context != KILN_TRACE_NONE)
    g_array_append_val (lists->pdata[item / KILN_N_LANES], entry);
}

/* Returns an array of entries for each 32 work-items. */
static GPtrArray *
list_entries (Walk *self)
{
  const KilnTrace *trace = self->trace;
  GPtrArray *lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  while (lists->len * KILN_N_LANES < trace->n_items)
    g_ptr_array_add (lists, g_array_new (FALSE, FALSE, sizeof (Entry)));

  for (guint time = 0; time < trace->n_events; time++)
    {
      const KilnEvent *event = &trace->events[time];
      Act act = classify (self, event);

      count_work (self, event);
      if (act != ACT_NONE && kiln_trace_get_site (trace, event->site)->line != NULL)
        add_entry (self, lists, time, act, event->site);
    }

  for (const KilnTraceItem *item = trace->items; item < trace->items + trace->n_items; item++)
    for (const KilnTraceStep *step = item->steps; step < item->steps + item->n_steps; step++)
      if (!step->is_resumed)
        {
          get_line (self, step->site)->executions++;
          add_entry (self, lists, step->time, ACT_LINE,
                     kiln_trace_get_line (trace, step)->cooked_line);
        }
  return lists;
}

static int
compare_occasions (const Entry *one, const Entry *other)
{
  if (one->context != other->context)
    return one->context < other->context ? -1 : 1;
  if (one->place != other->place)
    return one->place < other->place ? -1 : 1;
  return one->act - other->act;
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  const Entry *one = a, *other = b;
  int order = compare_occasions (one, other);

  if (order == 0)
    order = one->lane - other->lane;
  return order != 0 ? order : (one->time > other->time) - (one->time < other->time);
}

static Tally *
get_tally (Walk *self, const KilnEvent *event, Act act)
{
  Tally *tally = &self->tallies[(gsize) event->site * ACT_LINE + act];
  const KilnTraceRegion *region;

  if (tally->spot != NULL)
    return tally;

  region = act != ACT_BRANCH ? find_region (self, event) : NULL;
  *tally = (Tally){ g_new (KilnCostSpot, 1), { self->trace->facts.size[0], region }, -1 };
  *tally->spot = (KilnCostSpot){
    .kind = act == ACT_BRANCH       ? KILN_COST_DIVERGENCE
            : act >= ACT_LOCAL_LOAD ? KILN_COST_BANKS
                                    : KILN_COST_SECTORS,
    .is_store = event->kind == KILN_EVENT_STORE,
    .memory = act != ACT_BRANCH ? g_strdup (region != NULL ? region->name : "?") : NULL,
    .column = kiln_trace_get_site (self->trace, event->site)->column,
  };
  g_ptr_array_add (get_line (self, event->site)->spots, tally->spot);
  return tally;
}

/* Returns whether the work-item's next event after a branch lies outside the branch's loop. */
static gboolean
leaves_loop (const KilnTrace *trace, guint time)
{
  const KilnTraceContext *context = kiln_trace_get_context (trace, trace->event_contexts[time]);

  return context->loop != 0 && time + 1 < trace->n_events &&
         trace->events[time + 1].item == trace->events[time].item &&
         trace->event_contexts[time + 1] <= context->parent;
}

static void
charge_request (Walk *self, const Entry *entry, const KilnRequest *request, guint32 leavers)
{
  Tally *tally = get_tally (self, &self->trace->events[entry->time], entry->act);
  KilnCostTotals *totals = &self->cost->totals;
  KilnCostSpot *spot = tally->spot;
  KilnCharge charge;
  double badness;

  if (spot->kind == KILN_COST_DIVERGENCE)
    {
      badness = kiln_request_count_changes (request);
      charge = (KilnCharge){ badness > 0, 1 };
    }
  else
    {
      gboolean is_global = spot->kind == KILN_COST_SECTORS;

      charge = (is_global ? kiln_request_count_sectors : kiln_request_count_passes) (request);
      badness = (double) (charge.taken - charge.ideal);
      *(is_global ? &totals->sectors : &totals->bank_passes) += charge.taken;
      totals->requests++;
      kiln_habits_observe (&tally->habits, request);
    }

  spot->n_requests++;
  spot->sum.taken += charge.taken;
  spot->sum.ideal += charge.ideal;
  if (badness > tally->worst)
    {
      tally->worst = badness;
      tally->habits.leaves_loop = leavers != 0 && leavers != request->active;
      spot->example = *request;
    }
}

/* Takes the next entry of each lane, whose entries lie from @next to @ends. */
static gboolean
take_request (Walk *self, const Entry **next, const Entry *const *ends)
{
  KilnRequest request = { self->first_item };
  const Entry *entry = NULL;
  guint32 leavers = 0;

  for (guint lane = 0; lane < KILN_N_LANES; lane++)
    if (next[lane] != NULL && next[lane] != ends[lane])
      {
        const KilnEvent *event = &self->trace->events[(entry = next[lane]++)->time];

        request.active |= 1U << lane;
        request.targets[lane] = get_address (event);
        request.size = MAX (request.size, event->size);
        request.is_atomic = (event->flags & KILN_EVENT_IS_ATOMIC) != 0;
        if (entry->act == ACT_BRANCH && leaves_loop (self->trace, entry->time))
          leavers |= 1U << lane;
      }
  if (entry == NULL)
    return FALSE;

  if (entry->act == ACT_LINE)
    {
      get_line (self, self->trace->events[entry->time].site)->turns++;
      self->cost->totals.turns++;
    }
  /* Nobody knows whether a work-item that has been cut would have taken part. */
  else if ((self->cut_lanes & ~request.active) == 0)
    charge_request (self, entry, &request, leavers);
  return TRUE;
}

static void
walk_lanes (Walk *self, GArray *entries)
{
  const KilnTrace *trace = self->trace;
  guint index = 0;

  self->cut_lanes = 0;
  for (guint i = self->first_item; i < MIN (self->first_item + KILN_N_LANES, trace->n_items); i++)
    if (trace->items[i].cut != KILN_TRACE_NONE)
      self->cut_lanes |= 1U << i % KILN_N_LANES;
  self->cost->is_cut |= self->cut_lanes != 0;

  g_array_sort (entries, compare_entries);
  while (index < entries->len)
    {
      const Entry *first = &g_array_index (entries, Entry, index);
      const Entry *next[KILN_N_LANES] = { NULL }, *ends[KILN_N_LANES] = { NULL };

      for (const Entry *entry = first;
           index < entries->len && compare_occasions (first, entry) == 0; entry++, index++)
        {
          if (next[entry->lane] == NULL)
            next[entry->lane] = entry;
          ends[entry->lane] = entry + 1;
        }
      while (take_request (self, next, ends))
        continue;
    }
}

static int
compare_spots (gconstpointer a, gconstpointer b)
{
  const KilnCostSpot *one = *(KilnCostSpot *const *) a, *other = *(KilnCostSpot *const *) b;

  return (one->column > other->column) - (one->column < other->column);
}

/* Of two that are equally far from their ideals, the worse one takes more for each request. */
static gboolean
is_worse (const KilnCostSpot *one, const KilnCostSpot *other)
{
  guint64 ours = one->sum.taken * other->sum.ideal, theirs = other->sum.taken * one->sum.ideal;

  return ours != theirs ? ours > theirs
                        : one->sum.taken * other->n_requests > other->sum.taken * one->n_requests;
}

static void
conclude_line (KilnLineCost *line)
{
  g_ptr_array_sort (line->spots, compare_spots);
  for (guint i = 0; i < line->spots->len; i++)
    {
      const KilnCostSpot *spot = line->spots->pdata[i];

      if (line->worst[spot->kind] == NULL || is_worse (spot, line->worst[spot->kind]))
        line->worst[spot->kind] = spot;
      if (spot->kind == KILN_COST_DIVERGENCE)
        line->branches = (KilnCharge){ line->branches.taken + spot->sum.taken,
                                       line->branches.ideal + spot->sum.ideal };
    }
}

static void
conclude (Walk *self)
{
  GPtrArray *lines = self->cost->lines;
  guint n_kept = 0;

  for (gsize i = 0; i < (gsize) self->trace->sites->len * ACT_LINE; i++)
    if (self->tallies[i].spot != NULL)
      kiln_cost_spot_advise (self->tallies[i].spot, &self->tallies[i].habits);

  for (guint i = 0; i < lines->len; i++)
    {
      KilnLineCost *line = lines->pdata[i];

      conclude_line (line);
      if (line->executions > 0 || line->spots->len > 0)
        {
          lines->pdata[i] = lines->pdata[n_kept];
          lines->pdata[n_kept++] = line;
        }
    }
  g_ptr_array_set_size (lines, (int) n_kept);

  for (gsize i = 0; i < G_N_ELEMENTS (self->touched); i++)
    {
      KilnByteSpan *spans = (KilnByteSpan *) (void *) self->touched[i]->data;

      for (guint j = kiln_byte_spans_join (spans, self->touched[i]->len); j-- > 0;)
        self->cost->totals.bytes += spans[j].end - spans[j].start;
    }
}

KilnGroupCost *
kiln_group_cost_new (const KilnTrace *trace)
{
  KilnGroupCost *self = g_new (KilnGroupCost, 1);
  g_autoptr (GHashTable) lines = g_hash_table_new (NULL, NULL);
  g_autofree Tally *tallies = g_new0 (Tally, (gsize) trace->sites->len * ACT_LINE);
  g_autoptr (GArray) read = g_array_new (FALSE, FALSE, sizeof (KilnByteSpan));
  g_autoptr (GArray) written = g_array_new (FALSE, FALSE, sizeof (KilnByteSpan));
  g_autoptr (GPtrArray) lists = NULL;
  Walk walk = { trace, self, lines, tallies, { read, written } };

  *self = (KilnGroupCost){ g_strdup (trace->kernel),
                           trace->launch,
                           g_strdup (trace->where),
                           trace->facts,
                           trace->n_items,
                           g_object_ref (trace->cooked),
                           g_ptr_array_new_with_free_func (free_line),
                           .has_global_atomics = trace->has_global_atomics };
  add_lines (&walk);
  lists = list_entries (&walk);
  for (guint i = 0; i < lists->len; i++, walk.first_item += KILN_N_LANES)
    walk_lanes (&walk, lists->pdata[i]);
  conclude (&walk);
  return self;
}

double
kiln_line_cost_get_ratio (const KilnLineCost *self, KilnCostKind kind)
{
  if (self->worst[kind] == NULL)
    return 0;
  return kiln_charge_get_ratio (kind == KILN_COST_DIVERGENCE ? self->branches
                                                             : self->worst[kind]->sum);
}

KilnDiagnostic *
kiln_group_cost_diagnose (const KilnGroupCost *self,
                          const KilnLineCost *line,
                          const KilnCostSpot *spot,
                          KilnSeverity severity,
                          const char *message)
{
  const KilnLogPosition position = { line->where->file, line->where->line, spot->column };

  return kiln_log_diagnose (self->cooked, severity, message, &position, line->where->cooked_line);
}
