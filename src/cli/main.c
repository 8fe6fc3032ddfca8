#include "config.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <string.h>

#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-command.h"
#include "engine/processes/kiln-install.h"
#include "engine/remote/kiln-host.h"

static const KilnCommand *const commands[] = {
  &kiln_command_build,   &kiln_command_cook,       &kiln_command_run,    &kiln_command_export,
  &kiln_command_trace,   &kiln_command_cost,       &kiln_command_asm,    &kiln_command_tune,
  &kiln_command_capture, &kiln_command_explain,    &kiln_command_reduce, &kiln_command_report,
  &kiln_command_search,  &kiln_command_references, &kiln_command_rename, &kiln_command_lesson,
  &kiln_command_mark,    &kiln_command_devices,    &kiln_command_cache,  &kiln_command_worker,
};

static const KilnCommand *
find_command (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_strcmp0 (name, commands[i]->name) == 0)
      return commands[i];
  return NULL;
}

static char *
dup_invocation (const KilnCommand *command)
{
  return g_strjoin (" ", "clkiln", command->name, NULL);
}

static void
print_help (const KilnCommand *command)
{
  g_autofree char *invocation = dup_invocation (command);
  g_autofree char *flags = kiln_cli_arguments_describe (command->flags);

  kiln_print (stdout, "%s %s %s\n", _ ("Usage:"), invocation, _ (command->operands));
  if (command == &kiln_command_window)
    kiln_print (stdout, "       clkiln %s\n", _ ("COMMAND [OPTION…]"));
  kiln_print (stdout, "\n%s\n%s\n", _ (command->summary), _ (command->details));

  if (command == &kiln_command_window)
    {
      kiln_print (stdout, "\n%s\n", _ ("Commands, each with its own --help:"));
      for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
        if (!commands[i]->is_unlisted)
          kiln_print (stdout, "  %-11s %s\n", commands[i]->name, _ (commands[i]->summary));
    }

  kiln_print (
      stdout, "\n%s\n%s\n%s\n", _ ("Options:"), flags,
      _ ("Exit status: 0 fine; 1 the source is at fault; 2 bad usage, or a file that cannot\n"
         "be read or written; 3 the driver crashed, timed out or is not there."));
}

/* The window also opens files that do not exist yet, but nobody calls a kernel "biuld". */
static gboolean
check_no_command (const char *operand, GError **error)
{
  if (strpbrk (operand, "./") != NULL || g_str_equal (operand, "-") ||
      g_file_test (operand, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
    return TRUE;

  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
               find_command (operand) != NULL ? _ ("The command “%s” must come first.")
                                              : _ ("“%s” is neither a command nor a file."),
               operand);
  return FALSE;
}

static gboolean
check_operands (const KilnCommand *command, GPtrArray *operands, GError **error)
{
  if (operands->len < command->min_operands)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _ ("No file is given."));
      return FALSE;
    }
  if (operands->len > command->max_operands)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                   _ ("“%s” is one argument too many."),
                   (const char *) operands->pdata[command->max_operands]);
      return FALSE;
    }
  return command != &kiln_command_window || operands->len == 0 ||
         check_no_command (operands->pdata[0], error);
}

static gboolean
check_usage (const KilnCommand *command, const KilnCliArguments *arguments, GError **error)
{
  g_autofree char *misuse = NULL;

  if (!check_operands (command, arguments->operands, error) ||
      !kiln_host_check_names ((const char *const *) arguments->hosts->pdata, error))
    return FALSE;

  if (command->describe_misuse != NULL && (misuse = command->describe_misuse (arguments)) != NULL)
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, misuse);
  return misuse == NULL;
}

static KilnExit
run_in_fitting_locale (const KilnCommand *command, const KilnCliArguments *arguments)
{
  if (!command->follows_locale || arguments->format != KILN_FORMAT_TEXT)
    (void) setlocale (LC_MESSAGES, "C");
  return command->run (arguments);
}

static KilnExit
run (const KilnCommand *command, char **words)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnCliArguments) arguments = kiln_cli_arguments_parse (words, command->flags, &error);
  g_autofree char *invocation = dup_invocation (command);

  if (arguments != NULL && arguments->help)
    print_help (command);
  else if (arguments != NULL && arguments->version)
    kiln_print (stdout, "clkiln %s\n", KILN_VERSION);
  else if (arguments != NULL && check_usage (command, arguments, &error))
    return run_in_fitting_locale (command, arguments);

  if (error == NULL)
    return KILN_EXIT_OK;

  kiln_complain ("%s", error->message);
  kiln_print (stderr, _ ("See “%s --help”.\n"), invocation);
  return KILN_EXIT_USAGE;
}

int
main (int argc, char **argv)
{
  const KilnCommand *command = argc > 1 ? find_command (argv[1]) : NULL;
  KilnExit status;

  kiln_install_init_locale ();
  status =
      command != NULL ? run (command, argv + 2) : run (&kiln_command_window, argv + MIN (argc, 1));
  return kiln_console_flush () ? status : MAX (status, KILN_EXIT_USAGE);
}
