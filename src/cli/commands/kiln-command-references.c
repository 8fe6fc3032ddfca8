#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-symbol-request.h"
#include "cli/output/kiln-json.h"
#include "cli/output/kiln-occurrence-printer.h"

static void
print_json (const KilnReferences *references)
{
  g_autoptr (JsonBuilder) json = kiln_json_begin ();

  kiln_json_add_string (json, "name", references->name);
  kiln_json_add_string (json, "description", references->description);
  kiln_json_add_occurrences (json, "places", references->occurrences);
  kiln_json_add_strings (json, "warnings", references->warnings);
  kiln_json_print (json);
}

static void
print_text (const KilnReferences *references)
{
  g_autofree char *summary = kiln_references_summarize (references);

  for (guint i = 0; i < references->occurrences->len; i++)
    kiln_print_occurrence (&g_array_index (references->occurrences, KilnOccurrence, i), NULL);
  kiln_print (stdout, "%s (%s): %s\n", references->name, references->description, summary);
  kiln_print_warnings (references->warnings);
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  KilnExit status;
  g_autoptr (KilnReferences) references =
      kiln_request_references (arguments, KILN_REACH_SYMBOL, &status);

  if (references == NULL)
    return status;

  if (arguments->format == KILN_FORMAT_JSON)
    print_json (references);
  else
    print_text (references);
  return KILN_EXIT_OK;
}

static char *
describe_misuse (const KilnCliArguments *arguments)
{
  return arguments->operands->len < 2 ? g_strdup (_ ("Give a project, and then a symbol.")) : NULL;
}

const KilnCommand kiln_command_references = {
  .name = "references",
  .operands = N_ ("[OPTION…] PROJECT SYMBOL"),
  .summary = N_ ("List the uses of a symbol in every program."),
  .details = N_ ("PROJECT is a folder, a .kiln project or a source.\n"
                 "SYMBOL is NAME, FILE:LINE:NAME or FILE:LINE:COLUMN.\n"
                 "Example: clkiln references kernels blur.cl:12:radius"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_DEVICE | KILN_FLAGS_FORMAT,
  .min_operands = 1,
  .max_operands = 2,
  .follows_locale = TRUE,
  .describe_misuse = describe_misuse,
  .run = run,
};
