/* This file writes the launches of a host program, and the loop around them. */

#include <string.h>

#include "core/export/kiln-host-program-private.h"

/* A queue with more rounds than this would only use up memory. */
#define MAX_QUEUED_ROUNDS 256

/* A Span is the launches of a step that one piece of the program stands for. That is all of them in
 * a loop, and else a single one. */
typedef struct
{
  const KilnHostPass *pass;
  KilnScript *script;
  guint step;
  guint first_round;
  guint n_rounds;
  gint64 *numbers; /* This has room for a number for each round. */
} Span;

static const KilnPlannedLaunch *
get_launch (const Span *self, guint round)
{
  return kiln_plan_get_launch (self->pass->plan,
                               (KilnBeat){ self->step, self->first_round + round });
}

static const KilnPlannedArgument *
get_argument (const Span *self, guint round, guint index)
{
  return &get_launch (self, round)->arguments[index];
}

static const char *
get_name (const Span *self, guint index)
{
  return get_launch (self, 0)->signature->parameters[index].name;
}

/* Spells the span's numbers, which are sizes in bytes. */
static KilnScriptSize
spell_size (const Span *self, guint index, const char *suffix)
{
  KilnElementType type = get_launch (self, 0)->signature->parameters[index].type;

  for (guint i = 0; i < self->n_rounds; i++)
    if (self->numbers[i] % kiln_element_type_get_size (type) != 0)
      type = KILN_ELEMENT_TYPE (UCHAR, 1);
  for (guint i = 0; i < self->n_rounds; i++)
    self->numbers[i] /= (gint64) kiln_element_type_get_size (type);
  return (KilnScriptSize){
    kiln_script_spell_rounds (
        self->script, kiln_script_format (self->script, "%s_%s", get_name (self, index), suffix),
        self->numbers, self->n_rounds),
    type,
  };
}

/* Spells one of a launch's arrays of sizes, which lies at @offset. Returns NULL for all zeros. */
static const char *
spell_range (const Span *self, const char *name, glong offset)
{
  const char *list = NULL;
  gboolean is_given = FALSE;

  for (guint axis = 0; axis < get_launch (self, 0)->n_dimensions; axis++)
    {
      const char *size;

      for (guint i = 0; i < self->n_rounds; i++)
        {
          self->numbers[i] =
              ((const gint64 *) G_STRUCT_MEMBER_P (get_launch (self, i), offset))[axis];
          is_given |= self->numbers[i] != 0;
        }
      size = kiln_script_spell_rounds (self->script, name, self->numbers, self->n_rounds);
      list = list != NULL ? kiln_script_format (self->script, "%s, %s", list, size) : size;
    }
  return is_given ? list : NULL;
}

/* Values */

static gboolean
is_constant (const Span *self, guint index)
{
  GBytes *first = get_argument (self, 0, index)->value.array->bytes;

  for (guint i = 1; i < self->n_rounds; i++)
    if (!g_bytes_equal (first, get_argument (self, i, index)->value.array->bytes))
      return FALSE;
  return TRUE;
}

/* Steps that give a parameter of one name the same value share its variable. */
static KilnScriptSlice
declare_constant (const Span *self, guint index)
{
  const KilnValue *value = &get_argument (self, 0, index)->value;
  g_autofree char *type = kiln_array_dup_type_name (value->array);
  g_autofree char *sum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, value->array->bytes);
  const char *key =
      kiln_script_format (self->script, "value %s %s %s", type, sum, get_name (self, index));
  const KilnScriptArray *array = g_hash_table_lookup (self->pass->walk->declared, key);

  if (array == NULL)
    {
      array = kiln_script_declare (kiln_script_in (self->script, KILN_SECTION_INPUTS),
                                   get_name (self, index), value, TRUE);
      g_hash_table_insert (self->pass->walk->declared, (gpointer) key, (gpointer) array);
    }
  return (KilnScriptSlice){ array, array->length };
}

