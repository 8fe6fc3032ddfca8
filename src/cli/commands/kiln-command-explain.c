#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-command.h"
#include "cli/output/kiln-diagnostic-printer.h"
#include "cli/output/kiln-json.h"
#include "workbench/logs/kiln-log-reading.h"

static void
print_json (const KilnExplanation *explanation)
{
  g_autoptr (JsonBuilder) json = kiln_json_begin ();

  kiln_json_add_string (json, "driver", explanation->driver);
  kiln_json_add_string (json, "options", explanation->options);
  kiln_json_add_diagnostics (json, explanation->diagnostics);
  kiln_json_add_hints (json, explanation->hints);
  kiln_json_add_string (json, "unread", explanation->unread);
  kiln_json_print (json);
}

/* Only with the options that Kiln knows, as the line is for pasting into a shell. */
static void
print_trial (const char *source, const char *mentioned)
{
  g_autoptr (KilnOptions) options = kiln_options_new ();
  g_autofree char *known = NULL;
  g_autofree char *quoted_options = NULL;
  g_autofree char *quoted_source = NULL;

  if (source == NULL || *source == '-' || !kiln_options_parse (options, mentioned, NULL, NULL))
    return;

  kiln_options_remove_untrusted (options);
  known = kiln_options_to_string (options, NULL);
  quoted_options = g_shell_quote (known);
  quoted_source = g_shell_quote (source);
  if (kiln_path_is_intercept_source (source))
    kiln_print (stdout, _ ("  To try it here: clkiln build %s -d all\n"), quoted_source);
  else if (*known != '\0')
    kiln_print (stdout, _ ("  To try it here: clkiln build %s -d all --options %s\n"),
                quoted_source, quoted_options);
}

static void
print_text (const char *name, const char *source, const KilnExplanation *explanation)
{
  kiln_print_diagnostics (stdout, name, explanation->diagnostics);
  if (explanation->diagnostics->len == 0)
    kiln_print (stdout, "%s\n", _ ("Kiln finds no error or warning in this log."));

  kiln_print (stdout, _ ("  Likely driver: %s\n"),
              /* Translators: follows “Likely driver:” */
              explanation->driver != NULL ? explanation->driver : _ ("unknown"));
  if (explanation->options != NULL)
    {
      kiln_print (stdout, _ ("  Options: %s\n"), explanation->options);
      print_trial (source, explanation->options);
    }
  kiln_print_hints (explanation->hints);
  kiln_print_block (stdout, _ ("The rest of the log:"), explanation->unread);
}

static KilnExit
fail (const GError *error)
{
  kiln_complain ("%s", error->message);
  return KILN_EXIT_USAGE;
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  const char *name = arguments->operands->pdata[0];
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnIntercept) loaded = kiln_log_load (name, &error);
  g_autoptr (KilnExplanation) explanation = NULL;
  g_autoptr (GBytes) source = NULL;
  const char *source_name;

  if (loaded == NULL)
    return fail (error);

  source_name = arguments->source != NULL ? arguments->source : loaded->source_path;
  if (source_name != NULL && (source = kiln_disk_read (source_name, &error)) == NULL)
    return fail (error);

  if (loaded->log == NULL)
    {
      kiln_complain (_ (
          "This dump has no log. The Intercept Layer writes one with CLI_DumpProgramBuildLogs=1."));
      loaded->log = g_bytes_new_static ("", 0);
    }

  explanation = kiln_log_read (&(KilnLogCase){ loaded->log, loaded->options, source, source_name });
  if (arguments->format == KILN_FORMAT_JSON)
    print_json (explanation);
  else
    print_text (name, source_name, explanation);
  return KILN_EXIT_OK;
}

const KilnCommand kiln_command_explain = {
  .name = "explain",
  .operands = N_ ("[OPTION…] LOG"),
  .summary = N_ ("Read somebody else’s build log, and say what it means."),
  .details = N_ ("LOG is a file, or - for standard input. It may be pasted from anywhere.\n"
                 "Any file of an OpenCL Intercept Layer dump brings the others along.\n"
                 "Example: clkiln explain report.txt --source dump.cl"),
  .flags = KILN_FLAGS_SOURCE | KILN_FLAGS_FORMAT,
  .min_operands = 1,
  .max_operands = 1,
  .follows_locale = TRUE,
  .run = run,
};
