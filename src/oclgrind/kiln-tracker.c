#include "kiln-tracker.h"

#include <string.h>

#include "kiln-flow.h"

typedef struct
{
  KilnShadow *memory;
  GHashTable *registers; /* the marks of those that have any, by their keys */
} ItemState;

struct _KilnTracker
{
  KilnOrigins *origins;
  KilnShadow *local;
  GHashTable *items; /* ItemState by the work-item's key */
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
kiln_tracker_new (KilnReportFunc report, gconstpointer user_data)
{
  KilnTracker *self = g_new (KilnTracker, 1);

  *self = (KilnTracker){ kiln_origins_new (report, user_data), kiln_shadow_new (),
                         g_hash_table_new_full (NULL, NULL, NULL, free_item) };
  return self;
}

void
kiln_tracker_free (KilnTracker *self)
{
  g_hash_table_unref (self->items);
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
set_register (ItemState *state, const KilnRegister *target, const KilnMark *marks)
{
  gsize size = kiln_register_get_size (target);

  if (kiln_marks_merge (marks, size) != NULL)
    g_hash_table_insert (state->registers, (gpointer) target->key,
                         g_memdup2 (marks, size * sizeof (KilnMark)));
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

/* Returns the marks of each operand, or NULL if none has any. */
static const KilnMark **
list_operands (ItemState *state, const KilnInstruction *instruction)
{
  const KilnMark **operands = NULL;

  for (guint i = 0; g_hash_table_size (state->registers) > 0 && i < instruction->n_operands; i++)
    {
      const KilnMark *marks = g_hash_table_lookup (state->registers, instruction->operands[i].key);

      if (marks != NULL && operands == NULL)
        operands = g_new0 (const KilnMark *, instruction->n_operands);
      if (marks != NULL)
        operands[i] = marks;
    }
  return operands;
}

/* Memory */

static KilnMark *
find_marks (KilnTracker *self, const KilnStep *step, const KilnExtent *extent)
{
  KilnShadow *shadow = kiln_tracker_get_shadow (self, step->item, extent->space);

  return shadow != NULL ? kiln_shadow_find (shadow, extent) : NULL;
}

static const KilnVariable *
get_variable (KilnTracker *self, const KilnStep *step, const KilnExtent *extent)
{
  return kiln_shadow_get_variable (kiln_tracker_get_shadow (self, step->item, extent->space),
                                   extent->block);
}

/* Returns the marks of what @step reads from @extent, or NULL if there are none. A struct that is
 * read as a whole may have gaps that nothing is meant to fill, so only its members count. */
static KilnMark *
read_marks (KilnTracker *self, const KilnStep *step, const KilnExtent *extent, gboolean is_struct)
{
  const KilnMark *stored = find_marks (self, step, extent);
  gboolean is_all_unwritten = !is_struct;
  const KilnVariable *variable;
  KilnMark *marks;

  if (kiln_marks_merge (stored, extent->size) == NULL)
    return NULL;

  variable = get_variable (self, step, extent);
  marks = g_memdup2 (stored, extent->size * sizeof (KilnMark));
  for (gsize i = 0; i < extent->size; i++)
    is_all_unwritten &= kiln_mark_is_unwritten (marks[i]) ||
                        kiln_mark_get_initial (variable, extent->offset + i) == NULL;

  for (gsize i = 0; i < extent->size; i++)
    if (!kiln_mark_is_unwritten (marks[i]))
      continue;
    else if (is_all_unwritten)
      marks[i] = kiln_origins_add (self->origins, step, variable, extent->offset, extent->size);
    else if (!is_struct || kiln_mark_is_unwritten_member (marks[i]))
      marks[i] = kiln_origins_add (self->origins, step, variable, extent->offset + i, 1);
    else
      marks[i] = NULL;
  return marks;
}

/* @marks may be NULL. */
static void
write_marks (KilnTracker *self,
             const KilnStep *step,
             const KilnExtent *extent,
             const KilnMark *marks)
{
  KilnMark *stored = find_marks (self, step, extent);

  if (extent->space == KILN_SPACE_GLOBAL)
    kiln_origins_report (self->origins, kiln_marks_merge (marks, extent->size), step,
                         KILN_USE_OUTPUT);
  else if (stored != NULL && marks != NULL)
    memmove (stored, marks, extent->size * sizeof (KilnMark));
  else if (stored != NULL)
    memset (stored, 0, extent->size * sizeof (KilnMark));
}

void
kiln_tracker_copy (KilnTracker *self, const KilnStep *step)
{
  g_autofree KilnMark *read = NULL;

  if (step->n_writes == 0)
    return;

  /* Unwritten bytes stay so in a copy, and are blamed where they are really read. */
  if (step->n_reads == 0 || step->reads->size != step->writes->size)
    write_marks (self, step, step->writes, NULL);
  else if (step->writes->space != KILN_SPACE_GLOBAL)
    write_marks (self, step, step->writes, find_marks (self, step, step->reads));
  else if ((read = read_marks (self, step, step->reads, TRUE)) != NULL)
    write_marks (self, step, step->writes, read);
}

void
kiln_tracker_transfer (KilnTracker *self, const KilnStep *step)
{
  g_autofree KilnMark *read =
      step->n_reads > 0 ? read_marks (self, step, step->reads, FALSE) : NULL;

  write_marks (self, step, step->writes, read);
}

/* "v.x = 1" reads all of v and writes it back, and must leave the other lanes as they were. */
static void
store_lanes (KilnTracker *self, const KilnStep *step, const KilnMark *marks)
{
  KilnMark *stored = find_marks (self, step, step->writes);

  if (stored == NULL || marks == NULL)
    {
      write_marks (self, step, step->writes, marks);
      return;
    }

  for (gsize i = 0; i < step->writes->size; i++)
    if (!kiln_mark_is_unwritten (stored[i]) || marks[i] == NULL ||
        marks[i]->variable != get_variable (self, step, step->writes) ||
        step->writes->offset + i - marks[i]->offset >= marks[i]->size)
      stored[i] = marks[i];
}

/* Built-in functions */

static gsize
get_total_size (const KilnExtent *extents, guint count)
{
  gsize size = 0;

  for (guint i = 0; i < count; i++)
    size += extents[i].size;
  return size;
}

/* Adds to @marks what a function has read, stretched to their @size, as vload_half does. */
static void
add_reads (KilnTracker *self, const KilnStep *step, KilnMark *marks, gsize size)
{
  gsize total = get_total_size (step->reads, step->n_reads), start = 0;

  for (guint i = 0; i < step->n_reads; start += step->reads[i++].size)
    {
      g_autofree KilnMark *read = read_marks (self, step, &step->reads[i], FALSE);

      for (gsize byte = 0; read != NULL && byte < size; byte++)
        if (marks[byte] == NULL && byte * total / size - start < step->reads[i].size)
          marks[byte] = read[byte * total / size - start];
    }
}

static void
write_for_builtin (KilnTracker *self, const KilnStep *step, const KilnFlow *flow)
{
  const KilnInstruction *instruction = step->instruction;
  gsize size = get_total_size (step->writes, step->n_writes), start = 0;
  g_autofree KilnMark *marks = g_new0 (KilnMark, size);
  guint n_lanes = 1;

  for (guint i = 0; i < instruction->n_operands; i++)
    n_lanes = MAX (n_lanes, instruction->operands[i].n_lanes);
  if (flow->operands != NULL)
    kiln_flow_compute_lanes (flow, &(KilnRegister){ NULL, size / n_lanes, n_lanes }, marks);

  /* An atomic function builds on the old value, unless it only exchanges it. */
  if (!g_str_has_suffix (instruction->builtin, "_xchg") &&
      strstr (instruction->builtin, "atomic_exchange") == NULL)
    add_reads (self, step, marks, size);
  for (guint i = 0; i < step->n_writes; start += step->writes[i++].size)
    write_marks (self, step, &step->writes[i], marks + start);
}

/* Steps */

static void
report_uses (KilnTracker *self, const KilnStep *step, const KilnMark *const *operands)
{
  const KilnInstruction *instruction = step->instruction;
  gboolean is_output = instruction->opcode == KILN_OPCODE_BUILTIN &&
                       (g_str_equal (instruction->builtin, "printf") ||
                        g_str_has_prefix (instruction->builtin, "write_image"));
  gboolean stores = instruction->opcode == KILN_OPCODE_STORE;

  for (guint i = 0; i < instruction->n_operands; i++)
    {
      const KilnRegister *operand = &instruction->operands[i];
      KilnMark mark = kiln_marks_merge (operands[i], kiln_register_get_size (operand));

      if (instruction->opcode == KILN_OPCODE_BRANCH)
        kiln_origins_report (self->origins, mark, step, KILN_USE_BRANCH);
      else if (is_output)
        kiln_origins_report (self->origins, mark, step, KILN_USE_OUTPUT);
      else if (operand->is_pointer && step->n_reads + step->n_writes > 0 && !(stores && i == 0))
        kiln_origins_report (self->origins, mark, step, KILN_USE_ADDRESS);
    }
}

/* Returns the marks of the result, or NULL. */
static KilnMark *
carry_out (KilnTracker *self, const KilnStep *step, const KilnFlow *flow)
{
  KilnOpcode opcode = step->instruction->opcode;
  gsize size = kiln_register_get_size (&step->instruction->result);
  const KilnMark *first = flow->operands != NULL ? flow->operands[0] : NULL;
  KilnMark *marks = NULL;

  if (opcode == KILN_OPCODE_LOAD || opcode == KILN_OPCODE_LOAD_STRUCT)
    return step->n_reads > 0 && step->reads->size == size
               ? read_marks (self, step, step->reads, opcode == KILN_OPCODE_LOAD_STRUCT)
               : NULL;

  if (size > 0 && (flow->operands != NULL || step->n_reads > 0))
    {
      marks = g_new0 (KilnMark, size);
      if (flow->operands != NULL)
        kiln_flow_compute (flow, marks);
      add_reads (self, step, marks, size);
    }

  if (step->n_writes == 0)
    return marks;
  if (opcode == KILN_OPCODE_STORE)
    write_marks (self, step, step->writes, first);
  else if (opcode == KILN_OPCODE_STORE_LANES)
    store_lanes (self, step, first);
  else if (opcode == KILN_OPCODE_COPY)
    kiln_tracker_copy (self, step);
  else if (opcode == KILN_OPCODE_BUILTIN)
    write_for_builtin (self, step, flow);
  return marks;
}

void
kiln_tracker_step (KilnTracker *self, const KilnStep *step)
{
  ItemState *state = get_item (self, step->item);
  g_autofree const KilnMark **operands = list_operands (state, step->instruction);
  g_autofree KilnMark *result = NULL;

  if (operands != NULL)
    report_uses (self, step, operands);
  result = carry_out (self, step, &(KilnFlow){ step->item, step->instruction, operands });
  set_register (state, &step->instruction->result, result);
}