static const char *
find_rule (const Span *self, guint index)
{
  for (guint i = 0; i < self->n_rounds; i++)
    {
      const KilnArray *array = get_argument (self, i, index)->value.array;

      if (array->n_values != 1 || array->record != NULL ||
          !kiln_scalar_convert (KILN_SCALAR_LONG, array->type.scalar,
                                kiln_array_get_value (array, 0), &self->numbers[i], NULL) ||
          kiln_scalar_is_float (array->type.scalar))
        return NULL;
    }
  return kiln_script_find_rule (self->script, self->numbers, self->n_rounds);
}

static KilnScriptSlice
declare_table (const Span *self, guint index)
{
  const KilnArray *first = get_argument (self, 0, index)->value.array;
  GByteArray *rows = g_byte_array_new ();
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (KilnArray) table = NULL;

  for (guint i = 0; i < self->n_rounds; i++)
    {
      GBytes *row = get_argument (self, i, index)->value.array->bytes;

      g_byte_array_append (rows, g_bytes_get_data (row, NULL), g_bytes_get_size (row));
    }
  bytes = g_byte_array_free_to_bytes (rows);
  table = kiln_array_new_like (first, bytes);
  return (KilnScriptSlice){
    kiln_script_declare_array (
        kiln_script_in (self->script, KILN_SECTION_INPUTS),
        kiln_script_format (self->script, "%s_by_round", get_name (self, index)), table),
    first->length,
    TRUE,
  };
}

static KilnScriptArgument
describe_value (const Span *self, guint index)
{
  const char *rule;

  if (is_constant (self, index))
    return (KilnScriptArgument){ KILN_SCRIPT_VALUE, .slice = declare_constant (self, index) };
  if ((rule = find_rule (self, index)) == NULL)
    return (KilnScriptArgument){ KILN_SCRIPT_VALUE, .slice = declare_table (self, index) };
  return (KilnScriptArgument){ KILN_SCRIPT_NUMBER,
                               kiln_script_name (self->script, NULL, get_name (self, index)),
                               .expression = rule,
                               .scalar = get_argument (self, 0, index)->value.array->type.scalar };
}

static const char *
declare_sampler (const Span *self, guint index)
{
  static const char *const addressings[][2] = {
    { "none", "CL_ADDRESS_NONE" },
    { "edge", "CL_ADDRESS_CLAMP_TO_EDGE" },
    { "clamp", "CL_ADDRESS_CLAMP" },
    { "repeat", "CL_ADDRESS_REPEAT" },
    { "mirror", "CL_ADDRESS_MIRRORED_REPEAT" },
  };
  const KilnValue *value = &get_argument (self, 0, index)->value;
  const char *name = kiln_script_name (self->script, NULL, get_name (self, index));

  for (gsize i = 0; i < G_N_ELEMENTS (addressings); i++)
    if (g_str_equal (addressings[i][0], value->addressing))
      self->script->writer->create_sampler (
          kiln_script_in (self->script, KILN_SECTION_MEMORIES), name, value->is_normalized,
          addressings[i][1], value->is_linear ? "CL_FILTER_LINEAR" : "CL_FILTER_NEAREST");
  return name;
}

/* Memories */

static const KilnScriptMemory *
get_memory (const Span *self, guint index)
{
  g_autofree guint *indices = NULL;

  if (get_argument (self, 0, index)->memory ==
      get_argument (self, self->n_rounds - 1, index)->memory)
    return kiln_host_pass_get_memory (self->pass, get_argument (self, 0, index)->memory);

  indices = g_new (guint, self->n_rounds);
  for (guint i = 0; i < self->n_rounds; i++)
    indices[i] = get_argument (self, i, index)->memory;
  return kiln_host_pass_get_changing_memory (self->pass, indices, self->n_rounds);
}

