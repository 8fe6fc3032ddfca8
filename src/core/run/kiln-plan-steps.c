/* This file turns one step into its launches. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/kiln-memory.h"
#include "core/kiln-regex.h"
#include "core/run/kiln-arithmetic.h"
#include "core/run/kiln-defaults.h"
#include "core/run/kiln-planner.h"

/* A single row of fewer work-items makes no group for a GPU. */
#define LONG_ROW 32

#define ROUND "ROUND"

/* A step that uses ROUND is planned, and sent to the worker, once for each round. */
#define MAX_LAUNCHES 100000

typedef struct
{
  KilnPlanner *planner;
  KilnPlanStep *step;
  const KilnSignature *signature;
  KilnPlanKernel kernel; /* The scope of @kernel defines ROUND. */
  KilnPlannedLaunch *launch;
} Reader;

/* Two flags may mean one parameter, by its name and by its index. */
static gboolean
check_names (const KilnPlanStep *step, GError **error)
{
  const KilnSignature *signature = step->kernel.signature;
  GPtrArray *bindings = step->setup->arguments;

  for (guint i = 0; i < bindings->len; i++)
    {
      const KilnBinding *binding = bindings->pdata[i];
      guint index = 0;

      if (!kiln_signature_find (signature, binding->name, &index, error))
        return FALSE;
      if (binding->is_flag &&
          kiln_bindings_find (bindings, signature->parameters[index].name, index) != binding)
        return kiln_plan_refuse (error, _ ("%s is given twice: by its name, and by its index %u"),
                                 signature->parameters[index].name, index);
    }
  return TRUE;
}

static gboolean
check_nothing_missing (const KilnPlanStep *step, GError **error)
{
  for (guint i = 0; i < step->kernel.signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &step->kernel.signature->parameters[i];
      g_autofree char *type = kiln_parameter_describe_type (parameter);
      g_autofree char *forms = kiln_parameter_describe_values (parameter);
      gboolean is_optional = parameter->kind == KILN_PARAMETER_SAMPLER ||
                             (parameter->kind == KILN_PARAMETER_IMAGE && !parameter->is_read_only);

      if (parameter->kind == KILN_PARAMETER_UNSUPPORTED)
        return kiln_plan_refuse (
            error,
            /* Translators: a parameter’s name and type */
            _ ("Kiln cannot run this kernel: it has no value to give %s, of type %s"),
            parameter->name, type);
      if (step->setup->strict && !is_optional &&
          kiln_bindings_find (step->setup->arguments, parameter->name, i) == NULL)
        /* Translators: a parameter's name and type, and the forms of its values */
        return kiln_plan_refuse (error, _ ("the argument “%s” (%s) is missing; it takes %s"),
                                 parameter->name, type, forms);
    }

  return !step->setup->strict || step->setup->global != NULL ||
         kiln_plan_refuse (
             error, _ ("the global size is missing: give the number of work-items with --global"));
}

static const KilnBinding *
find_binding (const Reader *self, guint index)
{
  return kiln_bindings_find (self->step->setup->arguments, self->signature->parameters[index].name,
                             index);
}

static gboolean
read_argument (const Reader *self, guint index, GError **error)
{
  return kiln_planner_read_argument (self->planner, &self->kernel, index,
                                     find_binding (self, index), &self->launch->arguments[index],
                                     error);
}

/* With a photo as its input, a kernel is meant to cover the photo. */
static void
follow_first_input (const Reader *self)
{
  KilnSetup *setup = self->step->setup;
  guint n_dimensions = self->signature->n_dimensions;

  for (guint i = 0; setup->global == NULL && i < self->signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &self->signature->parameters[i];
      const KilnPlannedArgument *argument = &self->launch->arguments[i];
      const KilnMemory *memory;
      KilnShape shape;

      if (argument->memory == KILN_NO_MEMORY || parameter->is_constant)
        continue;

      memory = kiln_plan_get_memory (self->planner->plan, argument->memory);
      shape = memory->value.shape;

      if (memory->unsized != NULL)
        continue;

      /* A single struct holds settings, and not the data. */
      if (parameter->is_raw &&
          (memory->value.array->record == NULL || memory->value.size == memory->value.element_size))
        continue;
      if (n_dimensions == 1)
        setup->global = g_strdup_printf ("%" G_GUINT64_FORMAT,
                                         kiln_planned_argument_measure (argument, memory) /
                                             memory->value.element_size);
      else if (n_dimensions == (shape.z > 1 ? 3U : 2U) && shape.y > 1 && !argument->is_part)
        setup->global =
            kiln_sizes_to_string ((guint64[]){ shape.x, shape.y, shape.z }, n_dimensions, ",");
    }
}

