#include "config.h"

#include "cli/output/kiln-run-text.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "cli/output/kiln-cost-printer.h"
#include "cli/output/kiln-diagnostic-printer.h"
#include "core/data/kiln-record-text.h"
#include "core/data/kiln-statistics.h"
#include "core/kiln-shell.h"
#include "engine/run/kiln-run-history.h"

#define MAX_SHOWN_WIDTH 60

static void
print_flag (FILE *stream, const char *flag, const char *name, const char *value)
{
  g_autofree char *word = g_strconcat (name, *name != '\0' ? "=" : "", value, NULL);
  g_autofree char *quoted = kiln_shell_quote (word);

  kiln_print (stream, " %s %s", flag, quoted);
}

/* The defaults are spelt as flags, to be copied and changed. */
static void
print_defaults (FILE *stream,
                const char *title,
                const KilnSignature *signature,
                const KilnSetup *asked,
                const KilnSetup *used)
{
  gboolean chose_local = asked->local == NULL && used->local != NULL;

  if (asked->global != NULL && !chose_local && used->arguments->len <= asked->arguments->len)
    return;

  kiln_print (stream, "%s", title);
  if (asked->global == NULL)
    print_flag (stream, "--global", "", used->global);
  if (chose_local)
    print_flag (stream, "--local", "", used->local);
  for (guint i = 0; i < used->arguments->len; i++)
    {
      const KilnBinding *binding = used->arguments->pdata[i];

      if (kiln_bindings_lookup (asked->arguments, binding->name) == NULL)
        print_flag (stream, "--arg", binding->name, binding->value);
    }
  kiln_print (stream, "\n");

  for (guint i = 0; i < signature->n_parameters; i++)
    {
      const KilnParameter *parameter = &signature->parameters[i];
      g_autofree char *forms = kiln_parameter_describe_values (parameter);

      if (parameter->is_raw && kiln_bindings_find (asked->arguments, parameter->name, i) == NULL)
        /* Translators: a parameter's name, and the forms of its values */
        kiln_print (stream, _ ("  %s takes %s\n"), parameter->name, forms);
    }
}

static void
print_all_defaults (FILE *stream, const KilnRun *run, const KilnSetup *asked)
{
  if (asked->steps->len == 0)
    print_defaults (stream, _ ("Defaults:"), run->signature, asked, run->setup);

  for (guint i = 0; i < MIN (asked->steps->len, run->steps->len); i++)
    {
      const KilnRunStep *step = run->steps->pdata[i];
      g_autoptr (KilnSetup) launch = kiln_setup_dup_launch (asked, i, step->signature);
      g_autofree char *title = g_strdup_printf (_ ("Defaults of step %u:"), launch->number);

      print_defaults (stream, title, step->signature, launch, step->setup);
    }
}

static void
print_statistics (FILE *stream, const KilnRunBuffer *buffer, gboolean with_range)
{
  const KilnArray *array = buffer->array;
  KilnStatistics statistics = kiln_array_get_statistics (array, KILN_ALL_COMPONENTS);

  /* A range over all the fields of a struct would say nothing. */
  with_range &= array->record == NULL && statistics.n_finite > 0;
  if (with_range && buffer->is_partial)
    kiln_print (stream, _ (" · the first %zu are from %g to %g"), array->length, statistics.min,
                statistics.max);
  else if (with_range)
    kiln_print (stream, _ (" · from %g to %g"), statistics.min, statistics.max);
  if (statistics.n_nan > 0)
    kiln_print_styled (stream, KILN_STYLE_WARNING, _ (" · %zu NaN"), statistics.n_nan);
  if (statistics.n_infinite > 0)
    kiln_print_styled (stream, KILN_STYLE_WARNING, _ (" · %zu infinite"), statistics.n_infinite);
}

