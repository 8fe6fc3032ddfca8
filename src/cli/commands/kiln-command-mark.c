#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-run-devices.h"
#include "cli/output/kiln-mark-printer.h"
#include "core/kiln-error.h"
#include "core/project/kiln-folder-walk.h"
#include "workbench/marking/kiln-mark-csv.h"

/* A folder stands for its one project, so that the solution and the submissions in it are not taken
 * for programs. */
static GPtrArray *
load_project (KilnBatch *batch, const char *operand, GError **error)
{
  g_autoptr (GPtrArray) projects =
      g_file_test (operand, G_FILE_TEST_IS_DIR) ? kiln_folder_list_projects (operand) : NULL;

  return kiln_batch_load_file (
      batch, projects != NULL && projects->len == 1 ? projects->pdata[0] : operand, error);
}

static KilnProgram *
choose_program (const KilnCliArguments *arguments, KilnProgram *first, GError **error)
{
  KilnProject *project = kiln_program_get_project (first);
  g_autofree char *names = NULL;

  if (arguments->programs->len > 0)
    return kiln_program_find_sibling (first, arguments->programs->pdata[0], error);
  if (project == NULL || kiln_project_has_default_program (project))
    return g_object_ref (first);

  names = kiln_recipes_dup_names (kiln_project_get_recipes (project));
  g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT,
               _ ("The project has no Entry. Name the program that submissions replace with "
                  "--program: %s"),
               names);
  return NULL;
}

/* Returns NULL without an error if a device is missing, which has been complained of. */
static KilnMarking *
start (KilnBatch *batch, GError **error)
{
  const KilnCliArguments *arguments = batch->arguments;
  g_autoptr (GPtrArray) inputs = load_project (batch, arguments->operands->pdata[0], error);
  const KilnInput *input = inputs != NULL ? inputs->pdata[0] : NULL;
  g_autoptr (KilnProgram) program =
      input != NULL ? choose_program (arguments, input->program, error) : NULL;
  g_autoptr (KilnRunDevices) devices = kiln_run_devices_new (batch, inputs);
  const KilnDeviceChoice *choice =
      program != NULL ? kiln_run_devices_choose (devices, input) : NULL;
  GPtrArray *checkers;

  if (choice == NULL || choice->devices->len == 0 || choice->missing->len > 0)
    return NULL;

  checkers = arguments->no_check ? NULL : kiln_run_devices_choose_checker (devices)->devices;
  return kiln_marking_start (
      &(KilnMarkingRequest){
          .program = program,
          .places = (const char *const *) arguments->operands->pdata + 1,
          .devices = choice->devices,
          .checker = checkers != NULL && checkers->len > 0 ? checkers->pdata[0] : NULL,
          .skips_check = arguments->no_check,
          .timeout = arguments->timeout,
          .jobs = arguments->jobs,
      },
      error);
}

static void
follow (KilnMarking *marking, gboolean prints_rows)
{
  for (guint n_printed = 0; !kiln_marking_has_ended (marking);)
    {
      g_autofree char *progress = kiln_marking_describe (marking);

      kiln_console_show_progress ("%s", progress);
      g_main_context_iteration (NULL, TRUE);
      if (prints_rows)
        n_printed = kiln_marking_print_rows (marking, n_printed);
      (void) fflush (stdout);
    }
  kiln_console_clear_progress ();
}

static void
print_end (KilnMarking *marking, KilnFormat format)
{
  g_autofree char *text =
      format == KILN_FORMAT_CSV ? kiln_marking_to_csv (marking) : kiln_marking_describe (marking);

  if (format == KILN_FORMAT_JSON)
    kiln_marking_print_json (marking);
  else if (format == KILN_FORMAT_CSV)
    kiln_console_write (text, strlen (text));
  else
    kiln_print_styled (stdout, KILN_STYLE_BOLD, "%s\n", text);

  for (const char *const *notice = kiln_marking_get_notices (marking); *notice != NULL; notice++)
    kiln_complain ("%s", *notice);
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnBatch) batch = kiln_batch_new (arguments);
  g_autoptr (GError) error = NULL;
  g_autoptr (KilnMarking) marking = start (batch, &error);
  const GError *failure = error;

  if (marking != NULL)
    {
      follow (marking, arguments->format == KILN_FORMAT_TEXT);
      failure = kiln_marking_get_error (marking);
    }

  if (failure != NULL)
    kiln_batch_fail (batch, failure);
  else if (marking != NULL)
    {
      print_end (marking, arguments->format);
      kiln_batch_worsen (batch,
                         kiln_marking_is_complete (marking) ? KILN_EXIT_OK : KILN_EXIT_DRIVER);
    }
  return batch->status;
}

static char *
describe_misuse (const KilnCliArguments *arguments)
{
  if (arguments->operands->len == 1)
    return g_strdup (_ ("No submission is given."));
  if (arguments->programs->len > 1)
    return g_strdup (_ ("Submissions replace one program, so give --program once."));
  return NULL;
}

const KilnCommand kiln_command_mark = {
  .name = "mark",
  .operands = N_ ("[OPTION…] PROJECT SUBMISSION…"),
  .summary = N_ ("Mark students’ kernels against a project or a lesson."),
  .details =
      N_ ("Each SUBMISSION takes the place of the project’s entry file, and every set-up is run\n"
          "on a device and checked on Oclgrind. A folder stands for the files in it, and for\n"
          "a student in each of its folders. The status is 0 if all were marked, pass or fail.\n"
          "Example: clkiln mark blur.kiln class/ --format csv > marks.csv"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_PROGRAM_NAMES | KILN_FLAGS_DEVICE | KILN_FLAGS_HOST |
           KILN_FLAGS_TIMEOUT | KILN_FLAGS_MARK,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .describe_misuse = describe_misuse,
  .run = run,
};
