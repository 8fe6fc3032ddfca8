#include "cli/output/kiln-run-json.h"

#include "cli/output/kiln-cost-printer.h"
#include "core/data/kiln-record-text.h"
#include "core/project/kiln-capture-keys.h"
#include "core/tune/kiln-history.h"
#include "workbench/devices/kiln-device-choice.h"

/* The same words as for a build. The "verdict" tells the failures apart. */
static const char *
name_status (const KilnRunOutcome *outcome)
{
  KilnExit status = kiln_run_outcome_get_exit_status (outcome);

  return status == KILN_EXIT_SOURCE || status == KILN_EXIT_USAGE
             ? "failed"
             : kiln_run_status_to_string (outcome->standing->status);
}

static void
add_timing (JsonBuilder *json, const KilnTiming *timing)
{
  if (timing->n_launches == 0)
    {
      kiln_json_add_string (json, "seconds", NULL);
      kiln_json_add_string (json, "timing", NULL);
      return;
    }

  kiln_json_add_double (json, "seconds", timing->median);
  kiln_json_begin_object (json, "timing");
  kiln_json_add_int (json, "launches", timing->n_launches);
  kiln_json_add_double (json, "least", timing->least);
  kiln_json_add_double (json, "most", timing->most);
  kiln_json_add_boolean (json, "warm", !timing->is_cold);
  kiln_json_add_boolean (json, "profiled", !timing->by_clock);
  json_builder_end_object (json);
}

