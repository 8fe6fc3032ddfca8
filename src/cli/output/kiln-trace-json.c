#include "cli/output/kiln-json.h"
#include "cli/output/kiln-trace-report.h"
#include "core/trace/kiln-trace-variables.h"

static void
add_id (JsonBuilder *json, const char *name, const KilnTrace *trace, const guint64 id[3])
{
  kiln_json_begin_array (json, name);
  for (guint i = 0; i < trace->facts.n_dimensions; i++)
    json_builder_add_int_value (json, (gint64) id[i]);
  json_builder_end_array (json);
}

static void
add_line (JsonBuilder *json, const KilnTraceLine *line)
{
  kiln_json_add_string (json, "file", kiln_trace_line_spell_file (line));
  kiln_json_add_int (json, "line", line->number);
}

static void
describe_frame (JsonBuilder *json, const KilnTrace *trace, const KilnTraceStep *frame, guint time)
{
  g_autoptr (GArray) bindings = kiln_trace_list_variables (trace, frame, time);

  add_line (json, kiln_trace_get_line (trace, frame));
  kiln_json_add_string (json, "function", kiln_trace_get_function (trace, frame));
  kiln_json_begin_object (json, "variables");
  for (guint i = 0; i < bindings->len; i++)
    {
      const KilnTraceBinding *binding = &g_array_index (bindings, KilnTraceBinding, i);
      g_autofree char *value = kiln_trace_value_format (trace, &binding->value);

      if (!binding->is_shadowed)
        kiln_json_add_string (json, binding->name, value);
    }
  json_builder_end_object (json);
}

static void
add_callers (JsonBuilder *json, const KilnTrace *trace, const KilnTraceStep *step)
{
  kiln_json_begin_array (json, "callers");
  for (const KilnTraceStep *frame = step; (frame = kiln_trace_get_caller (trace, frame)) != NULL;)
    {
      describe_frame (json_builder_begin_object (json), trace, frame, step->time);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

static void
add_values (JsonBuilder *json, const KilnTraceReport *self, const KilnTraceStep *step)
{
  kiln_json_begin_object (json, "values");
  for (guint i = 0; i < self->expressions->len; i++)
    {
      g_autofree char *value = kiln_trace_report_evaluate (self, step, self->expressions->pdata[i]);

      kiln_json_add_string (json, self->expressions->pdata[i], value);
    }
  json_builder_end_object (json);
}

static void
add_across (JsonBuilder *json, const KilnTraceReport *self, const KilnTraceStep *step)
{
  const KilnTrace *trace = self->tracing->trace;

  kiln_json_begin_object (json, "across");
  for (guint i = 0; i < self->across->len; i++)
    {
      g_autofree KilnTraceValue *values =
          kiln_trace_evaluate_across (trace, step, self->across->pdata[i], NULL);

      kiln_json_begin_array (json, self->across->pdata[i]);
      for (guint j = 0; j < trace->n_items; j++)
        {
          g_autofree char *value =
              values[j].type != NULL ? kiln_trace_value_format (trace, &values[j]) : NULL;

          kiln_json_append_string (json, value);
        }
      json_builder_end_array (json);
    }
  json_builder_end_object (json);
}

static void
add_barriers (JsonBuilder *json, const KilnTrace *trace, const KilnTraceStep *step)
{
  static const char *const names[] = {
    [KILN_ITEM_NOT_STARTED] = "not-started", [KILN_ITEM_UNDER_WAY] = "under-way",
    [KILN_ITEM_AT_BARRIER] = "waiting",      [KILN_ITEM_ENDED] = "ended",
    [KILN_ITEM_STOPPED] = "stopped",
  };
  guint time = kiln_trace_find_phase_end (trace, step->time);

  kiln_json_begin_array (json, "barriers");
  for (guint i = 0; i < trace->n_items; i++)
    {
      KilnItemStanding standing = kiln_trace_get_standing (trace, i, time);

      add_id (json_builder_begin_object (json), "item", trace, trace->items[i].id);
      kiln_json_add_string (json, "status", names[standing.status]);
      if (standing.line != NULL)
        add_line (json, standing.line);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

void
kiln_trace_report_add_to_json (const KilnTraceReport *self, JsonBuilder *json)
{
  const KilnTrace *trace = self->tracing->trace;
  const KilnTraceItem *item = &trace->items[self->tracing->item];

  kiln_json_add_string (json, "kernel", trace->kernel);
  kiln_json_add_int (json, "step", trace->launch.step);
  kiln_json_add_int (json, "round", trace->launch.rounds);
  add_id (json, "group", trace, trace->facts.group);
  add_id (json, "item", trace, item->id);
  kiln_json_add_boolean (json, "complete", item->end < item->cut);
  kiln_json_add_int (json, "left_out", self->n_left_out);

  kiln_json_begin_array (json, "steps");
  for (guint i = 0; i < self->steps->len; i++)
    {
      const KilnTraceStep *step = self->steps->pdata[i];

      describe_frame (json_builder_begin_object (json), trace, step, step->time);
      kiln_json_add_int (json, "depth", step->depth);
      if (self->are_stops)
        add_callers (json, trace, step);
      if (self->expressions->len > 0)
        add_values (json, self, step);
      if (self->across->len > 0)
        add_across (json, self, step);
      if (self->tells_barriers)
        add_barriers (json, trace, step);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}
