#include "cli/output/kiln-run-json.h"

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
add_sizes (JsonBuilder *json, const char *name, const guint64 sizes[3], guint count)
{
  if (sizes[0] == 0)
    {
      kiln_json_add_string (json, name, NULL);
      return;
    }

  kiln_json_begin_array (json, name);
  for (guint i = 0; i < count; i++)
    json_builder_add_int_value (json, (gint64) sizes[i]);
  json_builder_end_array (json);
}

static void
add_arguments (JsonBuilder *json, const KilnRun *run)
{
  kiln_json_begin_array (json, "arguments");
  for (guint i = 0; run->signature != NULL && i < run->signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &run->signature->parameters[i];
      const KilnBinding *binding = kiln_bindings_find (run->setup->arguments, parameter->name, i);
      const KilnRunBuffer *buffer = kiln_run_find_buffer (run, parameter->name);
      g_autofree char *type = kiln_parameter_describe_type (parameter);

      json_builder_begin_object (json);
      kiln_json_add_string (json, "name", parameter->name);
      kiln_json_add_string (json, "type", type);
      kiln_json_add_boolean (json, "raw", parameter->is_raw);
      kiln_json_add_string (json, "value", binding != NULL ? binding->value : NULL);
      if (buffer != NULL)
        kiln_json_add_boolean (json, "changed", buffer->changed);
      if (buffer != NULL && buffer->expected != NULL)
        kiln_json_add_boolean (json, "as_expected", buffer->mismatch == NULL);
      if (buffer != NULL && buffer->largest_error > 0)
        kiln_json_add_double (json, "largest_error", buffer->largest_error);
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
add_notices (JsonBuilder *json, const KilnRun *run)
{
  kiln_json_begin_array (json, "notices");
  for (guint i = 0; i < run->notices->len; i++)
    json_builder_add_string_value (json, run->notices->pdata[i]);
  json_builder_end_array (json);
}

static void
begin_run (JsonBuilder *json, const KilnInput *input, const KilnSetup *asked)
{
  json_builder_begin_object (json);
  kiln_json_add_string (json, "file", input->name);
  kiln_json_add_string (json, "profile", input->profile);
  kiln_json_add_string (json, "setup", asked->name);
}

void
kiln_run_json_add (JsonBuilder *json,
                   const KilnRunOutcome *outcome,
                   const KilnInput *input,
                   const KilnSetup *asked)
{
  const KilnRun *run = outcome->run;

  begin_run (json, input, asked);
  kiln_json_add_device (json, run->device);

  kiln_json_add_string (json, "kernel",
                        run->signature != NULL ? run->signature->name : asked->kernel);
  kiln_json_add_string (json, "status", name_status (outcome));
  kiln_json_add_string (json, "verdict", kiln_run_status_to_string (outcome->standing->status));
  add_timing (json, &run->timing);
  kiln_json_add_string (json, "output", run->output);
  kiln_json_add_boolean (json, "output_cut", run->output_was_cut);
  kiln_json_add_diagnostics (json, outcome->diagnostics);
  kiln_json_add_hints (json, outcome->hints);
  add_sizes (json, "global", run->global, run->n_dimensions);
  add_sizes (json, "local", run->local, run->n_dimensions);
  add_arguments (json, run);
  kiln_json_add_string (json, "passing_tolerance", run->passing_tolerance);
  add_standing (json, outcome->standing);
  add_notices (json, run);
  json_builder_end_object (json);
}

void
kiln_run_json_add_absent (JsonBuilder *json,
                          const char *pattern,
                          const char *reason,
                          const KilnInput *input,
                          const KilnSetup *asked)
{
  g_autoptr (GPtrArray) diagnostics = kiln_diagnostic_array_new ();

  g_ptr_array_add (diagnostics, kiln_diagnostic_new (KILN_SEVERITY_ERROR, reason));
  begin_run (json, input, asked);
  kiln_json_add_absent_device (json, pattern);

  kiln_json_add_string (json, "kernel", asked->kernel);
  kiln_json_add_string (json, "status", kiln_run_status_to_string (KILN_RUN_UNAVAILABLE));
  kiln_json_add_string (json, "verdict", kiln_run_status_to_string (KILN_RUN_UNAVAILABLE));
  add_timing (json, &(KilnTiming){ 0 });
  kiln_json_add_string (json, "output", "");
  kiln_json_add_diagnostics (json, diagnostics);
  json_builder_end_object (json);
}