static void
add_history (JsonBuilder *json, const GArray *history)
{
  kiln_json_begin_array (json, "history");
  for (guint i = 0; history != NULL && i < history->len; i++)
    {
      const KilnHistoryStage *stage = &g_array_index (history, KilnHistoryStage, i);

      json_builder_begin_object (json);
      kiln_json_add_int (json, "date", stage->date);
      kiln_json_add_int (json, "runs", stage->n_runs);
      kiln_json_add_double (json, "seconds", stage->seconds);
      kiln_json_add_string (json, "trend", kiln_trend_to_string (stage->trend));
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

static void
add_numbers (JsonBuilder *json, const char *name, const guint64 *numbers, guint count)
{
  kiln_json_begin_array (json, name);
  for (guint i = 0; i < count; i++)
    json_builder_add_int_value (json, (gint64) numbers[i]);
  json_builder_end_array (json);
}

/* Sizes that are all 0 were not given. */
static void
add_sizes (JsonBuilder *json, const char *name, const guint64 sizes[3], guint count)
{
  if (count == 0 || (sizes[0] | sizes[1] | sizes[2]) == 0)
    kiln_json_add_string (json, name, NULL);
  else
    add_numbers (json, name, sizes, count);
}

static void
add_judgement (JsonBuilder *json, const KilnRunBuffer *buffer)
{
  kiln_json_add_boolean (json, "changed", buffer->changed);
  if (buffer->expected != NULL)
    kiln_json_add_boolean (json, "as_expected", buffer->mismatch == NULL);
  if (buffer->largest_error > 0)
    kiln_json_add_double (json, "largest_error", buffer->largest_error);
  if (buffer->passing_tolerance != NULL)
    kiln_json_add_string (json, "passing_tolerance", buffer->passing_tolerance);
}

static void
add_layout (JsonBuilder *json, const KilnRecord *record)
{
  kiln_json_add_int (json, "size", (gint64) record->size);
  kiln_json_begin_array (json, "fields");
  for (guint i = 0; i < record->n_fields; i++)
    {
      const KilnField *field = &record->fields[i];
      g_autofree char *type = kiln_field_dup_type_name (field);

      json_builder_begin_object (json);
      kiln_json_add_string (json, "name", field->name);
      kiln_json_add_string (json, "type", type);
      kiln_json_add_int (json, "offset", (gint64) field->offset);
      kiln_json_begin_array (json, "shape");
      for (guint j = 0; j < field->n_axes; j++)
        json_builder_add_int_value (json, (gint64) field->axes[j]);
      json_builder_end_array (json);
      kiln_json_add_int (json, "padding_after", (gint64) kiln_record_get_gap_after (record, i));
      if (field->record != NULL)
        add_layout (json, field->record);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

/* These are the arguments of the first step. */
static void
add_arguments (JsonBuilder *json, const KilnRun *run)
{
  const KilnSetup *launch =
      run->steps->len > 0 ? ((const KilnRunStep *) run->steps->pdata[0])->setup : run->setup;

  kiln_json_begin_array (json, "arguments");
  for (guint i = 0; run->signature != NULL && i < run->signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &run->signature->parameters[i];
      const KilnBinding *binding = kiln_bindings_find (launch->arguments, parameter->name, i);
      g_autofree char *name = run->steps->len > 0
                                  ? g_strdup_printf ("%u.%s", launch->number, parameter->name)
                                  : g_strdup (parameter->name);
      const KilnRunBuffer *buffer = kiln_run_find_buffer (run, name);
      g_autofree char *type = kiln_parameter_describe_type (parameter);

      json_builder_begin_object (json);
      kiln_json_add_string (json, "name", parameter->name);
      kiln_json_add_string (json, "type", type);
      kiln_json_add_boolean (json, "raw", parameter->is_raw && parameter->record == NULL);
      if (parameter->record != NULL)
        add_layout (json, parameter->record);
      kiln_json_add_string (json, "value", binding != NULL ? binding->value : NULL);
      if (buffer != NULL)
        add_judgement (json, buffer);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

static void
add_difference (JsonBuilder *json, const KilnRunBuffer *buffer)
{
  gsize first = buffer->difference.first;
  g_autofree char *place = kiln_array_format_place (buffer->array, buffer->name, first);
  char text[KILN_SCALAR_TEXT_SIZE];
  guint64 pixel[3];
  guint n_coordinates = kiln_run_buffer_locate_difference (buffer, pixel);

  kiln_json_begin_object (json, "difference");
  kiln_json_add_string (json, "place", place);
  kiln_json_add_int (json, "element", (gint64) (first / kiln_array_get_width (buffer->array)));
  if (n_coordinates > 0)
    add_numbers (json, "pixel", pixel, n_coordinates);
  kiln_json_add_string (json, "actual", kiln_array_format_value (buffer->array, first, text));
  kiln_json_add_string (json, "expected", kiln_array_format_value (buffer->expected, first, text));
  kiln_json_add_int (json, "count", (gint64) buffer->difference.n_different);
  kiln_json_add_int (json, "compared", (gint64) buffer->difference.n_compared);
  json_builder_end_object (json);
}

void
kiln_run_json_add_buffers (JsonBuilder *json, const KilnRun *run)
{
  kiln_json_begin_array (json, "buffers");
  for (guint i = 0; i < run->buffers->len; i++)
    {
      const KilnRunBuffer *buffer = run->buffers->pdata[i];
      g_autofree char *type = kiln_array_dup_type_name (buffer->array);

      json_builder_begin_object (json);
      kiln_json_add_string (json, "name", buffer->name);
      kiln_json_add_string (json, "type", type);
      kiln_json_add_int (json, "length", (gint64) buffer->length);
      add_judgement (json, buffer);
      if (buffer->difference.n_different > 0)
        add_difference (json, buffer);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

/* A @run that is NULL, or that was refused, has the steps that were @asked for. */
static void
add_steps (JsonBuilder *json, const KilnRun *run, const KilnSetup *asked)
{
  static const KilnRunStep unplanned;

  kiln_json_begin_array (json, "steps");
  for (guint i = 0; i < kiln_setup_count_steps (asked); i++)
    {
      const KilnRunStep *step =
          run != NULL && i < run->steps->len ? run->steps->pdata[i] : &unplanned;
      g_autoptr (KilnSetup) launch = kiln_setup_dup_launch (asked, i, NULL);

      json_builder_begin_object (json);
      kiln_json_add_string (json, "kernel",
                            step->signature != NULL ? step->signature->name : launch->kernel);
      if (run != NULL && run->timing.n_launches > 0 && step->n_launches > 0)
        kiln_json_add_double (json, "seconds", step->seconds);
      else
        kiln_json_add_string (json, "seconds", NULL);
      kiln_json_add_int (json, "number", launch->number);
      kiln_json_add_int (json, "launches", step->n_launches);
      add_sizes (json, "global", step->global, step->n_dimensions);
      add_sizes (json, "local", step->local, step->n_dimensions);
      add_sizes (json, "offset", step->offset, step->n_dimensions);
      json_builder_end_object (json);
    }
  json_builder_end_array (json);
}

static void
add_standing (JsonBuilder *json, const KilnStanding *standing)
{
  kiln_json_begin_array (json, "agrees_with");
  for (guint i = 0; i < standing->allies->len; i++)
    json_builder_add_string_value (json, kiln_device_get_id (standing->allies->pdata[i]));
  json_builder_end_array (json);
  kiln_json_add_boolean (json, "disputed", standing->is_disputed);
}

static void
add_replay (JsonBuilder *json,
            const KilnRunCase *ran,
            KilnReplayOutcome outcome,
            const char *message)
{
  kiln_json_begin_object (json, "replay");
  kiln_json_add_int (json, "launch", kiln_setup_get_recording (ran->asked).number);
  kiln_json_add_string (json, "outcome", kiln_replay_outcome_to_string (outcome));
  kiln_json_add_string (json, "message", message);
  json_builder_end_object (json);
}

static void
begin_run (JsonBuilder *json, const KilnRunCase *ran)
{
  json_builder_begin_object (json);
  kiln_json_add_string (json, "file", ran->input->name);
  kiln_json_add_string (json, "profile", ran->input->profile);
  kiln_json_add_string (json, "setup", ran->asked->name);
}

static void
add_outcome (JsonBuilder *json, const KilnRunCase *ran, const KilnRunOutcome *outcome)
{
  const KilnRun *run = outcome->run;

  begin_run (json, ran);
  kiln_json_add_device (json, run->device);

  kiln_json_add_string (json, "kernel",
                        run->signature != NULL ? run->signature->name : ran->asked->kernel);
  kiln_json_add_string (json, "status", name_status (outcome));
  kiln_json_add_string (json, "verdict", kiln_run_outcome_to_string (outcome));
  add_timing (json, &run->timing);
  add_history (json, run->history);
  kiln_json_add_string (json, "output", run->output);
  kiln_json_add_boolean (json, "output_cut", run->output_was_cut);
  kiln_json_add_diagnostics (json, outcome->diagnostics);
  kiln_json_add_hints (json, outcome->hints);
  add_sizes (json, "global", run->global, run->n_dimensions);
  add_sizes (json, "local", run->local, run->n_dimensions);
  add_arguments (json, run);
  add_steps (json, run, ran->asked);
  kiln_run_json_add_buffers (json, run);
  kiln_json_add_string (json, "passing_tolerance", run->passing_tolerance);
  add_standing (json, outcome->standing);
  kiln_json_add_strings (json, "notices", run->notices);
  if (run->rates != NULL)
    kiln_rates_add_to_json (run->rates, json);
  if (outcome->is_replayed)
    add_replay (json, ran, outcome->replayed, outcome->replay_message);
  json_builder_end_object (json);
}

/* The @status is KILN_RUN_UNAVAILABLE or KILN_RUN_REFUSED. */
static void
add_untried (JsonBuilder *json,
             const KilnRunCase *ran,
             KilnRunStatus status,
             const char *pattern,
             const char *reason)
{
  g_autoptr (GPtrArray) diagnostics = kiln_diagnostic_array_new ();
  const char *verdict = status == KILN_RUN_REFUSED ? kiln_run_case_name_obstacle (ran)
                                                   : kiln_run_status_to_string (status);

  g_ptr_array_add (diagnostics, kiln_diagnostic_new (KILN_SEVERITY_ERROR, reason));
  begin_run (json, ran);
  if (ran->device != NULL)
    kiln_json_add_device (json, ran->device);
  else
    kiln_json_add_absent_device (json, pattern);

  kiln_json_add_string (json, "kernel", ran->asked->kernel);
  kiln_json_add_string (json, "status", status == KILN_RUN_REFUSED ? "failed" : verdict);
  kiln_json_add_string (json, "verdict", verdict);
  add_timing (json, &(KilnTiming){ 0 });
  kiln_json_add_string (json, "output", "");
  kiln_json_add_diagnostics (json, diagnostics);
  add_steps (json, NULL, ran->asked);
  if (ran->replayed != NULL)
    add_replay (json, ran, ran->replayed->outcome, reason);
  json_builder_end_object (json);
}

void
kiln_run_json_add (JsonBuilder *json, const KilnRunCase *ran)
{
  if (ran->obstacle != NULL)
    add_untried (json, ran, KILN_RUN_REFUSED, NULL, ran->obstacle);
  for (guint i = 0; i < ran->outcomes->len; i++)
    add_outcome (json, ran, ran->outcomes->pdata[i]);
  for (guint i = 0; i < ran->absences->len; i++)
    {
      const KilnAbsence *absence = ran->absences->pdata[i];

      add_untried (json, ran, KILN_RUN_UNAVAILABLE, absence->pattern, absence->reason);
    }
}
