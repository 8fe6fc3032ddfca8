#include "config.h"

#include "core/run/kiln-outputs.h"

#include <glib/gi18n-lib.h>

#include "core/kiln-memory.h"
#include "core/run/kiln-planner.h"
#include "core/run/kiln-tolerance.h"

static void
free_output (gpointer data)
{
  KilnOutput *output = data;

  g_free (output->name);
  kiln_value_clear (&output->expected);
  g_free (output);
}

static KilnOutput *
add_output (KilnOutputs *self, const KilnPlan *plan, const char *name, guint origin, guint memory)
{
  KilnOutput *output = g_new (KilnOutput, 1);

  *output = (KilnOutput){ g_strdup (name), memory, origin,
                          .size = kiln_plan_get_memory (plan, memory)->value.size,
                          .tolerance = plan->setup->tolerance };
  g_ptr_array_add (self->list, output);
  return output;
}

static KilnOutput *
add_argument (KilnOutputs *self,
              const KilnPlan *plan,
              const KilnPlannedArgument *argument,
              guint rounds,
              const char *name)
{
  guint memory = kiln_schedule_follow (&plan->schedule, argument->memory, rounds);
  KilnOutput *output;

  for (guint i = 0; !argument->is_part && i < plan->setup->buffers->len; i++)
    if (((KilnOutput *) self->list->pdata[i])->memory == memory)
      return self->list->pdata[i];

  output = add_output (self, plan, name, memory, memory);
  output->is_part = argument->is_part;
  output->start = argument->start;
  output->size = kiln_planned_argument_measure (argument, kiln_plan_get_memory (plan, memory));
  return output;
}

/* Returns the step's last launch among the first @n_beats, or else its first. */
static KilnBeat
find_last_launch (const KilnSchedule *schedule, guint step, guint64 n_beats)
{
  guint rounds = kiln_schedule_count_rounds (schedule, n_beats);

  if (!kiln_schedule_is_looped (schedule, step))
    return (KilnBeat){ step, step < schedule->first_looped ? 0 : schedule->n_rounds };
  if (rounds > 0 &&
      (rounds == schedule->n_rounds ||
       n_beats <= kiln_schedule_locate_rounds (schedule, rounds) + step - schedule->first_looped))
    rounds--;
  return (KilnBeat){ step, rounds };
}

static void
add_step (KilnOutputs *self, const KilnPlan *plan, guint step, guint64 n_beats)
{
  KilnBeat beat = find_last_launch (&plan->schedule, step, n_beats);
  const KilnPlannedLaunch *launch = kiln_plan_get_launch (plan, beat);
  guint number = plan->steps[step].setup->number;

  for (guint i = 0; i < launch->signature->n_parameters; i++)
    {
      const char *parameter = launch->signature->parameters[i].name;
      KilnOutput *output;
      char *name;

      if (launch->arguments[i].memory == KILN_NO_MEMORY)
        continue;

      name = g_strdup_printf ("%u.%s", number, parameter);
      output = add_argument (self, plan, &launch->arguments[i], beat.rounds, name);
      if (!launch->signature->parameters[i].is_read_only)
        output->writer = step;
      g_hash_table_replace (self->by_name, name, output);
      g_hash_table_replace (self->by_name, g_strdup_printf ("%u.%u", number, i), output);
      g_hash_table_replace (self->by_name, g_strdup (parameter), output);
      g_hash_table_replace (self->by_name, g_strdup_printf ("%u", i), output);
    }
}

KilnOutputs *
kiln_outputs_new (const KilnPlan *plan, guint64 n_beats)
{
  KilnOutputs *self = g_new (KilnOutputs, 1);
  guint rounds = kiln_schedule_count_rounds (&plan->schedule, n_beats);
  guint n_named = plan->setup->buffers->len;

  self->list = g_ptr_array_new_with_free_func (free_output);
  self->by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < n_named; i++)
    add_output (self, plan, kiln_plan_get_memory (plan, i)->name, i,
                kiln_schedule_follow (&plan->schedule, i, rounds));
  for (guint i = 0; i < plan->schedule.n_steps; i++)
    add_step (self, plan, i, n_beats);

  for (guint i = 0; i < self->list->len; i++)
    {
      KilnOutput *output = self->list->pdata[i];

      /* A parameter does without its step's number where that is clear. */
      if (i < n_named)
        g_hash_table_replace (self->by_name, g_strdup (output->name), output);
      else if (g_hash_table_lookup (self->by_name, strchr (output->name, '.') + 1) == output)
        kiln_take_string (&output->name, g_strdup (strchr (output->name, '.') + 1));
    }
  return self;
}

void
kiln_outputs_free (KilnOutputs *self)
{
  g_hash_table_unref (self->by_name);
  g_ptr_array_unref (self->list);
  g_free (self);
}

