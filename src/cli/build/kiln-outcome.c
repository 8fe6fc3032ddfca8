#include "config.h"

#include "kiln-outcome.h"

#include <glib/gi18n.h>

#include "kiln-console.h"
#include "kiln-diagnostic-printer.h"
#include "kiln-kernel-printer.h"
#include "kiln-log.h"

static const struct
{
  const char *word;
  KilnStyle style;
  KilnExit exit_status;
} verdicts[] = {
  [KILN_BUILD_OK] = { N_ ("ok"), KILN_STYLE_GOOD, KILN_EXIT_OK },
  [KILN_BUILD_FAILED] = { N_ ("failed"), KILN_STYLE_ERROR, KILN_EXIT_SOURCE },
  [KILN_BUILD_CRASHED] = { N_ ("crashed"), KILN_STYLE_ERROR, KILN_EXIT_DRIVER },
  [KILN_BUILD_TIMEOUT] = { N_ ("timed out"), KILN_STYLE_ERROR, KILN_EXIT_DRIVER },
  [KILN_BUILD_UNAVAILABLE] = { N_ ("unavailable"), KILN_STYLE_ERROR, KILN_EXIT_DRIVER },
  [KILN_BUILD_CANCELLED] = { N_ ("cancelled"), KILN_STYLE_WARNING, KILN_EXIT_DRIVER },
};

static const struct
{
  const char *name;
  const char *word;
} cache_uses[] = {
  [KILN_CACHE_BYPASSED] = { "bypassed", N_ ("bypassed") },
  [KILN_CACHE_HIT] = { "hit", N_ ("hit") },
  [KILN_CACHE_MISS] = { "miss", N_ ("miss") },
  [KILN_CACHE_DAMAGED] = { "damaged", N_ ("miss") },
};

KilnOutcome *
kiln_outcome_new (const KilnInput *input, KilnBuild *build)
{
  KilnOutcome *self = g_new (KilnOutcome, 1);

  *self = (KilnOutcome){ input, build, .diagnostics = kiln_diagnostic_array_new () };
  for (guint i = 0; i < build->diagnostics->len; i++)
    g_ptr_array_add (self->diagnostics, kiln_diagnostic_ref (build->diagnostics->pdata[i]));
  return self;
}

KilnOutcome *
kiln_outcome_new_absent (const KilnInput *input, const KilnAbsence *absence)
{
  KilnOutcome *self = g_new (KilnOutcome, 1);

  *self = (KilnOutcome){ input, NULL, absence, kiln_diagnostic_array_new () };
  g_ptr_array_add (self->diagnostics, kiln_diagnostic_new (KILN_SEVERITY_ERROR, absence->reason));
  return self;
}

void
kiln_outcome_free (KilnOutcome *self)
{
  g_clear_pointer (&self->build, kiln_build_unref);
  g_ptr_array_unref (self->diagnostics);
  g_clear_pointer (&self->kernels, g_ptr_array_unref);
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

  kiln_print (stdout, "%s", self->input->name);
  if (self->input->profile != NULL)
    kiln_print (stdout, " (%s)", self->input->profile);
  kiln_print (stdout, " · %s · ", kiln_device_get_id (build->device));
  kiln_print_styled (stdout, verdicts[build->status].style, "%s", _ (verdicts[build->status].word));

  if (build->error != NULL)
    kiln_print (stdout, " · %s", build->error);
  if (self->kernels != NULL)
    kiln_print (stdout, ngettext (" · %u kernel", " · %u kernels", self->kernels->len),
                self->kernels->len);
  if (build->cached)
    kiln_print (stdout, " · %s", _ ("cached"));
  else if (build->seconds > 0)
    kiln_print (stdout, _ (" · %.0f ms"), build->seconds * 1000);
  kiln_print (stdout, "\n");
}

static void
print_details (const KilnOutcome *self)
{
  const KilnBuild *build = self->build;

  kiln_print (stdout, _ ("  Device: %s, %s\n"), kiln_device_get_name (build->device),
              kiln_device_get_platform (build->device));
  for (guint i = 0; self->kernels != NULL && i < self->kernels->len; i++)
    kiln_kernel_print (self->kernels->pdata[i]);

  kiln_print (stdout, _ ("  Cache: %s.%s%s\n"), _ (cache_uses[build->cache_use].word),
              *build->cache_note != '\0' ? " " : "", build->cache_note);
  if (build->cache_path != NULL)
    kiln_print (stdout, _ ("  Cache file: %s\n"), build->cache_path);
}

static void
print_build (const KilnOutcome *self, gboolean verbose)
{
  const KilnBuild *build = self->build;

  print_verdict (self);
  if (*build->options != '\0')
    kiln_print (stdout, _ ("  Options: %s\n"), build->options);
  for (guint i = 0; i < build->hints->len; i++)
    kiln_print (stdout, _ ("  Hint: %s\n"), ((const KilnHint *) build->hints->pdata[i])->text);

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
  g_autoptr (KilnDiagnosticPrinter) printer = kiln_diagnostic_printer_new (input->name);

  for (guint i = 0; i < outcomes->len; i++)
    {
      const KilnOutcome *self = outcomes->pdata[i];

      if (self->build != NULL)
        kiln_diagnostic_printer_add (printer, self->diagnostics,
                                     kiln_device_get_label (self->build->device));
    }
  kiln_diagnostic_printer_print (printer, stdout);

  for (guint i = 0; i < outcomes->len; i++)
    if (((const KilnOutcome *) outcomes->pdata[i])->build != NULL)
      print_build (outcomes->pdata[i], verbose);
}

static void
add_device (const KilnOutcome *self, JsonBuilder *json)
{
  json_builder_begin_object (json_builder_set_member_name (json, "device"));
  if (self->build != NULL)
    kiln_json_describe_device (json, self->build->device);
  else
    {
      kiln_json_add_string (json, "id", NULL);
      kiln_json_add_string (json, "requested", self->absence->pattern);
    }
  json_builder_end_object (json);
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

  json_builder_begin_object (json_builder_set_member_name (json, "cache"));
  kiln_json_add_string (json, "use", cache_uses[build->cache_use].name);
  kiln_json_add_string (json, "file", build->cache_path);
  kiln_json_add_string (json, "reason", has_note ? build->cache_note : NULL);
  json_builder_end_object (json);
}

void
kiln_outcome_add_to_json (const KilnOutcome *self, JsonBuilder *json)
{
  static const KilnBuild never_built;
  const KilnBuild *build = self->build != NULL ? self->build : &never_built;

  json_builder_begin_object (json);
  kiln_json_add_string (json, "file", self->input->name);
  add_device (self, json);
  kiln_json_add_string (json, "profile", self->input->profile);
  kiln_json_add_string (json, "options", build->options);
  kiln_json_add_boolean (json, "cached", build->cached);
  json_builder_add_double_value (json_builder_set_member_name (json, "seconds"), build->seconds);
  kiln_json_add_string (json, "status", kiln_build_status_to_string (get_status (self)));
  kiln_json_add_string (json, "error", build->error);
  kiln_json_add_string (json, "log", build->log != NULL ? build->log : "");
  kiln_json_add_string (json, "output", build->output != NULL ? build->output : "");
  kiln_json_add_diagnostics (json, self->diagnostics);
  kiln_json_add_hints (json, build->hints);
  add_kernels (self->kernels, json);
  add_cache (build, json);
  json_builder_end_object (json);
}
