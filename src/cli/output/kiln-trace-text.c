#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "cli/base/kiln-console.h"
#include "cli/base/kiln-input.h"
#include "cli/output/kiln-trace-report.h"
#include "core/run/kiln-arithmetic.h"
#include "core/trace/kiln-trace-expression.h"
#include "core/trace/kiln-trace-variables.h"
#include "workbench/debugging/kiln-line-values.h"

/* What a line writes is told from this column on. */
#define EFFECTS_COLUMN 64

/* A table across a group of one dimension has so many columns. */
#define ROW_LENGTH 8

const char *
kiln_trace_line_spell_file (const KilnTraceLine *line)
{
  return kiln_input_spell_file (
      &(KilnDiagnostic){ .file = (char *) line->file, .place = line->place });
}

char *
kiln_trace_report_evaluate (const KilnTraceReport *self,
                            const KilnTraceStep *step,
                            const char *text)
{
  const KilnTrace *trace = self->tracing->trace;
  KilnTraceValue value;

  kiln_trace_evaluate (trace, step, step->time, text, &value, NULL);
  return kiln_trace_value_format (trace, &value);
}

static char *
name_line (const KilnTraceLine *line)
{
  return g_strdup_printf ("%s:%u", kiln_trace_line_spell_file (line), line->number);
}

static void
print_step (const KilnTraceReport *self, const KilnTraceStep *step)
{
  const KilnTrace *trace = self->tracing->trace;
  const KilnTraceLine *line = kiln_trace_get_line (trace, step);
  g_autofree char *effects = kiln_line_values_dup_written (trace, step);
  g_autofree char *place = name_line (line);
  g_autofree char *code = g_strstrip (g_strdup (line->text));
  g_autofree char *start = g_strdup_printf ("%s: %*s%s%s", place, step->depth * 2, "",
                                            step->is_resumed && !self->are_stops ? "… " : "", code);

  if (step->is_resumed && effects == NULL && !self->are_stops)
    return;

  kiln_print_styled (stdout, self->are_stops ? KILN_STYLE_BOLD : KILN_STYLE_PLAIN, "%s", start);
  if (effects != NULL)
    kiln_print_styled (stdout, KILN_STYLE_NOTE, "%*s  → %s",
                       (int) MAX (EFFECTS_COLUMN - g_utf8_strlen (start, -1), 0), "", effects);
  kiln_print (stdout, "\n");
}

static void
print_frames (const KilnTrace *trace, const KilnTraceStep *step)
{
  for (const KilnTraceStep *frame = step; frame != NULL;
       frame = kiln_trace_get_caller (trace, frame))
    {
      g_autoptr (GArray) bindings = kiln_trace_list_variables (trace, frame, step->time);
      g_autofree char *place = name_line (kiln_trace_get_line (trace, frame));

      /* Translators: a function, and a file with a line */
      kiln_print (stdout, _ ("  In %s, at %s:\n"), kiln_trace_get_function (trace, frame), place);
      for (guint i = 0; i < bindings->len; i++)
        {
          const KilnTraceBinding *binding = &g_array_index (bindings, KilnTraceBinding, i);
          g_autofree char *value = kiln_trace_value_format (trace, &binding->value);

          if (binding->is_shadowed)
            /* Translators: a variable that another of the same name hides, and its value */
            kiln_print (stdout, _ ("    %s = %s (hidden, from line %u)\n"), binding->name, value,
                        binding->line);
          else
            kiln_print (stdout, "    %s = %s\n", binding->name, value);
        }
    }
}