static gboolean
read_offset (const Reader *self, GError **error)
{
  const KilnSetup *setup = self->step->setup;
  KilnPlannedLaunch *launch = self->launch;
  guint count;

  if (setup->offset == NULL)
    return TRUE;

  count = kiln_arithmetic_read_offsets (setup->offset, self->kernel.scope, launch->offset, error);
  if (count == 0)
    g_prefix_error (error, "%s ", _ ("offset:"));
  else if (count != launch->n_dimensions)
    kiln_plan_refuse (error,
                      _ ("offset %s and global size %s differ in their number of dimensions"),
                      setup->offset, setup->global);
  return count == launch->n_dimensions;
}

static gboolean
read_sizes (const Reader *self, GError **error)
{
  const KilnLimits *limits = self->planner->limits;
  const KilnSetup *setup = self->step->setup;
  KilnPlannedLaunch *launch = self->launch;
  guint n_local;

  launch->n_dimensions =
      kiln_arithmetic_read_sizes (setup->global, self->kernel.scope, launch->global, error);
  if (launch->n_dimensions == 0)
    {
      g_prefix_error (error, "%s ", _ ("global size:"));
      return FALSE;
    }

  if (setup->local == NULL)
    {
      if (limits->wants_long_rows)
        kiln_choose_local_size (launch->global, 1, limits->group_size, launch->local);
      if (limits->needs_local_size && launch->local[0] < LONG_ROW)
        kiln_choose_local_size (launch->global, launch->n_dimensions, limits->group_size,
                                launch->local);
      return TRUE;
    }

  n_local = kiln_arithmetic_read_sizes (setup->local, self->kernel.scope, launch->local, error);
  if (n_local == 0)
    g_prefix_error (error, "%s ", _ ("local size:"));
  else if (n_local != launch->n_dimensions)
    kiln_plan_refuse (error,
                      _ ("local size %s and global size %s differ in their number of dimensions"),
                      setup->local, setup->global);
  return n_local == launch->n_dimensions;
}

/* An image that is given as a count or a flat file takes the launch's shape, if that fits. */
static gboolean
fit_memory (const Reader *self, KilnMemory *memory, GError **error)
{
  guint n_dimensions = kiln_image_kind_count_dimensions (memory->parameter->image_kind);
  const guint64 *global = self->launch->global;

  if (memory->unsized != NULL && !kiln_planner_size_memory (self->planner, memory, global, error))
    return FALSE;
  if (memory->parameter->kind != KILN_PARAMETER_IMAGE)
    return TRUE;

  if (memory->value.shape.y == 1 && memory->value.shape.z == 1 && n_dimensions > 1)
    kiln_value_reshape (&memory->value,
                        KILN_SHAPE (global[0], global[1], n_dimensions > 2 ? global[2] : 1));
  return kiln_memory_check_image (memory, self->planner->limits, error);
}

static gboolean
fit_memories (const Reader *self, GError **error)
{
  const KilnPlan *plan = self->planner->plan;

  for (guint i = 0; i < self->signature->n_parameters; i++)
    {
      guint first = self->launch->arguments[i].memory, index = first;

      if (first == KILN_NO_MEMORY)
        continue;
      do
        if (!fit_memory (self, kiln_plan_get_memory (plan, index), error))
          return FALSE;
      while ((index = kiln_schedule_follow (&plan->schedule, index, 1)) != first);
    }
  return TRUE;
}

static gboolean
check_launch (const Reader *self, GError **error)
{
  return read_offset (self, error) && fit_memories (self, error) &&
         kiln_planned_launch_check (self->launch, self->kernel.scope, self->planner->limits, error);
}

static gboolean
read_first_launch (const Reader *self, GError **error)
{
  g_autofree gboolean *is_given = g_new0 (gboolean, self->signature->n_parameters);
  g_autoptr (KilnSetup) given = NULL;

  for (guint i = 0; i < self->signature->n_parameters; i++)
    if ((is_given[i] = find_binding (self, i) != NULL) && !read_argument (self, i, error))
      return FALSE;

  follow_first_input (self);
  given = self->step->setup;
  self->step->setup = kiln_setup_complete (given, self->signature, self->kernel.scope);
  if (!read_sizes (self, error))
    return FALSE;

  for (guint i = 0; i < self->signature->n_parameters; i++)
    if (!is_given[i] && !read_argument (self, i, error))
      return FALSE;
  return check_launch (self, error);
}

