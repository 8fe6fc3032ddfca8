#include "config.h"

#include "cli/output/kiln-diagnostic-printer.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "cli/base/kiln-input.h"
#include "core/log/kiln-hints.h"
#include "workbench/problems/kiln-merger.h"

#define TAB_WIDTH 8

/* Of a long line, this many characters are quoted on each side of the place. */
#define CONTEXT 100

/* Of errors in the driver's own header, this many are shown. */
#define MAX_HEADER_ERRORS 3

struct _KilnDiagnosticPrinter
{
  const char *program;
  guint n_devices;
  KilnMerger *merger;
};

static const KilnStyle severity_styles[] = {
  [KILN_SEVERITY_NOTE] = KILN_STYLE_NOTE,
  [KILN_SEVERITY_WARNING] = KILN_STYLE_WARNING,
  [KILN_SEVERITY_ERROR] = KILN_STYLE_ERROR,
};

KilnDiagnosticPrinter *
kiln_diagnostic_printer_new (const char *program)
{
  KilnDiagnosticPrinter *self = g_new0 (KilnDiagnosticPrinter, 1);

  self->program = program;
  self->merger = kiln_merger_new ();
  return self;
}

void
kiln_diagnostic_printer_free (KilnDiagnosticPrinter *self)
{
  kiln_merger_free (self->merger);
  g_free (self);
}

static void
add_diagnostics (KilnDiagnosticPrinter *self, GPtrArray *diagnostics, const char *device)
{
  self->n_devices++;
  kiln_merger_add (self->merger, diagnostics, &(KilnOrigin){ device });
}

void
kiln_diagnostic_printer_add (KilnDiagnosticPrinter *self,
                             GPtrArray *diagnostics,
                             GPtrArray *hints,
                             const char *device)
{
  gboolean is_flood = hints != NULL && kiln_hint_array_has (hints, "define-clash");
  g_autoptr (GPtrArray) shown = kiln_diagnostic_array_new ();
  guint n_errors = 0;

  for (guint i = 0; i < diagnostics->len; i++)
    {
      KilnDiagnostic *diagnostic = diagnostics->pdata[i];

      if (is_flood && diagnostic->file == NULL)
        {
          n_errors += diagnostic->severity == KILN_SEVERITY_ERROR;
          if (n_errors > MAX_HEADER_ERRORS || diagnostic->severity != KILN_SEVERITY_ERROR)
            continue;
        }
      g_ptr_array_add (shown, kiln_diagnostic_ref (diagnostic));
    }

  if (n_errors > MAX_HEADER_ERRORS)
    {
      guint n_left = n_errors - MAX_HEADER_ERRORS;
      g_autofree char *rest = g_strdup_printf (
          ngettext ("%u more error in the driver’s header; “build --verbose” lists it",
                    "%u more errors in the driver’s header; “build --verbose” lists them", n_left),
          n_left);

      g_ptr_array_add (shown, kiln_diagnostic_new (KILN_SEVERITY_NOTE, rest));
    }
  add_diagnostics (self, shown, device);
}

static gboolean
is_word_character (gunichar c)
{
  return c == '_' || g_unichar_isalnum (c);
}

/* Appends the line with its tabs as spaces, and to @marker a mark under the word at @character. */
static void
lay_out (const char *line, guint character, GString *text, GString *marker)
{
  guint first = character > CONTEXT ? character - CONTEXT : 1;
  gboolean in_word = FALSE;
  guint position = 1;
  guint cell = 0;

  if (first > 1)
    {
      g_string_append (text, "…");
      g_string_append_c (marker, ' ');
    }

  for (; *line != '\0' && position < first + 2 * CONTEXT;
       line = g_utf8_next_char (line), position++)
    {
      gunichar c = g_utf8_get_char (line);
      guint width = c == '\t' ? TAB_WIDTH - cell % TAB_WIDTH : kiln_console_measure (c);

      if (position < first)
        continue;

      in_word = (in_word || position == character) && is_word_character (c);
      if (position == character)
        g_string_append_c (marker, '^');
      for (guint i = position == character; i < width && (in_word || position < character); i++)
        g_string_append_c (marker, in_word ? '~' : ' ');

      if (c == '\t')
        g_string_append_printf (text, "%*s", (int) width, "");
      else
        g_string_append_unichar (text, c);
      cell += width;
    }

  if (*line != '\0')
    g_string_append (text, "…");
  if (character >= position)
    g_string_append_c (marker, '^');
}

static guint
get_line (const KilnDiagnostic *diagnostic)
{
  return diagnostic->original.path != NULL ? diagnostic->original.line : diagnostic->line;
}

