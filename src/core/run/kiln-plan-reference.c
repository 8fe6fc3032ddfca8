/* A reference has the same kernels, but a plain one often needs fewer parameters than a tuned one.
 */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "core/run/kiln-planner.h"

/* Parameters match by name, or else by place if the reference only calls one differently. */
static gboolean
match_parameter (const KilnSignature *reference,
                 guint index,
                 const KilnSignature *own,
                 guint *match,
                 GError **error)
{
  const KilnParameter *parameter = &reference->parameters[index];
  const KilnParameter *like;
  guint taken;

  if (!kiln_signature_find (own, parameter->name, match, NULL))
    {
      *match = index;
      if (index >= own->n_parameters ||
          kiln_signature_find (reference, own->parameters[index].name, &taken, NULL))
        return kiln_plan_refuse (error, _ ("the reference has a parameter %s, which %s lacks"),
                                 parameter->name, own->name);
    }

  like = &own->parameters[*match];
  if (parameter->kind != like->kind || parameter->image_kind != like->image_kind ||
      parameter->type.scalar != like->type.scalar ||
      (parameter->record != NULL && like->record != NULL &&
       !kiln_record_equal (parameter->record, like->record)) ||
      (parameter->size != like->size && (parameter->kind == KILN_PARAMETER_VALUE || like->is_raw)))
    return kiln_plan_refuse (error, _ ("%s is of type %s, but in the reference of type %s"),
                             like->name, like->type_name, parameter->type_name);
  return TRUE;
}

static gboolean
add_launch (KilnPlan *self,
            const KilnPlanStep *step,
            const KilnPlannedLaunch *own,
            const KilnLimits *limits,
            GError **error)
{
  KilnSignature *signature = step->kernel.signature;
  KilnPlannedLaunch *launch = kiln_plan_add_launch (self, signature);

  launch->n_dimensions = own->n_dimensions;
  memcpy (launch->global, own->global, sizeof launch->global);
  memcpy (launch->offset, own->offset, sizeof launch->offset);
  memcpy (launch->local, signature->required_size[0] > 0 ? signature->required_size : own->local,
          sizeof launch->local);

  for (guint i = 0; i < signature->n_parameters; i++)
    {
      guint match;

      if (!match_parameter (signature, i, own->signature, &match, error))
        return FALSE;
      launch->arguments[i] = own->arguments[match];
      launch->arguments[i].value = kiln_value_copy (&own->arguments[match].value);
    }
  return kiln_planned_launch_check (launch, step->kernel.scope, limits, error);
}

KilnPlan *
kiln_plan_new_reference (const KilnPlan *self,
                         const KilnPlanKernel *kernels,
                         const KilnLimits *limits,
                         GError **error)
{
  g_autoptr (KilnPlan) reference = kiln_plan_new_empty (self->setup, kernels, self->memories);

  reference->schedule = self->schedule;
  reference->schedule.swaps =
      g_memdup2 (self->schedule.swaps, self->schedule.n_swaps * sizeof (guint));

  for (guint i = 0; i < self->schedule.n_steps; i++)
    {
      KilnPlanStep *step = &reference->steps[i];

      step->first_launch = self->steps[i].first_launch;
      step->n_launches = self->steps[i].n_launches;
      for (guint j = 0; j < step->n_launches; j++)
        if (!add_launch (reference, step, self->launches->pdata[step->first_launch + j], limits,
                         error))
          {
            kiln_plan_blame_step (self, i, error);
            return NULL;
          }
    }
  return g_steal_pointer (&reference);
}