static gboolean
read_later_launch (const Reader *self, const gboolean *varies, GError **error)
{
  const KilnPlannedLaunch *first = self->planner->plan->launches->pdata[self->step->first_launch];

  for (guint i = 0; i < self->signature->n_parameters; i++)
    if (!varies[i])
      {
        self->launch->arguments[i] = first->arguments[i];
        self->launch->arguments[i].value = kiln_value_copy (&first->arguments[i].value);
      }
    else if (!read_argument (self, i, error))
      return FALSE;
  return read_sizes (self, error) && check_launch (self, error);
}

static gboolean
uses_round (const Reader *self, const char *text)
{
  g_autoptr (KilnOptions) scope = NULL;
  g_autofree char *expanded = NULL;

  if (text == NULL || strchr (text, '@') != NULL)
    return FALSE;

  /* A macro of the program that has this name must not hide it. */
  scope = kiln_options_copy (self->step->kernel.scope);
  kiln_options_add (scope, KILN_OPTION_UNDEFINE, ROUND, NULL);
  expanded = kiln_arithmetic_expand (text, scope);
  return kiln_regex_matches ("\\b" ROUND "\\b", expanded, 0);
}

/* Adds the launch for the time when so many @rounds have ended. @varies is NULL for the first. */
static gboolean
add_launch (Reader *self, guint rounds, const gboolean *varies, GError **error)
{
  g_autoptr (KilnOptions) scope = kiln_options_copy (self->step->kernel.scope);
  g_autofree char *macro = g_strdup_printf (ROUND "=%u", rounds);

  /* A single launch may have a ROUND of its own. */
  if (kiln_setup_is_sequence (self->planner->plan->setup))
    kiln_options_add (scope, KILN_OPTION_DEFINE, macro, NULL);
  self->kernel = (KilnPlanKernel){ self->step->kernel.signature, scope };
  self->launch = kiln_plan_add_launch (self->planner->plan, self->step->kernel.signature);
  self->step->n_launches++;
  return varies == NULL ? read_first_launch (self, error) : read_later_launch (self, varies, error);
}

static gboolean
add_later_launches (Reader *self, GError **error)
{
  const KilnPlan *plan = self->planner->plan;
  const KilnSetup *setup = self->step->setup;
  g_autofree gboolean *varies = g_new0 (gboolean, self->signature->n_parameters + 1);
  gboolean any = uses_round (self, setup->global) || uses_round (self, setup->local) ||
                 uses_round (self, setup->offset);

  for (guint i = 0; i < self->signature->n_parameters; i++)
    any |= varies[i] = uses_round (self, find_binding (self, i)->value);
  if (any && plan->launches->len + plan->schedule.n_rounds - 1 > MAX_LAUNCHES)
    return kiln_plan_refuse (error, _ ("the steps that use ROUND may make %d launches in all"),
                             MAX_LAUNCHES);

  for (guint round = 1; any && round < plan->schedule.n_rounds; round++)
    if (!add_launch (self, round, varies, error))
      {
        g_autofree char *where = g_strdup_printf (_ ("round %u"), round);

        g_prefix_error (error, "%s: ", where);
        return FALSE;
      }
  return TRUE;
}

/* An application gives bytes, which mean something only once the parameters' types are known. */
static void
respell_recorded (const KilnPlanStep *step)
{
  for (guint i = 0; i < step->kernel.signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &step->kernel.signature->parameters[i];
      KilnBinding *binding =
          (KilnBinding *) kiln_bindings_find (step->setup->arguments, parameter->name, i);
      char *typed = binding != NULL && binding->type == NULL && !binding->is_flag
                        ? kiln_value_respell_bytes (binding->value, parameter)
                        : NULL;

      if (typed != NULL)
        kiln_take_string (&binding->value, typed);
    }
}

gboolean
kiln_planner_add_step (KilnPlanner *self, guint index, GError **error)
{
  const KilnSchedule *schedule = &self->plan->schedule;
  KilnPlanStep *step = &self->plan->steps[index];
  Reader reader = { self, step, step->kernel.signature };
  gboolean is_looped = kiln_schedule_is_looped (schedule, index);
  guint n_memories = self->plan->memories->len;
  gboolean is_added;

  if (kiln_setup_is_recorded (self->plan->setup))
    respell_recorded (step);
  step->first_launch = self->plan->launches->len;
  is_added =
      check_names (step, error) && check_nothing_missing (step, error) &&
      add_launch (&reader, is_looped || index < schedule->first_looped ? 0 : schedule->n_rounds,
                  NULL, error) &&
      (!is_looped || schedule->n_rounds == 1 || add_later_launches (&reader, error));

  for (guint i = n_memories; i < self->plan->memories->len; i++)
    kiln_plan_get_memory (self->plan, i)->scope = step->kernel.scope;
  return is_added;
}