static void
print_source (FILE *stream, const KilnDiagnostic *diagnostic)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) marker = g_string_new (NULL);
  g_autofree char *number = g_strdup_printf ("%5u", get_line (diagnostic));

  lay_out (diagnostic->source_line, diagnostic->place.character, text, marker);
  kiln_print (stream, "%s | %s\n", number, text->str);
  if (diagnostic->place.character == 0)
    return;

  kiln_print (stream, "%*s | ", (int) strlen (number), "");
  kiln_print_styled (stream, KILN_STYLE_GOOD, "%s", marker->str);
  kiln_print (stream, "\n");
}

/* Names the KilnOrigins of @diagnostic, unless @origins is NULL. */
static void
print_diagnostic (KilnDiagnosticPrinter *self,
                  FILE *stream,
                  const KilnDiagnostic *diagnostic,
                  GPtrArray *origins)
{
  const char *file = diagnostic->original.path != NULL
                         ? kiln_input_spell_path (diagnostic->original.path)
                         : kiln_input_spell_file (diagnostic);
  g_autoptr (GString) place = g_string_new (file != NULL           ? file
                                            : diagnostic->line > 0 ? "<source>"
                                                                   : self->program);

  if (diagnostic->line > 0)
    g_string_append_printf (place, ":%u", get_line (diagnostic));
  if (diagnostic->line > 0 && diagnostic->column > 0)
    g_string_append_printf (place, ":%u", diagnostic->column);

  /* Editors look for the severity in English. */
  kiln_print_styled (stream, KILN_STYLE_BOLD, "%s: ", place->str);
  kiln_print_styled (stream, severity_styles[diagnostic->severity],
                     "%s: ", kiln_severity_to_string (diagnostic->severity));
  kiln_print (stream, "%s", diagnostic->message);
  for (guint i = 0; origins != NULL && i < origins->len; i++)
    kiln_print (stream, "%s%s", i == 0 ? " [" : ", ",
                ((const KilnOrigin *) origins->pdata[i])->name);
  kiln_print (stream, "%s\n", origins != NULL ? "]" : "");

  if (diagnostic->source_line != NULL)
    print_source (stream, diagnostic);
  if (diagnostic->n_candidates == 0)
    return;

  kiln_print (stream,
              ngettext ("  Not placed. %u line may be the one:\n",
                        "  Not placed. %u lines may be the one:\n", diagnostic->n_candidates),
              diagnostic->n_candidates);
  for (guint i = 0; i < diagnostic->candidates->len; i++)
    print_diagnostic (self, stream, diagnostic->candidates->pdata[i], NULL);
  if (diagnostic->n_candidates > diagnostic->candidates->len)
    kiln_print (stream, "  …\n");
}

static char *
describe_includes (const KilnDiagnostic *diagnostic)
{
  GString *text = g_string_new (NULL);

  for (guint i = diagnostic->included_from != NULL ? diagnostic->included_from->len : 0; i-- > 0;)
    {
      const KilnPlace *place = &g_array_index (diagnostic->included_from, KilnPlace, i);

      /* Editors read this in English too. */
      if (place->path != NULL)
        g_string_append_printf (text, "In file included from %s:%u:\n",
                                kiln_input_spell_path (place->path), place->line);
    }
  return g_string_free (text, FALSE);
}

void
kiln_diagnostic_printer_print (KilnDiagnosticPrinter *self, FILE *stream)
{
  GPtrArray *problems = kiln_merger_get_problems (self->merger);
  g_autofree char *last_includes = NULL;

  for (guint i = 0; i < problems->len; i++)
    {
      const KilnMerged *problem = problems->pdata[i];
      g_autofree char *earlier = g_steal_pointer (&last_includes);

      last_includes = describe_includes (problem->diagnostic);
      if (g_strcmp0 (earlier, last_includes) != 0)
        kiln_print (stream, "%s", last_includes);
      print_diagnostic (self, stream, problem->diagnostic,
                        problem->origins->len < self->n_devices ? problem->origins : NULL);
      for (guint j = 0; j < problem->notes->len; j++)
        print_diagnostic (self, stream, problem->notes->pdata[j], NULL);
    }
}

void
kiln_print_diagnostics (FILE *stream, const char *program, GPtrArray *diagnostics)
{
  g_autoptr (KilnDiagnosticPrinter) printer = kiln_diagnostic_printer_new (program);

  add_diagnostics (printer, diagnostics, NULL);
  kiln_diagnostic_printer_print (printer, stream);
}

void
kiln_print_hints (GPtrArray *hints)
{
  kiln_print_hints_to (stdout, hints);
}

void
kiln_print_hints_to (FILE *stream, GPtrArray *hints)
{
  for (guint i = 0; hints != NULL && i < hints->len; i++)
    kiln_print (stream, _ ("  Hint: %s\n"), ((const KilnHint *) hints->pdata[i])->text);
}
