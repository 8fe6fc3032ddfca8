#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-symbol-request.h"
#include "cli/output/kiln-json.h"
#include "cli/output/kiln-occurrence-printer.h"
#include "workbench/symbols/kiln-text-search.h"

static void
print_matches (GArray *matches, KilnFormat format)
{
  if (format == KILN_FORMAT_JSON)
    {
      g_autoptr (JsonBuilder) json = kiln_json_begin ();

      kiln_json_add_occurrences (json, "matches", matches);
      kiln_json_print (json);
      return;
    }

  for (guint i = 0; i < matches->len; i++)
    kiln_print_occurrence (&g_array_index (matches, KilnOccurrence, i), NULL);
  if (matches->len == 0)
    kiln_print (stderr, "%s\n", _ ("No matches"));
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GRegex) regex = kiln_search_compile (
      arguments->operands->pdata[1],
      (arguments->regex ? KILN_SEARCH_REGEX : 0) | (arguments->word ? KILN_SEARCH_WORDS : 0) |
          (arguments->ignore_case ? KILN_SEARCH_IGNORE_CASE : 0),
      &error);
  g_autoptr (KilnScope) scope = NULL;
  g_autoptr (GArray) matches = NULL;
  KilnExit status;

  if (regex == NULL)
    return kiln_request_fail (error);
  if ((scope = kiln_request_scope (arguments, FALSE, &status)) == NULL)
    return status;
  if ((matches = kiln_search_scope (scope, regex, G_MAXUINT, NULL, &error)) == NULL)
    return kiln_request_fail (error);

  print_matches (matches, arguments->format);
  return KILN_EXIT_OK;
}

static char *
describe_misuse (const KilnCliArguments *arguments)
{
  return arguments->operands->len < 2 ? g_strdup (_ ("Give a project, and then the text to find."))
                                      : NULL;
}

const KilnCommand kiln_command_search = {
  .name = "search",
  .operands = N_ ("[OPTION…] PROJECT TEXT"),
  .summary = N_ ("Find a text in every file of a project."),
  .details = N_ ("PROJECT is a folder, a .kiln project or a source. No driver is needed.\n"
                 "Example: clkiln search kernels --word sampleri"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_SEARCH | KILN_FLAGS_FORMAT,
  .min_operands = 1,
  .max_operands = 2,
  .follows_locale = TRUE,
  .describe_misuse = describe_misuse,
  .run = run,
};
