#include "config.h"

#include <glib/gi18n.h>

#include "cli/commands/kiln-command.h"
#include "cli/commands/kiln-outside-files.h"
#include "cli/output/kiln-diagnostic-printer.h"
#include "cli/output/kiln-output-file.h"

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnUnsavedTexts) texts = kiln_unsaved_texts_new ();
  g_autoptr (GPtrArray) inputs = NULL;
  g_autoptr (KilnCooked) whole = NULL;
  g_autoptr (GBytes) text = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnInput) input = NULL;
  KilnCooked *cooked;

  inputs = kiln_input_load (arguments->operands->pdata[0], arguments, texts, &error);
  if (inputs == NULL ||
      (input = kiln_input_choose_by_flags (inputs->pdata[0], arguments, &error)) == NULL)
    return kiln_fail (error);

  whole = kiln_input_cook (input, &error);
  if (whole == NULL)
    return kiln_fail (error);

  cooked = kiln_outside_files_choose (whole, arguments);
  kiln_outside_files_print (stderr, cooked);
  if (kiln_cooked_get_faults (cooked)->len > 0)
    {
      kiln_print_diagnostics (stderr, input->name, kiln_cooked_get_faults (cooked));
      return KILN_EXIT_SOURCE;
    }

  text = arguments->no_line ? kiln_cooked_dup_text_without_line_directives (cooked)
                            : g_bytes_ref (kiln_cooked_get_text (cooked));
  if (!kiln_output_file_write (arguments->output != NULL ? arguments->output : "-", text, input,
                               KILN_FILE_ROLE_NONE, &error))
    return kiln_fail (error);
  return KILN_EXIT_OK;
}

const KilnCommand kiln_command_cook = {
  .name = "cook",
  .operands = N_ ("[OPTION…] FILE"),
  .summary = N_ ("Inline a program’s includes, to get one file that builds anywhere."),
  .details = N_ ("FILE is a source, a .kiln project, a folder, or - for standard input.\n"
                 "No driver is needed.\n"
                 "Example: clkiln cook blur.cl -I include -o blur-cooked.cl"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_PROGRAM_NAMES | KILN_FLAGS_KERNEL | KILN_FLAGS_OUTPUT |
           KILN_FLAGS_COOK,
  .min_operands = 1,
  .max_operands = 1,
  .run = run,
};
