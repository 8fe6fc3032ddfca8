#include "config.h"

#include "cli/output/kiln-outcome.h"

#include <glib/gi18n.h>

#include "cli/output/kiln-diagnostic-printer.h"
#include "cli/output/kiln-kernel-printer.h"
#include "cli/output/kiln-recorded-build.h"
#include "core/log/kiln-log.h"
#include "core/options/kiln-objects.h"
#include "engine/triage/kiln-summary.h"

static const struct
{
  KilnStyle style;
  KilnExit exit_status;
} verdicts[] = {
  [KILN_BUILD_OK] = { KILN_STYLE_GOOD, KILN_EXIT_OK },
  [KILN_BUILD_FAILED] = { KILN_STYLE_ERROR, KILN_EXIT_SOURCE },
  [KILN_BUILD_CRASHED] = { KILN_STYLE_ERROR, KILN_EXIT_DRIVER },
  [KILN_BUILD_TIMEOUT] = { KILN_STYLE_ERROR, KILN_EXIT_DRIVER },
  [KILN_BUILD_UNAVAILABLE] = { KILN_STYLE_ERROR, KILN_EXIT_DRIVER },
  [KILN_BUILD_CANCELLED] = { KILN_STYLE_WARNING, KILN_EXIT_DRIVER },
};

static const struct
{
  const char *name;
  const char *word;
} cache_uses[] = {
  /* Translators: these follow “Cache:” */
  [KILN_CACHE_BYPASSED] = { "bypassed", N_ ("bypassed") },
  [KILN_CACHE_HIT] = { "hit", N_ ("hit") },
  [KILN_CACHE_MISS] = { "miss", N_ ("miss") },
  [KILN_CACHE_DAMAGED] = { "damaged", N_ ("miss") },
};

void
kiln_outcome_free (KilnOutcome *self)
{
  g_clear_object (&self->result);
  g_ptr_array_unref (self->diagnostics);
  g_clear_pointer (&self->hints, g_ptr_array_unref);
  g_free (self->requested);
  g_free (self->problems);
  g_free (self->summary);
  g_free (self);
}

static KilnBuildStatus
get_status (const KilnOutcome *self)
{
  return self->build != NULL ? self->build->status : KILN_BUILD_UNAVAILABLE;
}

KilnExit
kiln_outcome_get_exit_status (const KilnOutcome *self)
{
  return verdicts[get_status (self)].exit_status;
}

KilnStyle
kiln_outcome_get_style (const KilnOutcome *self)
{
  return verdicts[get_status (self)].style;
}

const char *
kiln_outcome_get_device_name (const KilnOutcome *self)
{
  if (self->build != NULL)
    return kiln_device_get_id (self->build->device);
  return self->requested != NULL ? self->requested : "default";
}

static char *
dup_time (const KilnBuild *build)
{
  if (build->cached)
    return g_strdup (_ ("cached"));
  return build->seconds > 0 ? kiln_summarize_time (build->seconds) : NULL;
}

static guint
count_builds_like_worst (const KilnOutcome *self)
{
  GPtrArray *tallies = kiln_repetition_get_tallies (self->repetition);
  guint count = 0;

  for (guint i = 0; i < tallies->len; i++)
    {
      const KilnTally *tally = tallies->pdata[i];

      count += tally->build->status == get_status (self) ? tally->count : 0;
    }
  return count;
}

static char *
dup_summary (const KilnOutcome *self)
{
  GString *text = g_string_new (kiln_summarize_status (get_status (self)));
  g_autofree char *time = self->build != NULL ? dup_time (self->build) : NULL;

  if (self->repetition != NULL)
    g_string_append_printf (text, " %u/%u", count_builds_like_worst (self),
                            kiln_repetition_get_n_ended (self->repetition));
  if (self->problems != NULL)
    g_string_append_printf (text, " · %s", self->problems);
  if (time != NULL)
    g_string_append_printf (text, " · %s", time);
  return g_string_free (text, FALSE);
}

