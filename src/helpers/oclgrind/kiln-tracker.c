#include "helpers/oclgrind/kiln-tracker.h"

#include <string.h>

#include "helpers/oclgrind/kiln-flow.h"
#include "helpers/oclgrind/kiln-hazards.h"
#include "helpers/oclgrind/kiln-image-rules.h"

typedef struct
{
  KilnShadow *memory;

  /* @registers maps the key of each register that has taints to those taints. */
  GHashTable *registers;
} ItemState;

struct _KilnTracker
{
  KilnOrigins *origins;
  KilnShadow *local;
  GHashTable *items; /* @items maps each work-item's key to its ItemState. */
  GHashTable *sampler_kinds;
  gboolean is_strict;
};

static void
free_item (gpointer data)
{
  ItemState *state = data;

  kiln_shadow_free (state->memory);
  g_hash_table_unref (state->registers);
  g_free (state);
}

KilnTracker *
kiln_tracker_new (gboolean is_strict, KilnReportFunc report, gconstpointer user_data)
{
  KilnTracker *self = g_new (KilnTracker, 1);

  *self = (KilnTracker){ kiln_origins_new (report, user_data), kiln_shadow_new (),
                         g_hash_table_new_full (NULL, NULL, NULL, free_item),
                         g_hash_table_new (NULL, NULL), is_strict };
  return self;
}

void
kiln_tracker_free (KilnTracker *self)
{
  g_hash_table_unref (self->items);
  g_hash_table_unref (self->sampler_kinds);
  kiln_shadow_free (self->local);
  kiln_origins_free (self->origins);
  g_free (self);
}

