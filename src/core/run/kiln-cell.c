#include "config.h"

#include "core/run/kiln-cell.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/run/kiln-arithmetic.h"
#include "core/run/kiln-planner.h"

/* A buffer without a shape of its own has that of its launch, if that has as many work-items. */
static KilnShape
choose_shape (const KilnPlan *plan, const KilnOutput *output, guint64 length)
{
  const guint64 *global =
      ((const KilnPlannedLaunch *) plan->launches->pdata[plan->steps[output->writer].first_launch])
          ->global;
  KilnShape own = kiln_plan_get_memory (plan, output->memory)->value.shape;

  if (own.y > 1 && own.x * own.y * own.z == length)
    return own;
  return kiln_sizes_multiply (global) == length ? KILN_SHAPE (global[0], global[1], global[2])
                                                : KILN_SHAPE (length, 1, 1);
}

static gboolean
read_element (KilnOutputCell *self,
              const char *text,
              const KilnPlan *plan,
              const KilnOutput *output,
              GError **error)
{
  gsize size =
      kiln_array_get_element_size (kiln_plan_get_memory (plan, output->memory)->value.array);
  guint64 at[3], length = output->size / size;
  guint count =
      kiln_arithmetic_read_offsets (text, plan->steps[output->writer].kernel.scope, at, error);
  KilnShape shape = count > 1 ? choose_shape (plan, output, length) : KILN_SHAPE (length, 1, 1);
  g_autofree char *sizes = kiln_sizes_to_string ((guint64[]){ shape.x, shape.y, shape.z },
                                                 shape.z > 1   ? 3
                                                 : shape.y > 1 ? 2
                                                               : 1,
                                                 "×");

  if (count == 0)
    return FALSE;
  if (at[0] >= shape.x || at[1] >= shape.y || at[2] >= shape.z)
    return kiln_plan_refuse (error, _ ("%s[%s] lies outside %s, whose size is %s"), output->name,
                             text, output->name, sizes);

  *self = (KilnOutputCell){ output->memory,
                            output->start + (at[0] + shape.x * (at[1] + shape.y * at[2])) * size,
                            size };
  return TRUE;
}

static gboolean
read_component (KilnOutputCell *self, const char *text, const KilnArray *array, GError **error)
{
  g_autofree char *type = kiln_array_dup_type_name (array);

  for (guint i = 0; *text == '.' && i < kiln_array_get_width (array); i++)
    {
      g_autofree char *name = kiln_array_dup_component_name (array, i);

      if (g_strcmp0 (name, text + 1) == 0)
        {
          self->offset += kiln_array_get_offset (array, i);
          self->size = kiln_scalar_get_size (kiln_array_get_scalar (array, i));
          return TRUE;
        }
    }
  return kiln_plan_refuse (error, _ ("an element of type %s has no value “%s”"), type, text);
}

gboolean
kiln_cell_parse (KilnOutputCell *self,
                 const char *text,
                 const KilnPlan *plan,
                 const KilnOutputs *outputs,
                 GError **error)
{
  const char *open = strchr (text, '[');
  const char *close = open != NULL ? strchr (open, ']') : NULL;
  g_autofree char *name = NULL;
  g_autofree char *index = NULL;
  const KilnOutput *output;

  if (close == NULL)
    return kiln_plan_refuse (
        error, _ ("“%s” is no cell; write it as out[12], out[3].y or out[4,7]"), text);

  name = g_strndup (text, open - text);
  index = g_strndup (open + 1, close - open - 1);
  output = kiln_outputs_find (outputs, plan, name, error);
  return output != NULL && read_element (self, index, plan, output, error) &&
         (close[1] == '\0' ||
          read_component (self, close + 1, kiln_plan_get_memory (plan, self->memory)->value.array,
                          error));
}

gboolean
kiln_cell_find_argument (const KilnOutputCell *self,
                         const KilnPlan *plan,
                         KilnBeat beat,
                         guint *argument,
                         guint64 *offset)
{
  const KilnPlannedLaunch *launch = kiln_plan_get_launch (plan, beat);

  for (*argument = 0; !beat.ends_round && *argument < launch->signature->n_parameters;
       (*argument)++)
    {
      const KilnPlannedArgument *given = &launch->arguments[*argument];

      *offset = self->offset - given->start;
      if (given->memory != KILN_NO_MEMORY &&
          !launch->signature->parameters[*argument].is_read_only &&
          kiln_schedule_follow (&plan->schedule, given->memory, beat.rounds) == self->memory &&
          *offset <
              kiln_planned_argument_measure (given, kiln_plan_get_memory (plan, self->memory)))
        return TRUE;
    }
  return FALSE;
}