KilnOutcome *
kiln_outcome_new (const KilnInput *input, KilnResult *result, GPtrArray *column)
{
  KilnOutcome *self = g_new0 (KilnOutcome, 1);

  self->input = input;
  self->result = g_object_ref (result);
  self->build = kiln_result_get_build (result);
  self->repetition = kiln_result_get_repetition (result);
  self->kernels = kiln_kernel_survey_get_kernels (kiln_result_get_survey (result));
  self->diagnostics = kiln_result_dup_diagnostics (result);
  self->problems = kiln_result_summarize_problems (result, column);
  self->summary = dup_summary (self);
  return self;
}

KilnOutcome *
kiln_outcome_new_absent (const KilnInput *input, const KilnAbsence *absence)
{
  KilnOutcome *self = g_new0 (KilnOutcome, 1);

  self->input = input;
  self->requested = g_strdup (absence->pattern);
  self->diagnostics = kiln_diagnostic_array_new ();
  g_ptr_array_add (self->diagnostics, kiln_diagnostic_new (KILN_SEVERITY_ERROR, absence->reason));
  self->summary = dup_summary (self);
  return self;
}

/* A log without one error at a place may hold more than Kiln has made of it. */
static gboolean
is_understood (const char *log)
{
  g_autoptr (GPtrArray) diagnostics = kiln_log_parse (log);

  for (guint i = 0; i < diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = diagnostics->pdata[i];

      if (diagnostic->severity == KILN_SEVERITY_ERROR && diagnostic->line > 0)
        return TRUE;
    }
  return FALSE;
}

static void
print_verdict (const KilnOutcome *self)
{
  const KilnBuild *build = self->build;
  g_autofree char *title = kiln_input_dup_title (self->input);
  g_autofree char *time = dup_time (build);

  kiln_print (stdout, "%s · %s · ", title, kiln_device_get_id (build->device));
  kiln_print_styled (stdout, kiln_outcome_get_style (self), "%s",
                     kiln_summarize_status (build->status));

  if (build->error != NULL)
    kiln_print (stdout, " · %s", build->error);
  if (self->kernels != NULL)
    kiln_print (stdout, ngettext (" · %u kernel", " · %u kernels", self->kernels->len),
                self->kernels->len);
  if (self->problems != NULL)
    kiln_print (stdout, " · %s", self->problems);
  if (time != NULL)
    kiln_print (stdout, " · %s", time);
  kiln_print (stdout, "\n");
}

static void
print_details (const KilnOutcome *self)
{
  const KilnBuild *build = self->build;

  kiln_print (stdout, _ ("  Device: %s, %s\n"), kiln_device_get_name (build->device),
              kiln_device_get_platform (build->device));
  if (!kiln_device_can (build->device, KILN_CAN_RUN))
    kiln_print (stdout, _ ("  Compiler: %s\n"), kiln_device_get_driver_version (build->device));
  for (guint i = 0; self->kernels != NULL && i < self->kernels->len; i++)
    kiln_kernel_print (self->kernels->pdata[i]);

  kiln_print (stdout, _ ("  Cache: %s.%s%s\n"), _ (cache_uses[build->cache_use].word),
              *build->cache_note != '\0' ? " " : "", build->cache_note);
  if (build->cache_path != NULL)
    kiln_print (stdout, _ ("  Cache file: %s\n"), build->cache_path);
}

static void
print_repetition (KilnRepetition *repetition)
{
  g_autofree char *text = kiln_repetition_describe (repetition);
  g_auto (GStrv) parts = g_strsplit (text, "\n", 2);

  kiln_print_block (stdout, parts[0], parts[1]);
}

static void
print_build (const KilnOutcome *self, gboolean verbose)
{
  const KilnBuild *build = self->build;

  print_verdict (self);
  if (*build->options != '\0')
    {
      g_autofree char *text = kiln_spelt_options_describe (build->options);
      g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);

      for (char **line = lines; *line != NULL; line++)
        kiln_print (stdout, _ ("  Options: %s\n"), *line);
    }
  kiln_print_hints (self->hints);
  if (self->repetition != NULL)
    print_repetition (self->repetition);

  if (verbose)
    print_details (self);
  if (verbose || (build->status != KILN_BUILD_OK && !is_understood (build->log)))
    {
      kiln_print_block (stdout, _ ("Log:"), build->log);
      kiln_print_block (stdout, _ ("The driver printed:"), build->output);
    }
}