static void
print_buffer (FILE *stream, const KilnRunBuffer *buffer)
{
  const KilnArray *array = buffer->array;
  g_autofree char *type = kiln_array_dup_type_name (array);
  g_autoptr (GString) values = g_string_new (NULL);
  gsize n_shown = 0;

  while (n_shown < array->length && values->len < MAX_SHOWN_WIDTH)
    {
      g_autofree char *element = kiln_array_format_element (array, n_shown);

      g_string_append_printf (values, "%s%s", n_shown++ > 0 ? ", " : "", element);
    }
  kiln_print (stream, "  %s: %s[%" G_GUINT64_FORMAT "] = %s%s", buffer->name, type, buffer->length,
              values->str, n_shown < buffer->length ? ", …" : "");
  print_statistics (stream, buffer, n_shown < buffer->length);
  if (buffer->expected != NULL && buffer->mismatch == NULL)
    kiln_print_styled (stream, KILN_STYLE_GOOD, " · %s", _ ("as expected"));
  else if (!buffer->changed)
    kiln_print (stream, " · %s", _ ("unchanged"));
  kiln_print (stream, "\n");
}

static void
print_output (FILE *stream, const KilnRun *run)
{
  kiln_print (stream, "%s", run->output);
  if (*run->output != '\0' && !g_str_has_suffix (run->output, "\n"))
    kiln_print (stream, "\n");
  if (run->output_was_cut)
    kiln_print (stream, "%s\n", _ ("[The rest of the output is left out.]"));
}

static void
print_steps (FILE *stream, const KilnRun *run)
{
  for (guint i = 0; run->steps->len > 1 && run->buffers->len > 0 && i < run->steps->len; i++)
    {
      const KilnRunStep *step = run->steps->pdata[i];
      g_autofree char *time = kiln_seconds_describe (step->seconds);

      kiln_print (stream, _ ("  step %u · %s"), step->setup->number, step->signature->name);
      if (step->n_launches != 1)
        kiln_print (stream, ngettext (" · %u launch", " · %u launches", step->n_launches),
                    step->n_launches);
      if (!run->is_check && run->timing.n_launches > 0 && step->n_launches > 0)
        kiln_print (stream, " · %s", time);
      kiln_print (stream, "\n");
    }
}

/* A host program must lay its structs out as the device does, so each layout is shown once. */
static void
print_layouts (FILE *stream, const KilnRun *run)
{
  g_autoptr (GHashTable) shown = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < run->steps->len; i++)
    {
      const KilnSignature *signature = ((const KilnRunStep *) run->steps->pdata[i])->signature;

      for (guint j = 0; j < signature->n_parameters; j++)
        {
          const KilnRecord *record = signature->parameters[j].record;
          g_autofree char *layout = record != NULL ? kiln_record_describe (record, FALSE) : NULL;

          if (layout != NULL && g_hash_table_add (shown, g_strdup (layout)))
            kiln_print (stream, "  %s\n", layout);
        }
    }
}

static void
print_subject (FILE *stream, const KilnRun *run, const KilnRunCase *ran)
{
  guint n_steps = ran->asked->steps->len;

  if (n_steps > 1)
    kiln_print (stream, ngettext ("%u step", "%u steps", n_steps), n_steps);
  else
    kiln_print (stream, "%s", run->signature != NULL ? run->signature->name : ran->input->name);
  if (run->n_rounds > 1)
    kiln_print (stream, ngettext (", %u round", ", %u rounds", run->n_rounds), run->n_rounds);
}

static void
print_verdict (FILE *stream, const KilnRunOutcome *self, const KilnRunCase *ran)
{
  const KilnRun *run = self->run;
  g_autofree char *time = run->is_check ? NULL : kiln_timing_describe (&run->timing);
  gboolean is_fine = kiln_run_outcome_get_exit_status (self) == KILN_EXIT_OK;

  print_subject (stream, run, ran);
  kiln_print (stream, " · %s · ", kiln_device_get_id (run->device));
  kiln_print_styled (stream, is_fine ? KILN_STYLE_GOOD : KILN_STYLE_ERROR, "%s",
                     !is_fine || !run->is_check    ? kiln_run_outcome_describe (self)
                     : kiln_run_has_findings (run) ? _ ("ok, with warnings")
                                                   : _ ("ok, nothing found"));
  if (time != NULL)
    kiln_print (stream, " · %s", time);
  kiln_print (stream, "\n");

  kiln_print_hints_to (stream, self->hints);
  kiln_print_notes (stream, "  ", run->notices);
}