static KilnScriptArgument
describe_memory (const Span *self, guint index)
{
  const KilnPlan *plan = self->pass->plan;
  const KilnPlannedArgument *first = get_argument (self, 0, index);
  KilnScriptArgument argument = { KILN_SCRIPT_WHOLE, .memory = get_memory (self, index) };

  if (!first->is_part)
    return argument;

  argument.kind = KILN_SCRIPT_PART;
  argument.variable = kiln_script_name (
      self->script, NULL, kiln_script_format (self->script, "%s_part", get_name (self, index)));
  for (guint i = 0; i < self->n_rounds; i++)
    self->numbers[i] = (gint64) get_argument (self, i, index)->start;
  argument.start = spell_size (self, index, "start");

  /* A pointer into shared memory has no size. */
  if (argument.memory->kind == KILN_SCRIPT_SVM)
    return argument;
  for (guint i = 0; i < self->n_rounds; i++)
    self->numbers[i] = (gint64) kiln_planned_argument_measure (
        get_argument (self, i, index),
        kiln_plan_get_memory (
            plan, kiln_schedule_follow (&plan->schedule, first->memory, self->first_round + i)));
  argument.size = spell_size (self, index, "size");
  return argument;
}

static KilnScriptArgument
describe_argument (const Span *self, guint index)
{
  KilnParameterKind kind = get_launch (self, 0)->signature->parameters[index].kind;

  if (get_argument (self, 0, index)->memory != KILN_NO_MEMORY)
    return describe_memory (self, index);
  if (kind == KILN_PARAMETER_VALUE)
    return describe_value (self, index);
  if (kind == KILN_PARAMETER_SAMPLER)
    return (KilnScriptArgument){ KILN_SCRIPT_SAMPLER, declare_sampler (self, index) };
  if (kind != KILN_PARAMETER_LOCAL)
    return (KilnScriptArgument){ KILN_SCRIPT_NULL };

  for (guint i = 0; i < self->n_rounds; i++)
    self->numbers[i] = (gint64) get_argument (self, i, index)->value.size;
  return (KilnScriptArgument){ KILN_SCRIPT_LOCAL, .size = spell_size (self, index, "size") };
}

/* Launches */

/* Only a named buffer keeps what an earlier round has written. */
static gboolean
needs_refill (const Span *self, guint index, const KilnScriptMemory *memory)
{
  const KilnPlan *plan = self->pass->plan;

  return memory != NULL && (memory->is_written || memory->content.moves_on) &&
         !kiln_plan_get_memory (plan, get_argument (self, 0, index)->memory)->is_named &&
         kiln_schedule_is_looped (&plan->schedule, self->step) && plan->schedule.n_rounds > 1;
}

static const char *
describe_step (const Span *self)
{
  const KilnPlanStep *step = &self->pass->plan->steps[self->step];
  const char *kernel = kiln_script_plain (self->script, step->kernel.signature->name);

  if (self->pass->is_reference)
    return kiln_script_format (self->script, "Launch the reference %s, whose results are expected.",
                               kernel);
  if (self->pass->plan->schedule.n_steps > 1)
    return kiln_script_format (self->script, "Step %u: launch %s.", step->setup->number, kernel);
  return "Give the kernel its arguments, and launch it once for each work-item.";
}

static void
launch_step (const KilnHostPass *pass, guint step, guint first_round, guint n_rounds)
{
  KilnScript *script = pass->walk->script;
  g_autofree gint64 *numbers = g_new0 (gint64, n_rounds);
  const Span self = { pass, script, step, first_round, n_rounds, numbers };
  const KilnPlannedLaunch *first = get_launch (&self, 0);
  guint n_arguments = first->signature->n_parameters;
  g_autofree KilnScriptArgument *arguments = g_new0 (KilnScriptArgument, n_arguments + 1);
  KilnScriptLaunch launch = { kiln_host_pass_get_kernel (pass, step), arguments, n_arguments,
                              first->n_dimensions };

  for (guint i = 0; i < n_arguments; i++)
    arguments[i] = describe_argument (&self, i);
  launch.global = spell_range (&self, "global_size", G_STRUCT_OFFSET (KilnPlannedLaunch, global));
  launch.local = spell_range (&self, "local_size", G_STRUCT_OFFSET (KilnPlannedLaunch, local));
  launch.offset = spell_range (&self, "offset", G_STRUCT_OFFSET (KilnPlannedLaunch, offset));

  kiln_script_comment (kiln_script_in (script, pass->section), describe_step (&self));
  for (guint i = 0; i < n_arguments; i++)
    if (needs_refill (&self, i, arguments[i].memory))
      script->writer->refill (script, arguments[i].memory);
  script->writer->launch (script, &launch);
}