void
kiln_outcome_print_all (GPtrArray *outcomes, gboolean verbose)
{
  const KilnInput *input = ((const KilnOutcome *) outcomes->pdata[0])->input;
  g_autofree char *file = kiln_input_dup_file (input);
  g_autoptr (KilnDiagnosticPrinter) printer = kiln_diagnostic_printer_new (file);

  for (guint i = 0; i < outcomes->len; i++)
    {
      const KilnOutcome *self = outcomes->pdata[i];

      if (self->build != NULL)
        kiln_diagnostic_printer_add (printer, self->diagnostics, verbose ? NULL : self->hints,
                                     kiln_device_get_label (self->build->device));
    }
  kiln_diagnostic_printer_print (printer, stdout);

  for (guint i = 0; i < outcomes->len; i++)
    if (((const KilnOutcome *) outcomes->pdata[i])->build != NULL)
      print_build (outcomes->pdata[i], verbose);
  kiln_recorded_build_print (stdout, input);
}

static void
add_kernels (GPtrArray *kernels, JsonBuilder *json)
{
  kiln_json_begin_array (json, "kernels");
  for (guint i = 0; kernels != NULL && i < kernels->len; i++)
    kiln_kernel_add_to_json (kernels->pdata[i], json);
  json_builder_end_array (json);
}

static void
add_cache (const KilnBuild *build, JsonBuilder *json)
{
  gboolean has_note = build->cache_note != NULL && *build->cache_note != '\0';

  kiln_json_begin_object (json, "cache");
  kiln_json_add_string (json, "use", cache_uses[build->cache_use].name);
  kiln_json_add_string (json, "file", build->cache_path);
  kiln_json_add_string (json, "reason", has_note ? build->cache_note : NULL);
  json_builder_end_object (json);
}

static void
add_repetition (KilnRepetition *repetition, JsonBuilder *json)
{
  GPtrArray *tallies = kiln_repetition_get_tallies (repetition);

  kiln_json_begin_object (json, "repeat");
  kiln_json_add_int (json, "count", kiln_repetition_get_n_ended (repetition));
  kiln_json_begin_array (json, "outcomes");
  for (guint i = 0; i < tallies->len; i++)
    {
      const KilnTally *tally = tallies->pdata[i];

      json_builder_begin_object (json);
      kiln_json_add_int (json, "count", tally->count);
      kiln_json_add_string (json, "status", kiln_build_status_to_string (tally->build->status));
      kiln_json_add_string (json, "error", tally->build->error);
      kiln_json_add_string (json, "message", kiln_tally_get_message (tally));
      json_builder_end_object (json);
    }
  json_builder_end_object (json_builder_end_array (json));
}

void
kiln_outcome_add_to_json (const KilnOutcome *self, JsonBuilder *json)
{
  static const KilnBuild never_built;
  const KilnBuild *build = self->build != NULL ? self->build : &never_built;
  g_autofree char *file = kiln_input_dup_file (self->input);

  json_builder_begin_object (json);
  kiln_json_add_string (json, "file", file);
  kiln_json_add_string (json, "program", self->input->item->name);
  if (self->build != NULL)
    kiln_json_add_device (json, build->device);
  else
    kiln_json_add_absent_device (json, self->requested);
  kiln_json_add_string (json, "profile", self->input->profile);
  kiln_json_add_string (json, "options", build->options);
  kiln_json_add_boolean (json, "cached", build->cached);
  kiln_json_add_double (json, "seconds", build->seconds);
  kiln_json_add_string (json, "status", kiln_build_status_to_string (get_status (self)));
  kiln_json_add_string (json, "error", build->error);
  kiln_json_add_string (json, "log", build->log != NULL ? build->log : "");
  kiln_json_add_string (json, "output", build->output != NULL ? build->output : "");
  kiln_json_add_diagnostics (json, self->diagnostics);
  kiln_json_add_hints (json, self->hints);
  add_kernels (self->kernels, json);
  add_cache (build, json);
  kiln_recorded_build_add_to_json (self->input, json);
  if (self->repetition != NULL)
    add_repetition (self->repetition, json);
  json_builder_end_object (json);
}