static void
print_across (const KilnTrace *trace, const KilnTraceStep *step, const char *text)
{
  g_autofree KilnTraceValue *values = kiln_trace_evaluate_across (trace, step, text, NULL);
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *last = kiln_trace_name_item (trace, trace->n_items - 1);
  guint length = trace->facts.size[0] < trace->n_items ? MAX (trace->facts.size[0], 1) : ROW_LENGTH;
  glong width = 0;

  for (guint i = 0; i < trace->n_items; i++)
    {
      g_ptr_array_add (cells, values[i].type != NULL ? kiln_trace_value_format (trace, &values[i])
                                                     : g_strdup ("-"));
      width = MAX (width, g_utf8_strlen (cells->pdata[i], -1));
    }

  /* Translators: %s is a variable or an expression */
  kiln_print (stdout, _ ("  %s across the group, in rows from these work-items on:\n"), text);
  for (guint i = 0; i < trace->n_items; i++)
    {
      g_autofree char *name = kiln_trace_name_item (trace, i);

      if (i % length == 0)
        kiln_print (stdout, "    %*s:", (int) strlen (last), name);
      kiln_print (stdout, "  %*s%s%s", (int) (width - g_utf8_strlen (cells->pdata[i], -1)), "",
                  (const char *) cells->pdata[i],
                  (i + 1) % length == 0 || i + 1 == trace->n_items ? "\n" : "");
    }
}

static void
print_barriers (const KilnTrace *trace, const KilnTraceStep *step)
{
  guint time = kiln_trace_find_phase_end (trace, step->time);

  kiln_print (stdout, "  %s\n", _ ("When no work-item can go any further:"));
  for (guint first = 0, end; first < trace->n_items; first = end)
    {
      KilnItemStanding standing = kiln_trace_get_standing (trace, first, time), next;
      g_autofree char *place = standing.line != NULL ? name_line (standing.line) : NULL;
      g_autofree char *from = kiln_trace_name_item (trace, first);
      g_autofree char *to = NULL;

      for (end = first + 1; end < trace->n_items; end++)
        if ((next = kiln_trace_get_standing (trace, end, time)).status != standing.status ||
            next.line != standing.line)
          break;
      to = end - first > 1 ? kiln_trace_name_item (trace, end - 1) : NULL;
      kiln_print (stdout, "    %s%s%s: %s%s%s\n", from, to != NULL ? " … " : "",
                  to != NULL ? to : "", kiln_item_status_describe (standing.status),
                  place != NULL ? ", " : "", place != NULL ? place : "");
    }
}

static void
print_title (const KilnTracing *tracing)
{
  const KilnTrace *trace = tracing->trace;
  g_autofree char *item = kiln_trace_name_item (trace, tracing->item);
  g_autofree char *group =
      kiln_sizes_to_string (trace->facts.group, trace->facts.n_dimensions, ",");

  /* Translators: a global ID, a group's ID, and a kernel or text such as “step 2 (blur)” */
  kiln_print_styled (stdout, KILN_STYLE_BOLD, _ ("Work-item %s of work-group %s, in %s:"), item,
                     group, trace->where != NULL ? trace->where : trace->kernel);
  kiln_print (stdout, "\n");
}

void
kiln_trace_report_print (const KilnTraceReport *self)
{
  const KilnTrace *trace = self->tracing->trace;

  print_title (self->tracing);
  for (guint i = 0; i < self->steps->len; i++)
    {
      const KilnTraceStep *step = self->steps->pdata[i];

      if (i == self->gap && self->n_left_out > 0)
        kiln_print (stdout,
                    ngettext ("… %u step is left out; --max-steps shows more.\n",
                              "… %u steps are left out; --max-steps shows more.\n",
                              self->n_left_out),
                    self->n_left_out);
      print_step (self, step);
      if (self->are_stops && self->expressions->len + self->across->len == 0 &&
          !self->tells_barriers)
        print_frames (trace, step);
      for (guint j = 0; j < self->expressions->len && (self->are_stops || !step->is_resumed); j++)
        {
          g_autofree char *value =
              kiln_trace_report_evaluate (self, step, self->expressions->pdata[j]);

          kiln_print (stdout, "  %s = %s\n", (const char *) self->expressions->pdata[j], value);
        }
      for (guint j = 0; j < self->across->len; j++)
        print_across (trace, step, self->across->pdata[j]);
      if (self->tells_barriers)
        print_barriers (trace, step);
    }
}