static void
launch_rounds (const KilnHostPass *self, guint first_round, guint n_rounds)
{
  const KilnSchedule *schedule = &self->plan->schedule;
  KilnScript *script = self->walk->script;

  for (guint i = 0; i < schedule->n_looped; i++)
    launch_step (self, schedule->first_looped + i, first_round, n_rounds);
  if (schedule->n_swaps > 0)
    kiln_script_comment (script, "Exchange the names. No data moves.");
  for (guint i = 0; i < schedule->n_swaps; i += 2)
    {
      const KilnScriptMemory *one = kiln_host_pass_get_memory (self, schedule->swaps[i]);
      const KilnScriptMemory *other = kiln_host_pass_get_memory (self, schedule->swaps[i + 1]);

      script->writer->swap (kiln_script_in (script, self->section), one, other);
    }
}

/* One memory can serve for a value that changes with the round, as long as its shape stays. */
static gboolean
are_alike (const KilnPlan *plan, const KilnPlannedArgument *one, const KilnPlannedArgument *other)
{
  const KilnMemory *a, *b;

  if (one->memory == other->memory)
    return TRUE;
  a = kiln_plan_get_memory (plan, one->memory);
  b = kiln_plan_get_memory (plan, other->memory);
  return memcmp (&a->value.shape, &b->value.shape, sizeof (KilnShape)) == 0;
}

static gboolean
fits_in_loop (const KilnPlan *plan)
{
  for (const KilnPlanStep *step = plan->steps; step < plan->steps + plan->schedule.n_steps; step++)
    for (guint i = 1; i < step->n_launches; i++)
      {
        const KilnPlannedLaunch *first = plan->launches->pdata[step->first_launch];
        const KilnPlannedLaunch *later = plan->launches->pdata[step->first_launch + i];

        for (guint j = 0; j < first->signature->n_parameters; j++)
          if (!are_alike (plan, &first->arguments[j], &later->arguments[j]))
            return FALSE;
      }
  return TRUE;
}

static void
launch_loop (const KilnHostPass *self)
{
  KilnScript *script = kiln_script_in (self->walk->script, self->section);
  guint n_rounds = self->plan->schedule.n_rounds;

  if (n_rounds == 1 || !fits_in_loop (self->walk->program->plan))
    {
      for (guint i = 0; i < n_rounds; i++)
        launch_rounds (self, i, 1);
      return;
    }

  kiln_script_comment (script, "The queue runs the launches of all rounds in order.");
  script->writer->begin_loop (script, n_rounds);
  kiln_script_indent (script, 1);
  launch_rounds (self, 0, n_rounds);
  script->writer->end_loop (script, n_rounds > MAX_QUEUED_ROUNDS ? MAX_QUEUED_ROUNDS : 0);
}

void
kiln_host_pass_launch_all (const KilnHostPass *self)
{
  const KilnSchedule *schedule = &self->plan->schedule;

  for (guint i = 0; i < schedule->first_looped; i++)
    launch_step (self, i, 0, 1);
  launch_loop (self);
  for (guint i = schedule->first_looped + schedule->n_looped; i < schedule->n_steps; i++)
    launch_step (self, i, schedule->n_rounds, 1);
  self->walk->writer->wait (kiln_script_in (self->walk->script, self->section));
}
