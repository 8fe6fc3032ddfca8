#include "config.h"

#include <glib/gi18n-lib.h>

#include "core/run/kiln-arithmetic.h"
#include "core/trace/kiln-trace-private.h"

G_DEFINE_QUARK (KilnTraceError, kiln_trace_error)

static void
free_type (gpointer data)
{
  g_free (((KilnTraceType *) data)->members);
  g_free (data);
}

static GPtrArray *
new_list_of_arrays (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
}

KilnTrace *
kiln_trace_new (GBytes *const *parts, const KilnTraceSetting *setting, GError **error)
{
  const KilnPlan *plan = setting->plan;
  const KilnPlanStep *step = &plan->steps[setting->beat.step];
  KilnWholeTrace *self = g_atomic_rc_box_new (KilnWholeTrace);

  *self = (KilnWholeTrace){
    {
        .cooked = g_object_ref (setting->cooked),
        .macros = kiln_options_copy (step->kernel.scope),
        .kernel = g_strdup (step->kernel.signature->name),
        .launch = { setting->beat.rounds, MAX (step->setup->number, 1) },
        .where = kiln_plan_describe_beats (plan, setting->beat, setting->beat),
        .ran_earlier_groups = setting->ran_earlier_groups,
        .contexts = g_array_new (FALSE, TRUE, sizeof (KilnTraceContext)),
        .sites = g_array_new (FALSE, FALSE, sizeof (KilnTraceSite)),
        .scopes = g_array_new (FALSE, FALSE, sizeof (KilnTraceScope)),
        .variables = g_array_new (FALSE, FALSE, sizeof (KilnTraceVariable)),
        .regions = g_array_new (FALSE, FALSE, sizeof (KilnTraceRegion)),
        .lines = g_ptr_array_new_with_free_func (g_free),
        .caveats = g_ptr_array_new_with_free_func (g_free),
    },
    .texts = g_string_chunk_new (4096),
    .types = g_ptr_array_new_with_free_func (free_type),
    .loops = g_array_new (FALSE, FALSE, sizeof (guint)),
    .pieces = g_array_new (FALSE, FALSE, sizeof (KilnTracePiece)),
    .histories = kiln_histories_new (),
    .releases = g_array_new (FALSE, FALSE, sizeof (guint)),
    .barriers = new_list_of_arrays (),
    .residents = new_list_of_arrays (),
  };
  for (guint i = 0; i < KILN_N_PARTS; i++)
    self->parts[i] = g_bytes_ref (parts[i]);

  if (kiln_trace_read_tables (self, setting) && kiln_trace_read_events (self))
    {
      kiln_trace_add_caveats (self, kiln_plan_get_launch (plan, setting->beat));
      return &self->trace;
    }

  kiln_trace_unref (&self->trace);
  g_set_error_literal (error, KILN_TRACE_ERROR, KILN_TRACE_ERROR_MALFORMED,
                       _ ("The record of the work-group is malformed."));
  return NULL;
}

KilnTrace *
kiln_trace_ref (KilnTrace *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_trace (gpointer data)
{
  KilnWholeTrace *self = data;
  KilnTrace *trace = data;

  g_object_unref (trace->cooked);
  kiln_options_free (trace->macros);
  g_free (trace->kernel);
  g_free (trace->where);
  for (guint i = 0; i < trace->n_items; i++)
    g_free (trace->items[i].steps);
  g_free (trace->items);
  g_free (trace->event_contexts);
  g_array_unref (trace->contexts);
  g_array_unref (trace->sites);
  g_array_unref (trace->scopes);
  g_array_unref (trace->variables);
  g_array_unref (trace->regions);
  g_ptr_array_unref (trace->lines);
  g_ptr_array_unref (trace->caveats);

  for (guint i = 0; i < KILN_N_PARTS; i++)
    g_bytes_unref (self->parts[i]);
  g_string_chunk_free (self->texts);
  g_ptr_array_unref (self->types);
  g_array_unref (self->loops);
  g_array_unref (self->pieces);
  g_free (self->event_details);
  g_hash_table_unref (self->histories);
  g_array_unref (self->releases);
  g_ptr_array_unref (self->barriers);
  g_ptr_array_unref (self->residents);
}

void
kiln_trace_unref (KilnTrace *self)
{
  g_atomic_rc_box_release_full (self, clear_trace);
}

const char *
kiln_trace_get_function (const KilnTrace *self, const KilnTraceStep *step)
{
  guint scope = kiln_trace_get_site (self, step->site)->scope;

  return g_array_index (self->scopes, KilnTraceScope, scope).function;
}

const KilnTraceStep *
kiln_trace_get_caller (const KilnTrace *self, const KilnTraceStep *step)
{
  return step->caller != KILN_TRACE_NONE ? &self->items[step->item].steps[step->caller] : NULL;
}

guint
kiln_trace_find_item (const KilnTrace *self, const guint64 id[3])
{
  guint64 index = 0;

  for (guint i = 3; i-- > 0;)
    {
      guint64 local_id = id[i] - self->items[0].id[i];

      if (local_id >= self->facts.size[i])
        return KILN_TRACE_NONE;
      index = index * self->facts.size[i] + local_id;
    }
  return index;
}

char *
kiln_trace_name_item (const KilnTrace *self, guint item)
{
  return kiln_sizes_to_string (self->items[item].id, self->facts.n_dimensions, ",");
}

const KilnTraceStep *
kiln_trace_find_step (const KilnTrace *self, guint item, guint time)
{
  const KilnTraceStep *steps = self->items[item].steps;
  guint low = 0, high = self->items[item].n_steps;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (steps[middle].time <= time)
        low = middle + 1;
      else
        high = middle;
    }
  return low > 0 ? &steps[low - 1] : NULL;
}

const KilnTraceRegion *
kiln_trace_find_region (const KilnTrace *self, KilnSpace space, guint block, gint64 offset)
{
  const KilnTraceRegion *best = NULL;
  guint64 least = G_MAXUINT64;

  for (guint i = 0; i < self->regions->len; i++)
    {
      const KilnTraceRegion *region = &g_array_index (self->regions, KilnTraceRegion, i);
      guint64 distance = (guint64) offset - region->start;

      /* Of several parts of one buffer, one that holds the byte beats any that does not. */
      if (distance >= region->type->size)
        distance = G_MAXINT64 + MIN (distance, -distance) / 2;
      if (region->space == space && region->block == block && distance < least)
        {
          best = region;
          least = distance;
        }
    }
  return best;
}
