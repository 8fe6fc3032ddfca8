#include "config.h"

#include "cli/output/kiln-run-outcome.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/output/kiln-diagnostic-printer.h"
#include "core/data/kiln-statistics.h"
#include "core/kiln-regex.h"

#define MAX_SHOWN_WIDTH 60

static void
add_all (GPtrArray *diagnostics, GPtrArray *more)
{
  for (guint i = 0; i < more->len; i++)
    g_ptr_array_add (diagnostics, kiln_diagnostic_ref (more->pdata[i]));
}

KilnRunOutcome *
kiln_run_outcome_new (KilnEngine *engine, const KilnStanding *standing)
{
  const KilnRun *run = standing->run;
  KilnRunOutcome *self = g_new (KilnRunOutcome, 1);

  *self = (KilnRunOutcome){ run, standing, kiln_diagnostic_array_new () };
  if (run->build != NULL)
    {
      add_all (self->diagnostics, run->build->diagnostics);
      self->hints = kiln_await_hints (engine, run->build);
    }
  add_all (self->diagnostics, run->diagnostics);
  add_all (self->diagnostics, standing->differences);
  return self;
}

void
kiln_run_outcome_free (KilnRunOutcome *self)
{
  g_ptr_array_unref (self->diagnostics);
  g_clear_pointer (&self->hints, g_ptr_array_unref);
  g_free (self);
}

KilnExit
kiln_run_outcome_get_exit_status (const KilnRunOutcome *self)
{
  switch (self->standing->status)
    {
    case KILN_RUN_OK:
      return KILN_EXIT_OK;
    case KILN_RUN_WRONG:
    case KILN_RUN_FAULTY:
    case KILN_RUN_NOT_BUILT:
      return KILN_EXIT_SOURCE;
    case KILN_RUN_REFUSED:
      return KILN_EXIT_USAGE;
    default:
      return KILN_EXIT_DRIVER;
    }
}

static void
print_flag (const char *flag, const char *name, const char *value)
{
  g_autofree char *word = g_strconcat (name, *name != '\0' ? "=" : "", value, NULL);
  g_autofree char *quoted = g_shell_quote (word);

  kiln_print (stdout, " %s %s", flag,
              kiln_regex_matches ("^[\\w=:,.@/+-]+$", word, 0) ? word : quoted);
}

/* As flags, to be copied and changed. */
static void
print_defaults (const KilnRun *run, const KilnSetup *asked)
{
  const KilnSetup *used = run->setup;
  gboolean chose_local = asked->local == NULL && used->local != NULL;

  if (asked->global != NULL && !chose_local && used->arguments->len == asked->arguments->len)
    return;

  kiln_print (stdout, "%s", _ ("Defaults:"));
  if (asked->global == NULL)
    print_flag ("--global", "", used->global);
  if (chose_local)
    print_flag ("--local", "", used->local);
  for (guint i = asked->arguments->len; i < used->arguments->len; i++)
    {
      const KilnBinding *binding = used->arguments->pdata[i];

      print_flag ("--arg", binding->name, binding->value);
    }
  kiln_print (stdout, "\n");

  for (guint i = 0; i < run->signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &run->signature->parameters[i];
      g_autofree char *forms = kiln_parameter_describe_values (parameter);

      if (parameter->is_raw && kiln_bindings_find (asked->arguments, parameter->name, i) == NULL)
        /* Translators: a parameter's name, and the forms of its values */
        kiln_print (stdout, _ ("  %s takes %s\n"), parameter->name, forms);
    }
}

static void
print_statistics (const KilnArray *array, gboolean with_range)
{
  KilnStatistics statistics = kiln_array_get_statistics (array, KILN_ALL_COMPONENTS);

  if (statistics.n_finite > 0 && with_range)
    kiln_print (stdout, _ (" · from %g to %g"), statistics.min, statistics.max);
  if (statistics.n_nan > 0)
    kiln_print_styled (stdout, KILN_STYLE_WARNING, _ (" · %zu NaN"), statistics.n_nan);
  if (statistics.n_infinite > 0)
    kiln_print_styled (stdout, KILN_STYLE_WARNING, _ (" · %zu infinite"), statistics.n_infinite);
}