/* The file has only the bytes of a recorded launch's arguments, which the run has made sense of. */
static void
print_recorded_arguments (FILE *stream, const KilnRun *run)
{
  if (run->steps->len != 1 || !kiln_setup_is_recorded (run->setup))
    return;

  kiln_print (stream, _ ("  global size %s"), run->setup->global);
  if (run->setup->local != NULL)
    kiln_print (stream, _ (" · local size %s"), run->setup->local);
  if (run->setup->offset != NULL)
    kiln_print (stream, _ (" · offset %s"), run->setup->offset);
  for (guint i = 0; i < run->signature->n_parameters; i++)
    {
      const char *name = run->signature->parameters[i].name;
      const KilnBinding *binding = kiln_bindings_find (run->setup->arguments, name, i);

      if (binding != NULL && kiln_binding_get_path (binding) == NULL)
        kiln_print (stream, " · %s=%s", name, binding->value);
    }
  kiln_print (stream, "\n");
}

static void
print_buffers (FILE *stream, const KilnRun *run)
{
  gboolean any_changed = FALSE;

  for (guint i = 0; i < run->buffers->len; i++)
    any_changed |= ((const KilnRunBuffer *) run->buffers->pdata[i])->changed;

  for (guint i = 0; i < run->buffers->len; i++)
    {
      const KilnRunBuffer *buffer = run->buffers->pdata[i];

      if (buffer->changed || buffer->expected != NULL || (buffer->is_output && !any_changed))
        print_buffer (stream, buffer);
    }
}

static void
print_history (FILE *stream, const KilnRun *run, gboolean is_whole)
{
  g_autofree char *trend = kiln_run_describe_trend (run);
  g_autofree char *history = is_whole ? kiln_run_describe_history (run) : NULL;

  if (trend != NULL)
    kiln_print (stream, "  %s\n", trend);
  if (history != NULL)
    kiln_print_block (stream, _ ("History:"), history);
}

void
kiln_run_text_print (FILE *stream, const KilnRunCase *ran)
{
  GPtrArray *outcomes = ran->outcomes;
  g_autoptr (KilnDiagnosticPrinter) printer = kiln_diagnostic_printer_new (ran->input->name);
  gboolean has_told_defaults = FALSE;

  for (guint i = 0; i < outcomes->len; i++)
    {
      const KilnRunOutcome *self = outcomes->pdata[i];

      if (self->run->n_dimensions > 0 && !has_told_defaults &&
          self->standing->status != KILN_RUN_REFUSED)
        {
          print_all_defaults (stream, self->run, ran->asked);
          has_told_defaults = TRUE;
        }
      if (self->standing->status != KILN_RUN_REFUSED)
        kiln_diagnostic_printer_add (printer, self->diagnostics, self->hints,
                                     kiln_device_get_label (self->run->device));
    }
  kiln_diagnostic_printer_print (printer, stream);

  for (guint i = 0; i < outcomes->len; i++)
    {
      const KilnRunOutcome *self = outcomes->pdata[i];

      print_verdict (stream, self, ran);
      print_recorded_arguments (stream, self->run);
      print_steps (stream, self->run);
      if (self->run->rates != NULL)
        kiln_rates_print (stream, self->run->rates, self->run->steps->len > 1);
      print_layouts (stream, self->run);
      print_buffers (stream, self->run);
      print_output (stream, self->run);
      print_history (stream, self->run, ran->shows_history);
    }
}
