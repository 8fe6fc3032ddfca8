#include "config.h"

#include "core/cost/kiln-cost-limits.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/cook/kiln-kernel-place.h"
#include "core/cost/kiln-cost-words.h"

#define TOTAL(name) G_STRUCT_OFFSET (KilnCostTotals, name)

static const struct
{
  const char *name;
  double least;
  double most;

  glong total;
  const char *excess;
} measures[KILN_N_MEASURES] = {
  { "SectorRatio", 1, INFINITY },
  { "BankWays", 1, INFINITY },
  { "Divergence", 0, 1 },
  { "Sectors", 0, INFINITY, TOTAL (sectors),
    N_ ("in the model, a work-group touches too many sectors of global memory") },
  { "BankPasses", 0, INFINITY, TOTAL (bank_passes),
    N_ ("in the model, a work-group makes too many passes through local memory") },
  { "Requests", 0, INFINITY, TOTAL (requests),
    N_ ("in the model, a work-group makes too many requests to memory") },
  { "Turns", 0, INFINITY, TOTAL (turns),
    N_ ("in the model, a work-group takes too many turns to run its lines") },
};

const char *
kiln_measure_get_name (KilnMeasure measure)
{
  return measures[measure].name;
}

static const KilnLineCost *
find_worst_line (const KilnGroupCost *group, KilnCostKind kind)
{
  const KilnLineCost *worst = NULL;

  for (guint i = 0; i < group->lines->len; i++)
    if (worst == NULL || kiln_line_cost_get_ratio (group->lines->pdata[i], kind) >
                             kiln_line_cost_get_ratio (worst, kind))
      worst = group->lines->pdata[i];
  return worst;
}

static double
measure_group (const KilnGroupCost *self, KilnMeasure measure)
{
  const KilnLineCost *line;

  if (measures[measure].excess != NULL)
    return (double) G_STRUCT_MEMBER (guint64, &self->totals, measures[measure].total);
  line = find_worst_line (self, (KilnCostKind) measure);
  return line != NULL ? kiln_line_cost_get_ratio (line, (KilnCostKind) measure) : 0;
}

static double
round_up (double value)
{
  return value > 0 ? ceil (value * 1000 - 1e-6) / 1000 : 0;
}

double
kiln_step_cost_measure (const KilnStepCost *self, KilnMeasure measure)
{
  double most = 0;

  for (guint i = 0; i < self->groups->len; i++)
    most = MAX (most, measure_group (self->groups->pdata[i], measure));
  return round_up (most);
}

static gboolean
refuse_name (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < KILN_N_MEASURES; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", measures[i].name);
  g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
               _ ("CostLimit.%s limits nothing that Kiln knows; the names are %s"), name,
               names->str);
  return FALSE;
}

static gboolean
read_limit (const KilnBinding *binding, double limits[KILN_N_MEASURES], GError **error)
{
  char *end;
  double value = g_ascii_strtod (binding->value, &end);
  guint i = 0;

  while (i < KILN_N_MEASURES && !g_str_equal (binding->name, measures[i].name))
    i++;
  if (i == KILN_N_MEASURES)
    return refuse_name (binding->name, error);

  limits[i] = value;
  if (*end == '\0' && isfinite (value) && value >= measures[i].least && value <= measures[i].most)
    return TRUE;

  if (isfinite (measures[i].most))
    g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                 _ ("CostLimit.%s needs a share from 0 to 1, not “%s”"), binding->name,
                 binding->value);
  else
    g_set_error (error, KILN_RUN_ERROR, KILN_RUN_ERROR_SETUP,
                 _ ("CostLimit.%s needs a number of at least %.0f, not “%s”"), binding->name,
                 measures[i].least, binding->value);
  return FALSE;
}

gboolean
kiln_cost_limits_read (const KilnSetup *setup, double limits[KILN_N_MEASURES], GError **error)
{
  for (guint i = 0; i < KILN_N_MEASURES; i++)
    limits[i] = INFINITY;

  for (guint i = 0; i < setup->cost_limits->len; i++)
    if (!read_limit (setup->cost_limits->pdata[i], limits, error))
      return FALSE;
  return TRUE;
}

static const KilnGroupCost *
find_worst_group (const GPtrArray *steps, KilnMeasure measure)
{
  const KilnGroupCost *worst = NULL;

  for (guint i = 0; i < steps->len; i++)
    for (guint j = 0; j < ((const KilnStepCost *) steps->pdata[i])->groups->len; j++)
      {
        const KilnGroupCost *group = kiln_step_cost_get_group (steps->pdata[i], j);

        if (worst == NULL || measure_group (group, measure) > measure_group (worst, measure))
          worst = group;
      }
  return worst;
}

static char *
describe_excess (const char *finding, KilnMeasure measure, double value, double limit)
{
  /* Translators: a cost, the name of a limit, and two numbers */
  return g_strdup_printf (_ ("%s; %s is %.10g, but the limit is %.10g"), finding,
                          measures[measure].name, round_up (value), limit);
}

static void
blame_line (const KilnGroupCost *group, KilnMeasure measure, double limit, GPtrArray *diagnostics)
{
  const KilnLineCost *line = find_worst_line (group, (KilnCostKind) measure);
  const KilnCostSpot *spot = line->worst[measure];
  g_autofree char *title = kiln_cost_spot_dup_title (spot);
  g_autofree char *cost = kiln_cost_spot_describe (spot);
  /* Translators: text such as “reading in”, and such as “a bank conflict of 2 ways” */
  g_autofree char *finding = g_strdup_printf (_ ("%s, in the model: %s"), title, cost);
  g_autofree char *message =
      describe_excess (finding, measure, measure_group (group, measure), limit);

  g_ptr_array_add (diagnostics,
                   kiln_group_cost_diagnose (group, line, spot, KILN_SEVERITY_ERROR, message));
  if (spot->advice != NULL)
    g_ptr_array_add (diagnostics, kiln_diagnostic_new (KILN_SEVERITY_NOTE, spot->advice));
}

static void
blame_kernel (const KilnGroupCost *group, KilnMeasure measure, double limit, GPtrArray *diagnostics)
{
  g_autofree char *message = describe_excess (_ (measures[measure].excess), measure,
                                              measure_group (group, measure), limit);
  KilnDiagnostic *diagnostic = kiln_diagnostic_new (KILN_SEVERITY_ERROR, message);

  kiln_cooked_place_at_kernel (group->cooked, group->kernel, diagnostic);
  g_ptr_array_add (diagnostics, diagnostic);
}

gboolean
kiln_cost_limits_judge (const double limits[KILN_N_MEASURES],
                        const GPtrArray *steps,
                        GPtrArray *diagnostics)
{
  guint n_before = diagnostics->len;

  for (KilnMeasure measure = 0; measure < KILN_N_MEASURES; measure++)
    {
      const KilnGroupCost *group = find_worst_group (steps, measure);

      if (group != NULL && round_up (measure_group (group, measure)) > limits[measure])
        (measures[measure].excess != NULL ? blame_kernel : blame_line) (
            group, measure, limits[measure], diagnostics);
    }
  return diagnostics->len == n_before;
}
