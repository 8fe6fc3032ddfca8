#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-console.h"
#include "cli/base/kiln-input.h"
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
  kiln_json_add_string (json, "saved_source", explanation->saved_source);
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
print_saved_source (const KilnExplanation *explanation)
{
  g_autofree char *quoted = g_shell_quote (explanation->saved_source);

  kiln_print (
      stdout,
      explanation->is_saved_source_here
          ? _ ("  The application saved its source. To use it, add --source %s\n")
          : _ ("  The application saved its source as %s. Ask for that file, and give it with --source.\n"),
      quoted);
}

static void
print_placing (GPtrArray *diagnostics)
{
  guint n_placed = 0, n_sought = 0;

  for (guint i = 0; i < diagnostics->len; i++)
    {
      const KilnDiagnostic *diagnostic = diagnostics->pdata[i];

      n_placed += diagnostic->placed_by != NULL;
      n_sought += diagnostic->placed_by != NULL || diagnostic->candidates != NULL;
    }
  if (n_placed < n_sought)
    kiln_print (stdout,
                _ ("  Placed in the program: %u of %u. The rest are as the log gives them.\n"),
                n_placed, n_sought);
}

static void
print_text (const char *name, const char *source, const KilnExplanation *explanation)
{
  kiln_print_diagnostics (stdout, name, explanation->diagnostics);
  if (explanation->diagnostics->len == 0)
    kiln_print (stdout, "%s\n", _ ("Kiln finds no error or warning in this log."));
  print_placing (explanation->diagnostics);

  kiln_print (stdout, _ ("  Likely driver: %s\n"),
              /* Translators: follows “Likely driver:” */
              explanation->driver != NULL ? explanation->driver : _ ("unknown"));
  if (explanation->options != NULL)
    {
      kiln_print (stdout, _ ("  Options: %s\n"), explanation->options);
      print_trial (source, explanation->options);
    }
  if (source == NULL && explanation->saved_source != NULL)
    print_saved_source (explanation);
  kiln_print_hints (explanation->hints);
  kiln_print_block (stdout, _ ("The rest of the log:"), explanation->unread);
}

static gboolean
chooses_program (const KilnCliArguments *arguments)
{
  return arguments->programs->len > 0 || arguments->kernel != NULL;
}

static char *
describe_misuse (const KilnCliArguments *arguments)
{
  guint n_from_stdin = (g_strcmp0 (arguments->operands->pdata[0], "-") == 0) +
                       (g_strcmp0 (arguments->source, "-") == 0) +
                       (g_strcmp0 (arguments->in, "-") == 0);

  if (n_from_stdin > 1)
    return g_strdup (_ ("Only one file can come from standard input."));
  if (arguments->in == NULL && (chooses_program (arguments) || arguments->profiles->len > 0 ||
                                kiln_options_get_length (arguments->options) > 0))
    return g_strdup (_ ("Build options and programs are those of --in FILE, so give that too."));
  return NULL;
}

/* Gives the one program that is meant as @cooked, or else all of them as @scope. */
static gboolean
load_program (const KilnCliArguments *arguments,
              KilnUnsavedTexts *texts,
              KilnCooked **cooked,
              KilnScope **scope,
              GError **error)
{
  g_autoptr (GPtrArray) inputs = kiln_input_load (arguments->in, arguments, texts, error);
  g_autoptr (KilnInput) chosen = NULL;
  const KilnInput *input;

  if (inputs == NULL)
    return FALSE;

  input = inputs->pdata[0];
  if (!chooses_program (arguments))
    *scope = kiln_log_scope_new (input->program, texts);
  else if ((input = chosen = kiln_input_choose_by_flags (input, arguments, error)) == NULL)
    return FALSE;
  if (*scope != NULL)
    return TRUE;

  *cooked = kiln_input_cook (input, error);
  if (*cooked != NULL && kiln_cooked_get_faults (*cooked)->len > 0)
    {
      kiln_complain ("%s",
                     _ ("Kiln cannot read all of the program, so it may miss the log’s lines:"));
      kiln_print_diagnostics (stderr, input->name, kiln_cooked_get_faults (*cooked));
    }
  return *cooked != NULL;
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  const char *name = arguments->operands->pdata[0];
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnUnsavedTexts) texts = kiln_unsaved_texts_new ();
  g_autoptr (KilnIntercept) loaded = NULL;
  g_autoptr (KilnCooked) cooked = NULL;
  g_autoptr (KilnScope) scope = NULL;
  g_autoptr (KilnExplanation) explanation = NULL;
  g_autoptr (GBytes) source = NULL;
  const char *source_name;

  if ((loaded = kiln_log_load (name, &error)) == NULL ||
      (arguments->in != NULL && !load_program (arguments, texts, &cooked, &scope, &error)))
    return kiln_fail (error);

  source_name = arguments->source != NULL ? arguments->source : loaded->source_path;
  if (source_name != NULL && (source = kiln_disk_read (source_name, &error)) == NULL)
    return kiln_fail (error);

  if (loaded->log == NULL)
    {
      kiln_complain (_ (
          "This dump has no log. The Intercept Layer writes one if both CLI_BuildLogging=1 and CLI_DumpProgramBuildLogs=1 are set."));
      loaded->log = g_bytes_new_static ("", 0);
    }

  explanation = kiln_log_read (
      &(KilnLogCase){ loaded->log, loaded->options, source, source_name, cooked, scope }, texts);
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
                 "Example: clkiln explain report.txt --in kernels/blur.cl -I include"),
  .flags = KILN_FLAGS_SOURCE | KILN_FLAGS_FORMAT | KILN_FLAGS_PROGRAM | KILN_FLAGS_PROGRAM_NAMES |
           KILN_FLAGS_KERNEL,
  .min_operands = 1,
  .max_operands = 1,
  .follows_locale = TRUE,
  .describe_misuse = describe_misuse,
  .run = run,
};