static ItemState *
get_item (KilnTracker *self, const KilnItem *item)
{
  ItemState *state = g_hash_table_lookup (self->items, item->key);

  if (state != NULL)
    return state;

  state = g_new (ItemState, 1);
  *state = (ItemState){ kiln_shadow_new (), g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  g_hash_table_insert (self->items, (gpointer) item->key, state);
  return state;
}

void
kiln_tracker_end_item (KilnTracker *self, const KilnItem *item)
{
  g_hash_table_remove (self->items, item->key);
}

KilnShadow *
kiln_tracker_get_shadow (KilnTracker *self, const KilnItem *item, KilnSpace space)
{
  if (space == KILN_SPACE_GLOBAL)
    return NULL;
  return space == KILN_SPACE_LOCAL ? self->local : get_item (self, item)->memory;
}

/* Registers */

static void
set_register (ItemState *state, const KilnRegister *target, const KilnTaint *taints)
{
  gsize size = kiln_register_get_size (target);

  if (kiln_taints_merge (taints, size) != NULL)
    g_hash_table_insert (state->registers, (gpointer) target->key,
                         g_memdup2 (taints, size * sizeof (KilnTaint)));
  else if (g_hash_table_size (state->registers) > 0)
    g_hash_table_remove (state->registers, target->key);
}

void
kiln_tracker_assign (KilnTracker *self,
                     const KilnItem *item,
                     const KilnRegister *to,
                     const KilnRegister *from)
{
  ItemState *state = get_item (self, item);

  if (kiln_register_get_size (to) == kiln_register_get_size (from))
    set_register (state, to, g_hash_table_lookup (state->registers, from->key));
}

/* Returns the taints of each operand, or NULL if none has any. */
static const KilnTaint **
list_operands (ItemState *state, const KilnInstruction *instruction)
{
  const KilnTaint **operands = NULL;

  for (guint i = 0; g_hash_table_size (state->registers) > 0 && i < instruction->n_operands; i++)
    {
      const KilnTaint *taints =
          g_hash_table_lookup (state->registers, instruction->operands[i].key);

      if (taints != NULL && operands == NULL)
        operands = g_new0 (const KilnTaint *, instruction->n_operands);
      if (taints != NULL)
        operands[i] = taints;
    }
  return operands;
}

/* Memory */

static KilnTaint *
find_taints (KilnTracker *self, const KilnStep *step, const KilnMemoryRange *extent)
{
  KilnShadow *shadow = kiln_tracker_get_shadow (self, step->item, extent->space);

  return shadow != NULL ? kiln_shadow_find (shadow, extent) : NULL;
}

static const KilnVariable *
get_variable (KilnTracker *self, const KilnStep *step, const KilnMemoryRange *extent)
{
  return kiln_shadow_get_variable (kiln_tracker_get_shadow (self, step->item, extent->space),
                                   extent->block);
}

/* Returns the taints of what @step reads from @extent, or NULL if there are none. A struct that is
 * read as a whole may have gaps that nothing is meant to fill, so only its members count. */
static KilnTaint *
read_taints (KilnTracker *self,
             const KilnStep *step,
             const KilnMemoryRange *extent,
             gboolean is_struct)
{
  const KilnTaint *stored = find_taints (self, step, extent);
  gboolean is_all_unwritten = !is_struct;
  const KilnVariable *variable;
  KilnTaint *taints;

  if (kiln_taints_merge (stored, extent->size) == NULL)
    return NULL;

  variable = get_variable (self, step, extent);
  taints = g_memdup2 (stored, extent->size * sizeof (KilnTaint));
  for (gsize i = 0; i < extent->size; i++)
    is_all_unwritten &= kiln_taint_is_unwritten (taints[i]) ||
                        kiln_taint_get_initial (variable, extent->offset + i) == NULL;

  for (gsize i = 0; i < extent->size; i++)
    if (!kiln_taint_is_unwritten (taints[i]))
      continue;
    else if (is_all_unwritten)
      taints[i] = kiln_origins_add (self->origins, step, variable, extent->offset, extent->size);
    else if (!is_struct || kiln_taint_is_unwritten_member (taints[i]))
      taints[i] = kiln_origins_add (self->origins, step, variable, extent->offset + i, 1);
    else
      taints[i] = NULL;
  return taints;
}

/* @taints may be NULL. */
static void
write_taints (KilnTracker *self,
              const KilnStep *step,
              const KilnMemoryRange *extent,
              const KilnTaint *taints)
{
  KilnTaint *stored = find_taints (self, step, extent);

  if (extent->space == KILN_SPACE_GLOBAL)
    kiln_origins_report (self->origins, kiln_taints_merge (taints, extent->size), step,
                         KILN_USE_OUTPUT);
  else if (stored != NULL && taints != NULL)
    memmove (stored, taints, extent->size * sizeof (KilnTaint));
  else if (stored != NULL)
    memset (stored, 0, extent->size * sizeof (KilnTaint));
}

void
kiln_tracker_copy (KilnTracker *self, const KilnStep *step)
{
  g_autofree KilnTaint *read = NULL;

  if (step->n_writes == 0)
    return;

  /* Unwritten bytes stay so in a copy, and are blamed where they are really read. */
  if (step->n_reads == 0 || step->reads->size != step->writes->size)
    write_taints (self, step, step->writes, NULL);
  else if (step->writes->space != KILN_SPACE_GLOBAL)
    write_taints (self, step, step->writes, find_taints (self, step, step->reads));
  else if ((read = read_taints (self, step, step->reads, TRUE)) != NULL)
    write_taints (self, step, step->writes, read);
}

void
kiln_tracker_transfer (KilnTracker *self, const KilnStep *step)
{
  g_autofree KilnTaint *read =
      step->n_reads > 0 ? read_taints (self, step, step->reads, FALSE) : NULL;

  write_taints (self, step, step->writes, read);
}

/* "v.x = 1" reads all of v and writes it back, and must leave the other lanes as they were. */
static void
store_lanes (KilnTracker *self, const KilnStep *step, const KilnTaint *taints)
{
  KilnTaint *stored = find_taints (self, step, step->writes);

  if (stored == NULL || taints == NULL)
    {
      write_taints (self, step, step->writes, taints);
      return;
    }

  for (gsize i = 0; i < step->writes->size; i++)
    if (!kiln_taint_is_unwritten (stored[i]) || taints[i] == NULL ||
        taints[i]->variable != get_variable (self, step, step->writes) ||
        step->writes->offset + i - taints[i]->offset >= taints[i]->size)
      stored[i] = taints[i];
}

/* Built-in functions */

static gsize
get_total_size (const KilnMemoryRange *extents, guint count)
{
  gsize size = 0;

  for (guint i = 0; i < count; i++)
    size += extents[i].size;
  return size;
}

/* Adds to @taints what a function has read, stretched to their @size, as vload_half does. */
static void
add_reads (KilnTracker *self, const KilnStep *step, KilnTaint *taints, gsize size)
{
  gsize total = get_total_size (step->reads, step->n_reads), start = 0;

  for (guint i = 0; i < step->n_reads; start += step->reads[i++].size)
    {
      g_autofree KilnTaint *read = read_taints (self, step, &step->reads[i], FALSE);

      for (gsize byte = 0; read != NULL && byte < size; byte++)
        if (taints[byte] == NULL && byte * total / size - start < step->reads[i].size)
          taints[byte] = read[byte * total / size - start];
    }
}

static void
write_for_builtin (KilnTracker *self, const KilnStep *step, const KilnFlow *flow)
{
  const KilnInstruction *instruction = step->instruction;
  gsize size = get_total_size (step->writes, step->n_writes), start = 0;
  g_autofree KilnTaint *taints = g_new0 (KilnTaint, size);
  guint n_lanes = 1;

  for (guint i = 0; i < instruction->n_operands; i++)
    n_lanes = MAX (n_lanes, instruction->operands[i].n_lanes);
  if (flow->operands != NULL)
    kiln_flow_compute_lanes (flow, &(KilnRegister){ NULL, size / n_lanes, n_lanes }, taints);

  /* An atomic function builds on the old value, unless it only exchanges it. */
  if (!g_str_has_suffix (instruction->builtin, "_xchg") &&
      strstr (instruction->builtin, "atomic_exchange") == NULL)
    add_reads (self, step, taints, size);
  for (guint i = 0; i < step->n_writes; start += step->writes[i++].size)
    write_taints (self, step, &step->writes[i], taints + start);
}

/* Breaches */

/* Gives @taint to a lane of the result, whose taints may still be NULL. */
static void
taint_lane (KilnTaint **taints, const KilnRegister *result, guint lane, KilnTaint taint)
{
  if (*taints == NULL)
    *taints = g_new0 (KilnTaint, kiln_register_get_size (result));
  for (gsize i = 0; i < result->lane_size; i++)
    (*taints)[(gsize) lane * result->lane_size + i] = taint;
}

/* A divisor that is undefined itself is zero only by chance, and keeps the blame. */
static void
check_division (KilnTracker *self, const KilnStep *step, KilnTaint **taints)
{
  const KilnRegister *result = &step->instruction->result;
  KilnBreach breach = g_str_has_suffix (step->instruction->operation, "rem") ? KILN_BREACH_REMAINDER
                                                                             : KILN_BREACH_DIVISION;

  for (guint lane = 0; lane < result->n_lanes; lane++)
    if (kiln_step_divides_by_zero (step, lane))
      {
        g_autofree char *details = g_strdup_printf ("\t" KILN_SUBJECT_LABEL "s%x\n", lane);
        KilnTaint taint = kiln_origins_add_breach (self->origins, step, breach,
                                                   result->n_lanes > 1 ? details : "");

        if (self->is_strict)
          kiln_origins_report_breach (self->origins, taint);
        else if (*taints == NULL || (*taints)[(gsize) lane * result->lane_size] == NULL)
          taint_lane (taints, result, lane, taint);
      }
}

/* A wrong sampler is wrong for all coordinates, so it is reported whether its result is used or
 * not.
 */
static void
check_image (KilnTracker *self, const KilnStep *step, KilnTaint **taints)
{
  const KilnRegister *result = &step->instruction->result;
  KilnBreach breach = kiln_step_find_image_breach (step);
  gboolean is_in_value =
      breach == KILN_BREACH_READ_OUTSIDE || breach == KILN_BREACH_ENDLESS_COORDINATE;
  g_autofree char *details = NULL;
  KilnTaint taint;

  if (breach == KILN_BREACH_NONE && kiln_step_mixes_samplers (step, self->sampler_kinds))
    breach = KILN_BREACH_MIXED_SAMPLERS;
  if (breach == KILN_BREACH_NONE || (is_in_value && *taints != NULL && **taints != NULL))
    return;

  details = is_in_value || breach == KILN_BREACH_WRITE_OUTSIDE ? kiln_step_describe_pixel (step)
                                                               : g_strdup ("");
  taint = kiln_origins_add_breach (self->origins, step, breach, details);
  if (!is_in_value)
    kiln_origins_report_breach (self->origins, taint);
  for (guint lane = 0; is_in_value && lane < result->n_lanes; lane++)
    taint_lane (taints, result, lane, taint);
}

/* Steps */

static void
report_uses (KilnTracker *self, const KilnStep *step, const KilnTaint *const *operands)
{
  const KilnInstruction *instruction = step->instruction;
  gboolean is_output = instruction->opcode == KILN_OPCODE_BUILTIN &&
                       (g_str_equal (instruction->builtin, "printf") ||
                        g_str_has_prefix (instruction->builtin, "write_image"));
  gboolean stores = instruction->opcode == KILN_OPCODE_STORE;

  for (guint i = 0; i < instruction->n_operands; i++)
    {
      const KilnRegister *operand = &instruction->operands[i];
      KilnTaint taint = kiln_taints_merge (operands[i], kiln_register_get_size (operand));

      if (instruction->opcode == KILN_OPCODE_BRANCH)
        kiln_origins_report (self->origins, taint, step, KILN_USE_BRANCH);
      else if (is_output)
        kiln_origins_report (self->origins, taint, step, KILN_USE_OUTPUT);
      else if (operand->is_pointer && step->n_reads + step->n_writes > 0 && !(stores && i == 0))
        kiln_origins_report (self->origins, taint, step, KILN_USE_ADDRESS);
    }
}

/* Returns the taints of the result, or NULL. */
static KilnTaint *
carry_out (KilnTracker *self, const KilnStep *step, const KilnFlow *flow)
{
  KilnOpcode opcode = step->instruction->opcode;
  gsize size = kiln_register_get_size (&step->instruction->result);
  const KilnTaint *first = flow->operands != NULL ? flow->operands[0] : NULL;
  KilnTaint *taints = NULL;

  if (opcode == KILN_OPCODE_LOAD || opcode == KILN_OPCODE_LOAD_STRUCT)
    return step->n_reads > 0 && step->reads->size == size
               ? read_taints (self, step, step->reads, opcode == KILN_OPCODE_LOAD_STRUCT)
               : NULL;

  if (size > 0 && (flow->operands != NULL || step->n_reads > 0))
    {
      taints = g_new0 (KilnTaint, size);
      if (flow->operands != NULL)
        kiln_flow_compute (flow, taints);
      add_reads (self, step, taints, size);
    }

  if (step->n_writes == 0)
    return taints;
  if (opcode == KILN_OPCODE_STORE)
    write_taints (self, step, step->writes, first);
  else if (opcode == KILN_OPCODE_STORE_LANES)
    store_lanes (self, step, first);
  else if (opcode == KILN_OPCODE_COPY)
    kiln_tracker_copy (self, step);
  else if (opcode == KILN_OPCODE_BUILTIN)
    write_for_builtin (self, step, flow);
  return taints;
}

void
kiln_tracker_step (KilnTracker *self, const KilnStep *step)
{
  ItemState *state = get_item (self, step->item);
  g_autofree const KilnTaint **operands = list_operands (state, step->instruction);
  g_autofree KilnTaint *result = NULL;

  if (operands != NULL)
    report_uses (self, step, operands);
  result = carry_out (self, step, &(KilnFlow){ step->item, step->instruction, operands });
  if (step->instruction->hazard == KILN_HAZARD_DIVISION)
    check_division (self, step, &result);
  else if (step->image != NULL)
    check_image (self, step, &result);
  set_register (state, &step->instruction->result, result);
}