static void
print_buffer (const KilnRunBuffer *buffer)
{
  const KilnArray *array = buffer->array;
  g_autofree char *type = kiln_element_type_to_string (array->type);
  g_autoptr (GString) values = g_string_new (NULL);
  gsize n_shown = 0;

  while (n_shown < array->length && values->len < MAX_SHOWN_WIDTH)
    {
      g_autofree char *element = kiln_array_format_element (array, n_shown);

      g_string_append_printf (values, "%s%s", n_shown++ > 0 ? ", " : "", element);
    }
  kiln_print (stdout, "  %s: %s[%zu] = %s%s", buffer->name, type, array->length, values->str,
              n_shown < array->length ? ", …" : "");
  print_statistics (array, n_shown < array->length);
  if (buffer->expected != NULL && buffer->mismatch == NULL)
    kiln_print_styled (stdout, KILN_STYLE_GOOD, " · %s", _ ("as expected"));
  else if (!buffer->changed)
    kiln_print (stdout, " · %s", _ ("unchanged"));
  kiln_print (stdout, "\n");
}

static void
print_output (const KilnRun *run)
{
  kiln_print (stdout, "%s", run->output);
  if (*run->output != '\0' && !g_str_has_suffix (run->output, "\n"))
    kiln_print (stdout, "\n");
  if (run->output_was_cut)
    kiln_print (stdout, "%s\n", _ ("[The rest of the output is left out.]"));
}

static void
print_verdict (const KilnRunOutcome *self, const char *name)
{
  const KilnRun *run = self->run;
  g_autofree char *time = run->is_check ? NULL : kiln_timing_describe (&run->timing);
  gboolean is_fine = self->standing->status == KILN_RUN_OK;

  kiln_print (stdout, "%s · %s · ", run->signature != NULL ? run->signature->name : name,
              kiln_device_get_id (run->device));
  kiln_print_styled (stdout, is_fine ? KILN_STYLE_GOOD : KILN_STYLE_ERROR, "%s",
                     is_fine && run->is_check ? _ ("ok, nothing found")
                                              : kiln_standing_describe (self->standing));
  if (time != NULL)
    kiln_print (stdout, " · %s", time);
  kiln_print (stdout, "\n");

  kiln_print_hints (self->hints);
  for (guint i = 0; i < run->notices->len; i++)
    kiln_print (stdout, _ ("  Note: %s\n"), (const char *) run->notices->pdata[i]);
}

static void
print_buffers (const KilnRun *run)
{
  gboolean any_changed = FALSE;

  for (guint i = 0; i < run->buffers->len; i++)
    any_changed |= ((const KilnRunBuffer *) run->buffers->pdata[i])->changed;

  for (guint i = 0; i < run->buffers->len; i++)
    {
      const KilnRunBuffer *buffer = run->buffers->pdata[i];

      if (buffer->changed || buffer->expected != NULL || (buffer->is_output && !any_changed))
        print_buffer (buffer);
    }
}

void
kiln_run_outcome_print_all (GPtrArray *outcomes, const char *name, const KilnSetup *asked)
{
  g_autoptr (KilnDiagnosticPrinter) printer = kiln_diagnostic_printer_new (name);
  gboolean has_told_defaults = FALSE;

  for (guint i = 0; i < outcomes->len; i++)
    {
      const KilnRunOutcome *self = outcomes->pdata[i];

      if (self->run->setup != NULL && !has_told_defaults &&
          self->standing->status != KILN_RUN_REFUSED)
        {
          print_defaults (self->run, asked);
          has_told_defaults = TRUE;
        }
      if (self->standing->status != KILN_RUN_REFUSED)
        kiln_diagnostic_printer_add_briefly (printer, self->diagnostics, self->hints,
                                             kiln_device_get_label (self->run->device));
    }
  kiln_diagnostic_printer_print (printer, stdout);

  for (guint i = 0; i < outcomes->len; i++)
    {
      const KilnRunOutcome *self = outcomes->pdata[i];

      print_verdict (self, name);
      print_buffers (self->run);
      print_output (self->run);
    }
}
