#include "cli/base/kiln-input.h"
#include "cli/output/kiln-cost-printer.h"
#include "cli/output/kiln-json.h"
#include "core/cost/kiln-cost-limits.h"
#include "core/cost/kiln-cost-words.h"

static void
add_quotient (JsonBuilder *json, const char *name, guint64 sum, guint64 count)
{
  if (count > 0)
    kiln_json_add_double (json, name, (double) sum / (double) count);
  else
    kiln_json_add_string (json, name, NULL);
}

/* Either spot may be NULL. */
static void
add_figures (JsonBuilder *json,
             const KilnCostSpot *global,
             const KilnCostSpot *local,
             KilnCharge branches)
{
  static const KilnCostSpot none;

  global = global != NULL ? global : &none;
  local = local != NULL ? local : &none;
  add_quotient (json, "sectors", global->sum.taken, global->n_requests);
  add_quotient (json, "ideal_sectors", global->sum.ideal, global->n_requests);
  add_quotient (json, "bank_ways", local->sum.taken, local->sum.ideal);
  add_quotient (json, "divergence", branches.taken, branches.ideal);
}

static void
add_spot (JsonBuilder *json, const KilnCostSpot *spot)
{
  const KilnCostPicture picture = kiln_cost_spot_draw (spot);
  gboolean is_branch = spot->kind == KILN_COST_DIVERGENCE;

  json_builder_begin_object (json);
  kiln_json_add_string (json, "kind",
                        is_branch                 ? "branch"
                        : spot->example.is_atomic ? "atomic"
                        : spot->is_store          ? "store"
                                                  : "load");
  kiln_json_add_string (json, "memory", spot->memory);
  kiln_json_add_int (json, "requests", (gint64) spot->n_requests);
  add_figures (json, spot->kind == KILN_COST_SECTORS ? spot : NULL,
               spot->kind == KILN_COST_BANKS ? spot : NULL,
               is_branch ? spot->sum : (KilnCharge){ 0 });
  kiln_json_add_string (json, "pattern", kiln_pattern_to_string (spot->pattern));
  kiln_json_add_string (json, "advice", spot->advice);

  kiln_json_begin_array (json, "picture");
  for (guint lane = 0; lane < KILN_N_LANES; lane++)
    if (picture.bins[lane] < 0)
      json_builder_add_null_value (json);
    else
      json_builder_add_int_value (json, picture.bins[lane]);
  json_builder_end_object (json_builder_end_array (json));
}

static void
add_line (JsonBuilder *json, const KilnGroupCost *group, const KilnLineCost *line)
{
  json_builder_begin_object (json);
  kiln_json_add_string (json, "file", kiln_input_spell_file (line->where));
  kiln_json_add_int (json, "line", line->where->line);
  kiln_json_add_int (json, "executions", (gint64) line->executions);
  add_figures (json, line->worst[KILN_COST_SECTORS], line->worst[KILN_COST_BANKS], line->branches);
  kiln_json_add_int (json, "turns", (gint64) line->turns);
  kiln_json_add_int (json, "flops", (gint64) line->flops);
  kiln_json_add_int (json, "step", group->launch.step);

  kiln_json_begin_array (json, "spots");
  for (guint i = 0; i < line->spots->len; i++)
    add_spot (json, line->spots->pdata[i]);
  json_builder_end_object (json_builder_end_array (json));
}

static void
add_step (JsonBuilder *json, const KilnStepCost *step)
{
  const KilnGroupCost *group = kiln_step_cost_get_group (step, 0);

  json_builder_begin_object (json);
  kiln_json_add_int (json, "number", group->launch.step);
  kiln_json_add_string (json, "kernel", group->kernel);
  kiln_json_add_int (json, "work_items", group->n_items);
  kiln_json_add_int (json, "groups", (gint64) step->n_groups);
  kiln_json_add_int (json, "modelled_groups", step->groups->len);
  kiln_json_add_boolean (json, "cut", kiln_step_cost_is_cut (step));

  kiln_json_begin_object (json, "measures");
  for (KilnMeasure measure = 0; measure < KILN_N_MEASURES; measure++)
    kiln_json_add_double (json, kiln_measure_get_name (measure),
                          kiln_step_cost_measure (step, measure));
  json_builder_end_object (json_builder_end_object (json));
}

void
kiln_costs_add_to_json (const GPtrArray *steps, JsonBuilder *json)
{
  guint n_steps = steps != NULL ? steps->len : 0;

  kiln_json_begin_array (json, "lines");
  for (guint i = 0; i < n_steps; i++)
    {
      const KilnGroupCost *group = kiln_step_cost_get_group (steps->pdata[i], 0);

      for (guint j = 0; j < group->lines->len; j++)
        add_line (json, group, group->lines->pdata[j]);
    }

  kiln_json_begin_array (json_builder_end_array (json), "steps");
  for (guint i = 0; i < n_steps; i++)
    add_step (json, steps->pdata[i]);
  kiln_json_add_string (json_builder_end_array (json), "model", kiln_cost_describe_model ());
}

static void
add_rate (JsonBuilder *json, const char *name, const KilnRate *rate)
{
  kiln_json_begin_object (json, name);
  kiln_json_add_double (json, "estimate", rate->estimate);
  kiln_json_add_double (json, "least", rate->least);
  kiln_json_add_double (json, "most", rate->most);
  json_builder_end_object (json);
}

void
kiln_rates_add_to_json (const KilnRates *rates, JsonBuilder *json)
{
  kiln_json_begin_object (json, "rates");
  if (rates->peaks.bytes > 0)
    {
      kiln_json_begin_object (json, "peaks");
      kiln_json_add_double (json, "bytes_per_second", rates->peaks.bytes);
      kiln_json_add_double (json, "flops_per_second", rates->peaks.flops);
      json_builder_end_object (json);
    }
  else
    kiln_json_add_string (json, "peaks", NULL);

  kiln_json_begin_array (json, "steps");
  for (guint i = 0; i < rates->steps->len; i++)
    {
      const KilnStepRates *step = &g_array_index (rates->steps, KilnStepRates, i);

      kiln_json_add_int (json_builder_begin_object (json), "index", step->index);
      kiln_json_add_string (json, "kernel", step->kernel);
      add_rate (json, "bytes_per_second", &step->bytes);
      add_rate (json, "flops_per_second", &step->flops);
      json_builder_end_object (json);
    }

  kiln_json_add_strings (json_builder_end_array (json), "notes", rates->notes);
  json_builder_end_object (json);
}
