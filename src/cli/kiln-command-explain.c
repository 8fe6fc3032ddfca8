#include "config.h"

#include <glib/gi18n.h>

#include "kiln-command.h"
#include "kiln-console.h"
#include "kiln-diagnostic-printer.h"
#include "kiln-explanation.h"
#include "kiln-hints.h"
#include "kiln-input.h"
#include "kiln-json.h"

static void
print_json (const KilnExplanation *explanation, GPtrArray *hints)
{
  g_autoptr (JsonBuilder) json = kiln_json_begin ();

  kiln_json_add_string (json, "driver", explanation->driver);
  kiln_json_add_string (json, "options", explanation->options);
  kiln_json_add_diagnostics (json, explanation->diagnostics);
  kiln_json_add_hints (json, hints);
  kiln_json_add_string (json, "unread", explanation->unread);
  kiln_json_print (json);
}

static void
print_text (const char *name, const KilnExplanation *explanation, GPtrArray *hints)
{
  g_autoptr (KilnDiagnosticPrinter) printer = kiln_diagnostic_printer_new (name);

  kiln_diagnostic_printer_add (printer, explanation->diagnostics, NULL);
  kiln_diagnostic_printer_print (printer, stdout);
  if (explanation->diagnostics->len == 0)
    kiln_print (stdout, "%s\n", _ ("Kiln finds no error or warning in this log."));

  kiln_print (stdout, _ ("  Likely driver: %s\n"),
              explanation->driver != NULL ? explanation->driver : _ ("unknown"));
  if (explanation->options != NULL)
    kiln_print (stdout, _ ("  Options: %s\n"), explanation->options);
  for (guint i = 0; i < hints->len; i++)
    kiln_print (stdout, _ ("  Hint: %s\n"), ((const KilnHint *) hints->pdata[i])->text);
  kiln_print_block (stdout, _ ("The rest of the log:"), explanation->unread);
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  const char *name = arguments->operands->pdata[0];
  g_autoptr (KilnExplanation) explanation = NULL;
  g_autoptr (GPtrArray) hints = kiln_hint_array_new ();
  g_autoptr (GBytes) log = NULL;
  g_autoptr (GBytes) source = NULL;
  g_autoptr (GError) error = NULL;

  if (g_str_equal (name, "-") && g_strcmp0 (arguments->source, "-") == 0)
    {
      kiln_complain (_ ("Standard input can be read only once."));
      return KILN_EXIT_USAGE;
    }

  if ((log = kiln_input_read (name, &error)) == NULL ||
      (arguments->source != NULL && (source = kiln_input_read (arguments->source, &error)) == NULL))
    {
      kiln_complain ("%s", error->message);
      return KILN_EXIT_USAGE;
    }

  explanation = kiln_explanation_new (log, source, arguments->source);
  if (explanation->mismatch != NULL)
    kiln_hint_array_add (hints, "log-mismatch", explanation->mismatch);
  kiln_hints_find (hints, explanation->diagnostics, explanation->unread, explanation->options);

  if (arguments->format == KILN_FORMAT_JSON)
    print_json (explanation, hints);
  else
    print_text (name, explanation, hints);
  return KILN_EXIT_OK;
}

const KilnCommand kiln_command_explain = {
  .name = "explain",
  .operands = N_ ("[OPTION…] LOG"),
  .summary = N_ ("Read somebody else’s build log, and say what it means."),
  .details = N_ ("LOG is a file, or - for standard input. It may be pasted from anywhere.\n"
                 "Example: clkiln explain report.txt --source dump.cl"),
  .flags = KILN_FLAGS_SOURCE | KILN_FLAGS_FORMAT,
  .min_operands = 1,
  .max_operands = 1,
  .run = run,
};
