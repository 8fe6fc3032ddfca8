#include "config.h"

#include "core/cost/kiln-rates.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Starting a launch takes much of a time below this. */
#define SHORT_SECONDS 50e-6

/* A range is told if its ends lie further apart than this share. */
#define NOTABLE_SPREAD 0.05

static void
clear_step (gpointer data)
{
  g_free (((KilnStepRates *) data)->kernel);
}

KilnRates *
kiln_rates_new (void)
{
  KilnRates *self = g_new0 (KilnRates, 1);

  self->steps = g_array_new (FALSE, FALSE, sizeof (KilnStepRates));
  g_array_set_clear_func (self->steps, clear_step);
  self->notes = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
kiln_rates_free (KilnRates *self)
{
  g_array_unref (self->steps);
  g_ptr_array_unref (self->notes);
  g_free (self);
}

/* The middle group stands for all that are not in the sample. That is right where only the edges
 * differ, and about right where the work grows steadily. */
static KilnRate
estimate (const KilnStepCost *step, glong total, double seconds)
{
  guint count = step->groups->len;
  double sum = 0, least = INFINITY, most = 0;
  double n_others = (double) (step->n_groups - count);
  double middle = 0;

  for (guint i = 0; i < count; i++)
    {
      double amount =
          (double) G_STRUCT_MEMBER (guint64, &kiln_step_cost_get_group (step, i)->totals, total);

      sum += amount;
      least = MIN (least, amount);
      most = MAX (most, amount);
      middle = i == count / 2 ? amount : middle;
    }
  return (KilnRate){ (sum + n_others * middle) / seconds, (sum + n_others * least) / seconds,
                     (sum + n_others * most) / seconds };
}

static void
add_doubts (KilnRates *self, const KilnStepCost *step, double seconds, guint64 cache_size)
{
  const KilnStepRates *rates = &g_array_index (self->steps, KilnStepRates, self->steps->len - 1);
  gboolean is_sample = step->n_groups > step->groups->len;

  if (seconds < SHORT_SECONDS)
    kiln_caveats_add (
        self->notes,
        /* Translators: %s is the name of a kernel, here and in the next ones */
        _ ("%s ends so soon that its time is mostly that of starting it. A larger problem "
           "gives truer rates."),
        rates->kernel);
  else if (step->memory_size <= cache_size)
    kiln_caveats_add (
        self->notes,
        _ ("The data of %s may stay in a cache from one launch to the next, and then the "
           "memory’s peak is not its limit."),
        rates->kernel);
  else if (rates->bytes.estimate * seconds > 2.0 * (double) step->memory_size ||
           (self->peaks.bytes > 0 && rates->bytes.estimate > self->peaks.bytes))
    kiln_caveats_add (
        self->notes,
        _ ("A cache may serve some of the bytes of %s, as when work-groups read the same "
           "data, so its rate can pass the memory’s peak."),
        rates->kernel);

  if (is_sample && kiln_step_cost_varies (step))
    kiln_caveats_add (
        self->notes,
        _ ("The work-groups of %s differ, and only three were counted, so its rates are "
           "rough."),
        rates->kernel);
  if (step->n_groups > 1 && kiln_step_cost_get_group (step, 0)->has_global_atomics)
    kiln_caveats_add (
        self->notes,
        _ ("Each work-group of %s was modelled alone, so its atomics saw none of the others."),
        rates->kernel);
  if (step->is_repeated)
    kiln_caveats_add (self->notes,
                      _ ("The rates of %s assume that each round does as much as the first."),
                      rates->kernel);
}

void
kiln_rates_add_step (KilnRates *self, const KilnStepCost *step, double seconds, guint64 cache_size)
{
  const char *kernel = kiln_step_cost_get_group (step, 0)->kernel;
  KilnStepRates rates;

  if (kiln_step_cost_is_cut (step))
    kiln_caveats_add (self->notes,
                      _ ("%s has no rates, since a work-group runs longer than a record holds."),
                      kernel);
  else if (step->uses_round)
    kiln_caveats_add (self->notes,
                      _ ("%s has no rates, since its launch changes from round to round."), kernel);
  else if (seconds <= 0)
    kiln_caveats_add (self->notes, _ ("%s has no rates, since the driver gave it no time."),
                      kernel);
  else
    {
      rates = (KilnStepRates){ step->index, g_strdup (kernel),
                               estimate (step, G_STRUCT_OFFSET (KilnCostTotals, bytes), seconds),
                               estimate (step, G_STRUCT_OFFSET (KilnCostTotals, flops), seconds) };
      g_array_append_val (self->steps, rates);
      add_doubts (self, step, seconds, cache_size);
    }
}

static int
count_decimals (double value)
{
  return value == 0 || value >= 100 ? 0 : value >= 10 ? 1 : value >= 0.1 ? 2 : 4;
}

static char *
format_rate (double rate, gboolean is_flops)
{
  return g_strdup_printf (is_flops ? _ ("%.*f GFLOP/s") : _ ("%.*f GB/s"),
                          count_decimals (rate / 1e9), rate / 1e9);
}

char *
kiln_rate_describe (const KilnRate *self, double peak, gboolean is_flops)
{
  g_autofree char *rate = format_rate (self->estimate, is_flops);
  double least = self->least / 1e9, most = self->most / 1e9;
  g_autofree char *text =
      least < (1 - NOTABLE_SPREAD) * most
          /* Translators: a rate such as “12 GB/s”, and two numbers */
          ? g_strdup_printf (_ ("about %s (%.*f to %.*f)"), rate, count_decimals (least), least,
                             count_decimals (most), most)
          : g_strdup (rate);
  double percent = peak > 0 ? 100 * self->estimate / peak : 0;

  if (percent == 0)
    return g_steal_pointer (&text);
  /* Translators: a rate, and a percentage */
  return g_strdup_printf (_ ("%s, %.*f%% of the peak"), text, percent < 10, percent);
}

char *
kiln_peaks_describe (const KilnPeaks *self)
{
  g_autofree char *bytes = format_rate (self->bytes, FALSE);
  g_autofree char *flops = format_rate (self->flops, TRUE);

  if (self->bytes == 0)
    return NULL;
  return g_strdup_printf (_ ("Measured peaks: %s, and %s in single precision"), bytes, flops);
}