KilnOutput *
kiln_outputs_find (const KilnOutputs *self, const KilnPlan *plan, const char *name, GError **error)
{
  KilnOutput *output = g_hash_table_lookup (self->by_name, name);
  g_autoptr (GString) names = NULL;
  guint index;

  if (output != NULL)
    return output;

  if (plan->schedule.n_steps == 1 && plan->setup->buffers->len == 0)
    {
      if (kiln_signature_find (plan->steps[0].kernel.signature, name, &index, error))
        kiln_plan_refuse (
            error, _ ("%s is not a buffer or an image, so nothing can be expected of it"), name);
      return NULL;
    }

  names = g_string_new (NULL);
  for (guint i = 0; i < self->list->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            ((const KilnOutput *) self->list->pdata[i])->name);
  kiln_plan_refuse (error, _ ("the run has no buffer or image “%s”; it has: %s"), name, names->str);
  return NULL;
}

/* Maps each output to its one of the @bindings. Several names may mean one output: a flag then
 * overrides a stored binding, and anything else would drop one silently. */
static GHashTable *
assign (const KilnOutputs *self, const KilnPlan *plan, GPtrArray *bindings, GError **error)
{
  g_autoptr (GHashTable) assigned = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < bindings->len; i++)
    {
      KilnBinding *binding = bindings->pdata[i];
      KilnOutput *output = kiln_outputs_find (self, plan, binding->name, error);
      const KilnBinding *earlier = g_hash_table_lookup (assigned, output);

      if (output == NULL)
        return NULL;
      if (earlier != NULL && earlier->is_flag == binding->is_flag)
        {
          kiln_plan_refuse (error, _ ("%s is given twice: as “%s” and as “%s”"), output->name,
                            earlier->name, binding->name);
          return NULL;
        }
      if (earlier == NULL || binding->is_flag)
        g_hash_table_insert (assigned, output, binding);
    }
  return g_steal_pointer (&assigned);
}

static gboolean
read_expected (KilnOutput *output,
               const KilnBinding *binding,
               const KilnPlan *plan,
               const KilnLimits *limits,
               GError **error)
{
  const KilnMemory *memory = kiln_plan_get_memory (plan, output->origin);
  const KilnValueContext context = { memory->scope,
                                     plan->setup->folder,
                                     memory->seed,
                                     limits->global_memory,
                                     limits->file_size,
                                     TRUE,
                                     .is_recorded = kiln_setup_is_recorded (plan->setup) };
  const KilnParameter parameter = kiln_memory_make_parameter (memory, output->name);

  if (kiln_plan_read_value (binding, &parameter, &context, &output->expected, error))
    return TRUE;

  /* Translators: it goes before “out=@file.csv: what is wrong with that” */
  g_prefix_error (error, "%s ", C_ ("value to compare with", "expected"));
  return FALSE;
}

/* Without expectations, the outputs are compared with a reference or between devices. */
static gboolean
check_tolerances (const KilnOutputs *self, const KilnPlan *plan, GError **error)
{
  g_autofree guint8 *uses = kiln_plan_list_uses (plan);
  gboolean compares_all = plan->setup->expectations->len == 0 || plan->setup->reference != NULL;

  for (guint i = 0; i < self->list->len; i++)
    {
      const KilnOutput *output = self->list->pdata[i];
      const KilnArray *array = kiln_plan_get_memory (plan, output->memory)->value.array;
      gboolean is_compared = output->expected.array != NULL ||
                             (compares_all && (uses[output->memory] & KILN_MEMORY_IS_WRITTEN) != 0);

      if (!kiln_tolerance_check (output->tolerance, is_compared && kiln_array_has_floats (array),
                                 error))
        return FALSE;
    }
  return kiln_tolerance_check (plan->setup->tolerance, FALSE, error);
}

gboolean
kiln_outputs_read_expectations (KilnOutputs *self,
                                const KilnPlan *plan,
                                const KilnLimits *limits,
                                GError **error)
{
  g_autoptr (GHashTable) expectations = assign (self, plan, plan->setup->expectations, error);
  g_autoptr (GHashTable) tolerances =
      expectations != NULL ? assign (self, plan, plan->setup->tolerances, error) : NULL;

  if (tolerances == NULL)
    return FALSE;

  for (guint i = 0; i < self->list->len; i++)
    {
      KilnOutput *output = self->list->pdata[i];
      const KilnBinding *expectation = g_hash_table_lookup (expectations, output);
      const KilnBinding *tolerance = g_hash_table_lookup (tolerances, output);

      if (tolerance != NULL)
        output->tolerance = tolerance->value;
      if (expectation != NULL && !read_expected (output, expectation, plan, limits, error))
        return FALSE;
    }
  return check_tolerances (self, plan, error);
}
