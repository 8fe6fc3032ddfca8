#include "config.h"

#include "core/run/kiln-planner.h"

#include <glib/gi18n-lib.h>

#include "core/kiln-memory.h"

gboolean
kiln_plan_refuse (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP, format, arguments));
  va_end (arguments);
  return FALSE;
}

static void
free_launch (gpointer data)
{
  KilnPlannedLaunch *launch = data;

  for (guint i = 0; i < launch->signature->n_parameters; i++)
    kiln_value_clear (&launch->arguments[i].value);
  g_free (launch->arguments);
  g_free (launch);
}

static void
free_memory (gpointer data)
{
  KilnMemory *memory = data;

  g_free (memory->name);
  kiln_value_clear (&memory->value);
  g_free (memory);
}

void
kiln_plan_free (KilnPlan *self)
{
  for (guint i = 0; i < kiln_setup_count_steps (self->setup); i++)
    kiln_setup_free (self->steps[i].setup);
  g_free (self->steps);
  g_ptr_array_unref (self->launches);
  g_ptr_array_unref (self->memories);
  kiln_schedule_clear (&self->schedule);
  kiln_setup_free (self->setup);
  g_free (self);
}

KilnPlan *
kiln_plan_new_empty (const KilnSetup *setup, const KilnPlanKernel *kernels, GPtrArray *memories)
{
  KilnPlan *self = g_new0 (KilnPlan, 1);

  self->setup = kiln_setup_copy (setup);
  self->launches = g_ptr_array_new_with_free_func (free_launch);
  self->memories =
      memories != NULL ? g_ptr_array_ref (memories) : g_ptr_array_new_with_free_func (free_memory);
  self->steps = g_new (KilnPlanStep, kiln_setup_count_steps (setup));
  for (guint i = 0; i < kiln_setup_count_steps (setup); i++)
    self->steps[i] =
        (KilnPlanStep){ kernels[i], kiln_setup_dup_launch (setup, i, kernels[i].signature) };
  return self;
}

KilnPlannedLaunch *
kiln_plan_add_launch (KilnPlan *self, KilnSignature *signature)
{
  KilnPlannedLaunch *launch = g_new0 (KilnPlannedLaunch, 1);

  launch->signature = signature;
  launch->arguments = g_new0 (KilnPlannedArgument, signature->n_parameters);
  for (guint i = 0; i < signature->n_parameters; i++)
    launch->arguments[i].memory = KILN_NO_MEMORY;
  g_ptr_array_add (self->launches, launch);
  return launch;
}

guint
kiln_plan_get_launch_index (const KilnPlan *self, KilnBeat beat)
{
  const KilnPlanStep *step = &self->steps[beat.step];

  return step->first_launch + MIN (beat.rounds, step->n_launches - 1);
}

guint8 *
kiln_plan_list_uses (const KilnPlan *self)
{
  guint8 *uses = g_new0 (guint8, self->memories->len + 1);

  /* A kernel can write shared virtual memory through a stored pointer. */
  for (guint i = 0; i < self->memories->len; i++)
    uses[i] = kiln_plan_get_memory (self, i)->is_svm ? KILN_MEMORY_IS_WRITTEN : 0;

  for (guint i = 0; i < self->launches->len; i++)
    {
      const KilnPlannedLaunch *launch = self->launches->pdata[i];

      for (guint j = 0; j < launch->signature->n_parameters; j++)
        {
          const KilnParameter *parameter = &launch->signature->parameters[j];
          guint first = launch->arguments[j].memory, memory = first;

          if (first != KILN_NO_MEMORY)
            do
              uses[memory] |= (parameter->is_read_only ? 0 : KILN_MEMORY_IS_WRITTEN) |
                              (parameter->is_constant ? KILN_MEMORY_IS_CONSTANT : 0);
            while ((memory = kiln_schedule_follow (&self->schedule, memory, 1)) != first);
        }
    }
  return uses;
}

static char *
describe_step (const KilnPlan *self, guint index)
{
  /* Translators: the number of a step of a run, and its kernel */
  return g_strdup_printf (_ ("step %u (%s)"), self->steps[index].setup->number,
                          self->steps[index].kernel.signature->name);
}

char *
kiln_plan_describe_beats (const KilnPlan *self, KilnBeat first, KilnBeat last)
{
  g_autofree char *step = NULL;
  g_autofree char *rounds = NULL;

  if (self->setup->steps->len > 0 &&
      (self->schedule.n_looped == 1 || (first.step == last.step && first.rounds == last.rounds)))
    step = describe_step (self, first.step);
  if (self->setup->rounds != NULL && kiln_schedule_is_looped (&self->schedule, first.step))
    rounds = first.rounds == last.rounds
                 ? g_strdup_printf (_ ("round %u"), first.rounds)
                 : g_strdup_printf (_ ("rounds %u to %u"), first.rounds, last.rounds);

  if (step != NULL && rounds != NULL)
    /* Translators: “step 2 (blur)” and “round 5” */
    return g_strdup_printf (C_ ("place in a run", "%s, %s"), step, rounds);
  return step != NULL ? g_steal_pointer (&step) : g_steal_pointer (&rounds);
}

void
kiln_plan_blame_step (const KilnPlan *self, guint index, GError **error)
{
  g_autofree char *step = describe_step (self, index);

  if (self->setup->steps->len > 0)
    g_prefix_error (error, "%s: ", step);
}

/* An argument of the run that no step takes is most likely misspelt. */
static gboolean
check_shared_arguments (const KilnPlan *self, GError **error)
{
  for (guint i = 0; self->setup->steps->len > 0 && i < self->setup->arguments->len; i++)
    {
      const KilnBinding *binding = self->setup->arguments->pdata[i];
      guint step = 0, index;

      while (step < self->schedule.n_steps &&
             !kiln_signature_find (self->steps[step].kernel.signature, binding->name, &index, NULL))
        step++;
      if (step == self->schedule.n_steps)
        return kiln_plan_refuse (error, _ ("no step’s kernel has a parameter “%s”"), binding->name);
    }
  return TRUE;
}

/* The set-up then shows the defaults that the run has chosen. */
static void
adopt_defaults (KilnPlan *self, guint index)
{
  KilnSetup *given = (KilnSetup *) kiln_setup_get_step (self->setup, index);
  g_autoptr (KilnSetup) used = kiln_setup_copy (self->steps[index].setup);
  GPtrArray *arguments = given->arguments;

  kiln_take_string (&given->kernel, g_steal_pointer (&used->kernel));
  kiln_take_string (&given->global, g_steal_pointer (&used->global));
  kiln_take_string (&given->local, g_steal_pointer (&used->local));
  given->arguments = used->arguments;
  used->arguments = arguments;
}

KilnPlan *
kiln_plan_new (const KilnSetup *setup,
               const KilnPlanKernel *kernels,
               const KilnLimits *limits,
               GError **error)
{
  g_autoptr (KilnPlan) self = kiln_plan_new_empty (setup, kernels, NULL);
  KilnPlanner planner = { self, limits };

  if (!kiln_schedule_read (&self->schedule, setup, kernels[0].scope, error) ||
      !check_shared_arguments (self, error) || !kiln_planner_add_named (&planner, error))
    return NULL;

  for (guint i = 0; i < self->schedule.n_steps; i++)
    {
      if (!kiln_planner_add_step (&planner, i, error))
        {
          kiln_plan_blame_step (self, i, error);
          return NULL;
        }
      adopt_defaults (self, i);
    }
  return g_steal_pointer (&self);
}
