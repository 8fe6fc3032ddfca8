#include "config.h"

#include "core/cost/kiln-costs.h"

#include <glib/gi18n-lib.h>

#include "core/run/kiln-arithmetic.h"

/* Groups count as alike while their totals lie within this share of each other. */
#define LIKENESS 0.05

enum
{
  SAMPLE_FIRST,
  SAMPLE_MIDDLE,
  SAMPLE_LAST,
  N_SAMPLES,
};

static void
count_groups (const KilnPlannedLaunch *launch, guint64 n_groups[3])
{
  for (guint i = 0; i < 3; i++)
    n_groups[i] = (launch->global[i] - 1) / MAX (launch->local[i], 1) + 1;
}

KilnStepCost *
kiln_step_cost_new (const KilnPlan *plan, KilnBeat beat)
{
  const KilnPlannedLaunch *launch = kiln_plan_get_launch (plan, beat);
  KilnStepCost *self = g_new (KilnStepCost, 1);
  guint64 n_groups[3];

  count_groups (launch, n_groups);
  *self = (KilnStepCost){
    beat.step,
    g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_group_cost_free),
    kiln_sizes_multiply (n_groups),
    .is_repeated =
        kiln_schedule_is_looped (&plan->schedule, beat.step) && plan->schedule.n_rounds > 1,
    .uses_round = plan->steps[beat.step].n_launches > 1,
    .has_own_local = plan->steps[beat.step].setup->local == NULL,
  };

  for (guint i = 0; i < launch->signature->n_parameters; i++)
    if (launch->arguments[i].memory != KILN_NO_MEMORY)
      self->memory_size += kiln_planned_argument_measure (
          &launch->arguments[i], kiln_plan_get_memory (plan, launch->arguments[i].memory));
  return self;
}

void
kiln_step_cost_free (KilnStepCost *self)
{
  g_ptr_array_unref (self->groups);
  g_free (self);
}

gboolean
kiln_step_cost_is_cut (const KilnStepCost *self)
{
  return self->groups->len > 0 && kiln_step_cost_get_group (self, self->groups->len - 1)->is_cut;
}

guint
kiln_step_cost_count_samples (const KilnStepCost *self)
{
  return self->n_groups <= KILN_MAX_SAMPLED_GROUPS ? self->n_groups : N_SAMPLES;
}

gboolean
kiln_step_cost_choose (const KilnStepCost *self, const KilnPlannedLaunch *launch, guint64 item[3])
{
  gboolean takes_all = self->n_groups <= KILN_MAX_SAMPLED_GROUPS;
  guint64 rest = self->groups->len;
  guint64 n_groups[3];

  if (rest == kiln_step_cost_count_samples (self) || kiln_step_cost_is_cut (self))
    return FALSE;

  count_groups (launch, n_groups);
  for (guint i = 0; i < 3; i++)
    {
      const guint64 samples[N_SAMPLES] = { 0, n_groups[i] / 2, n_groups[i] - 1 };
      guint64 group = takes_all ? rest % n_groups[i] : samples[self->groups->len];

      item[i] = launch->offset[i] + group * launch->local[i];
      rest /= n_groups[i];
    }
  return TRUE;
}

static gboolean
differ (guint64 one, guint64 other)
{
  return (double) MIN (one, other) < (1 - LIKENESS) * (double) MAX (one, other);
}

gboolean
kiln_step_cost_varies (const KilnStepCost *self)
{
  for (guint i = 1; i < self->groups->len; i++)
    {
      const KilnCostTotals *first = &kiln_step_cost_get_group (self, 0)->totals;
      const KilnCostTotals *other = &kiln_step_cost_get_group (self, i)->totals;

      if (differ (first->turns, other->turns) || differ (first->sectors, other->sectors) ||
          differ (first->bank_passes, other->bank_passes) || differ (first->bytes, other->bytes) ||
          differ (first->flops, other->flops))
        return TRUE;
    }
  return FALSE;
}

void
kiln_caveats_add (GPtrArray *caveats, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (!g_ptr_array_find_with_equal_func (caveats, text, g_str_equal, NULL))
    g_ptr_array_add (caveats, g_steal_pointer (&text));
}

void
kiln_step_cost_add_caveats (const KilnStepCost *self, GPtrArray *caveats)
{
  const KilnGroupCost *first = kiln_step_cost_get_group (self, 0);

  if (kiln_step_cost_is_cut (self))
    kiln_caveats_add (
        caveats,
        /* Translators: %s is the name of a kernel, here and in the next ones */
        _ ("A work-group of %s runs longer than a record holds, so its figures cover only "
           "the start. A smaller problem shows all lines."),
        first->kernel);
  if (self->has_own_local)
    kiln_caveats_add (caveats,
                      _ ("The set-up gives %s no local size, so Kiln has chosen one. A driver may "
                         "choose another, with other costs."),
                      first->kernel);
  if (kiln_step_cost_varies (self))
    kiln_caveats_add (
        caveats, _ ("The work-groups of %s differ in their costs, so one does not stand for all."),
        first->kernel);
  if (self->n_groups > 1 && first->has_global_atomics)
    kiln_caveats_add (caveats,
                      _ ("Each work-group of %s was modelled alone, so its atomics saw none of the "
                         "others."),
                      first->kernel);
  if (self->is_repeated)
    kiln_caveats_add (caveats, _ ("Only one round of %s was modelled."), first->kernel);
}
