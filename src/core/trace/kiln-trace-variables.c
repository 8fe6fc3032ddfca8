#include "core/trace/kiln-trace-variables.h"

#include "core/trace/kiln-trace-private.h"

#define MAX_EFFECTS 16

/* Only so many bytes of a variable are searched for a first store. */
#define MAX_SEARCHED (64 << 10)

static const KilnTraceVariable *
get_variable (const KilnTrace *self, guint index)
{
  return &g_array_index (self->variables, KilnTraceVariable, index);
}

static guint
get_parent (const KilnTrace *self, guint scope)
{
  return g_array_index (self->scopes, KilnTraceScope, scope).parent;
}

/* A parameter is stored before it is declared. */
KilnTraceValue
kiln_trace_get_declared (const KilnTrace *self, guint declaration, guint time)
{
  const KilnEvent *event = &self->events[declaration];
  const KilnTraceVariable *variable = get_variable (self, event->size);

  return (KilnTraceValue){ variable->type,
                           { KILN_SPACE_PRIVATE, event->item, event->block, (gint64) event->offset,
                             variable->is_parameter ? 0 : declaration },
                           time };
}

static const KilnTraceRegion *
find_own_region (const KilnTrace *self, const KilnTraceVariable *variable)
{
  for (guint i = 0; i < self->regions->len; i++)
    if (g_array_index (self->regions, KilnTraceRegion, i).variable == variable)
      return &g_array_index (self->regions, KilnTraceRegion, i);
  return NULL;
}

/* A variable is declared before its line's first instruction, and must not hide another yet. */
static gboolean
bind (const KilnTrace *self,
      const KilnTraceStep *frame,
      guint time,
      guint index,
      KilnTraceValue *value)
{
  const KilnTraceVariable *variable = get_variable (self, index);
  guint declaration = kiln_trace_find_declaration (self, frame->item, index, frame->time);
  guint line = kiln_trace_get_line (self, frame)->number;
  const KilnTraceRegion *region;

  if (declaration != KILN_TRACE_NONE)
    {
      *value = kiln_trace_get_declared (self, declaration, time);
      return variable->is_parameter || variable->line < line ||
             kiln_trace_find_store (self, &value->address, MIN (variable->type->size, MAX_SEARCHED),
                                    time) != KILN_TRACE_NONE;
    }

  if ((region = find_own_region (self, variable)) == NULL)
    return FALSE;
  *value = kiln_trace_region_get_value (region, time);
  value->address.item = frame->item;
  return variable->scope == 0 || variable->line <= line;
}

static int
compare_bindings (gconstpointer first, gconstpointer second)
{
  const KilnTraceBinding *a = first, *b = second;

  return (a->line > b->line) - (a->line < b->line);
}

GArray *
kiln_trace_list_variables (const KilnTrace *self, const KilnTraceStep *frame, guint time)
{
  GArray *all = g_array_new (FALSE, FALSE, sizeof (KilnTraceBinding));
  g_autoptr (GArray) own = g_array_new (FALSE, FALSE, sizeof (KilnTraceBinding));
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint scope = kiln_trace_get_site (self, frame->site)->scope; scope != 0;
       scope = get_parent (self, scope))
    {
      const GArray *residents = kiln_trace_get_whole (self)->residents->pdata[scope];

      g_array_set_size (own, 0);
      for (guint i = 0; i < residents->len; i++)
        {
          guint index = g_array_index (residents, guint, i);
          const KilnTraceVariable *variable = get_variable (self, index);
          KilnTraceBinding binding = { variable->name, .line = variable->line };

          if (*variable->name == '\0' || !bind (self, frame, time, index, &binding.value))
            continue;
          binding.is_shadowed = !g_hash_table_add (names, (gpointer) variable->name);
          g_array_append_val (own, binding);
        }
      g_array_sort (own, compare_bindings);
      g_array_prepend_vals (all, own->data, own->len);
    }
  return all;
}

gboolean
kiln_trace_find_variable (const KilnTrace *self,
                          const KilnTraceStep *frame,
                          guint time,
                          const char *name,
                          KilnTraceValue *value)
{
  for (guint scope = kiln_trace_get_site (self, frame->site)->scope;;
       scope = get_parent (self, scope))
    {
      const GArray *residents = kiln_trace_get_whole (self)->residents->pdata[scope];

      for (guint i = 0; i < residents->len; i++)
        if (g_str_equal (get_variable (self, g_array_index (residents, guint, i))->name, name) &&
            bind (self, frame, time, g_array_index (residents, guint, i), value))
          return TRUE;
      if (scope == 0)
        break;
    }

  for (guint i = 0; i < self->regions->len; i++)
    if (g_str_equal (g_array_index (self->regions, KilnTraceRegion, i).name, name))
      {
        *value =
            kiln_trace_region_get_value (&g_array_index (self->regions, KilnTraceRegion, i), time);
        return TRUE;
      }
  return FALSE;
}

static void
clear_effect (gpointer data)
{
  g_free (((KilnTraceEffect *) data)->name);
}

static void
add_effect (const KilnTrace *self,
            GArray *effects,
            const KilnTraceAddress *address,
            gsize size,
            guint time)
{
  KilnTraceEffect effect = { .is_stray = (self->events[time].flags & KILN_EVENT_IS_STRAY) != 0 };

  effect.name = kiln_trace_name_address (self, address, size, time + 1, &effect.value);
  if (effect.name == NULL)
    return;

  for (guint i = 0; i < effects->len; i++)
    if (g_str_equal (g_array_index (effects, KilnTraceEffect, i).name, effect.name))
      g_array_remove_index (effects, i);
  g_array_append_val (effects, effect);

  /* A wide store, such as that of vstore4(), fills several elements. */
  if (effect.value.type->size - 1 < size - 1 && effects->len < MAX_EFFECTS && !effect.is_stray &&
      !effect.value.is_detached && effect.value.address.offset == address->offset)
    {
      KilnTraceAddress rest = *address;

      rest.offset += (gint64) effect.value.type->size;
      add_effect (self, effects, &rest, size - effect.value.type->size, time);
    }
}

GArray *
kiln_trace_list_effects (const KilnTrace *self, const KilnTraceStep *step)
{
  const KilnTraceItem *item = &self->items[step->item];
  guint end = step + 1 < item->steps + item->n_steps ? step[1].time : MIN (item->cut, item->end);
  GArray *effects = g_array_new (FALSE, FALSE, sizeof (KilnTraceEffect));

  g_array_set_clear_func (effects, clear_effect);
  for (guint time = step->time; time < MIN (end, self->n_events) && effects->len < MAX_EFFECTS;
       time++)
    {
      const KilnEvent *event = &self->events[time];
      KilnTraceAddress address;

      if (event->item != step->item)
        continue;
      if (event->kind == KILN_EVENT_CALL)
        break;
      if (event->kind != KILN_EVENT_STORE)
        continue;
      address = kiln_trace_locate_event (self, time);
      add_effect (self, effects, &address, event->size, time);
    }
  return effects;
}
