#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-run-devices.h"
#include "cli/output/kiln-lesson-printer.h"
#include "core/kiln-paths.h"
#include "workbench/lessons/kiln-course.h"
#include "workbench/lessons/kiln-lesson-copy.h"
#include "workbench/lessons/kiln-proof.h"

typedef struct
{
  KilnBatch *batch;
  JsonBuilder *json;
  KilnRunDevices *devices;
} Command;

/* A Subject is a lesson that the command line names. */
typedef struct
{
  const char *operand;
  KilnLesson *lesson;
  GPtrArray *inputs; /* This is NULL for an action that runs nothing. */
} Subject;

typedef enum
{
  RUNS_NOTHING,
  RUNS_COPY,
  RUNS_ORIGINAL,
} Runs;

typedef struct
{
  const char *name;
  Runs runs;

  /* @sitting is NULL if the action runs nothing. */
  gboolean (*act) (Command *self, const Subject *subject, KilnSitting *sitting, GError **error);
} Action;

static void
tell_verdict (Command *self, const char *verdict, KilnStyle style, const char *sentence)
{
  if (self->json != NULL)
    kiln_json_add_string (self->json, "verdict", verdict);
  else
    kiln_print_styled (stdout, style, "%s\n", sentence);
}

static KilnExit
blame (const KilnExamResult *failure)
{
  KilnRunStatus status =
      failure != NULL && failure->run != NULL ? failure->run->status : KILN_RUN_OK;

  return status == KILN_RUN_CRASHED || status == KILN_RUN_TIMEOUT || status == KILN_RUN_UNAVAILABLE
             ? KILN_EXIT_DRIVER
             : KILN_EXIT_SOURCE;
}

static gboolean
show (Command *self, const Subject *subject, KilnSitting *sitting, GError **error)
{
  g_autofree char *quoted = g_shell_quote (subject->operand);
  g_autofree char *sentence =
      g_strdup_printf (_ ("Not run yet. Edit the code in %s, and then run: clkiln lesson test %s"),
                       subject->lesson->folder, quoted);

  kiln_lesson_print_text (self->json, subject->lesson);
  tell_verdict (self, "not-run", KILN_STYLE_PLAIN, sentence);
  return TRUE;
}

static gboolean
lacks_checker (const Subject *subject, const KilnSitting *sitting)
{
  return kiln_exam_needs_check (subject->lesson->exam) && sitting->checker == NULL;
}

static gboolean
test (Command *self, const Subject *subject, KilnSitting *sitting, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (GPtrArray) results = NULL;
  const KilnExamResult *failure;

  sitting->goes_on = TRUE;
  kiln_exam_take_async (subject->lesson->exam, sitting, NULL, kiln_await_store, &result);
  results = kiln_exam_take_finish (subject->lesson->exam, kiln_await (&result), error);
  if (results == NULL)
    return FALSE;

  kiln_exam_results_print (self->json, "tests", results);
  if ((failure = kiln_exam_find_failure (results)) != NULL)
    {
      tell_verdict (self, "unsolved", KILN_STYLE_ERROR, _ ("Not Solved Yet"));
      kiln_batch_worsen (self->batch, blame (failure));
    }
  else if (lacks_checker (subject, sitting))
    tell_verdict (self, "unchecked", KILN_STYLE_WARNING, _ ("Not Checked Yet"));
  else
    tell_verdict (self, "solved", KILN_STYLE_GOOD, _ ("Solved"));
  return TRUE;
}

static gboolean
verify (Command *self, const Subject *subject, KilnSitting *sitting, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (KilnProof) proof = NULL;
  g_autofree char *flaw = NULL;

  kiln_proof_make_async (subject->lesson, sitting, NULL, kiln_await_store, &result);
  if ((proof = kiln_proof_make_finish (kiln_await (&result), error)) == NULL)
    return FALSE;
  if (proof->of_solution == NULL)
    {
      g_set_error_literal (
          error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
          _ ("The lesson has neither a folder “solution” nor a Reference to try."));
      return FALSE;
    }

  if (self->json == NULL)
    kiln_print (stdout, "%s\n", _ ("With the starting code:"));
  kiln_exam_results_print (self->json, "start", proof->of_start);
  if (self->json == NULL)
    kiln_print (stdout, "%s\n", _ ("With the solution:"));
  kiln_exam_results_print (self->json, "solution", proof->of_solution);

  if (lacks_checker (subject, sitting))
    tell_verdict (self, "unchecked", KILN_STYLE_WARNING, _ ("Not Checked Yet"));
  else if ((flaw = kiln_proof_dup_flaw (proof)) != NULL)
    {
      tell_verdict (self, "unfair", KILN_STYLE_ERROR, flaw);
      kiln_batch_worsen (self->batch, blame (kiln_exam_find_failure (proof->of_solution)));
    }
  else
    tell_verdict (self, "fair", KILN_STYLE_GOOD,
                  _ ("The starting code fails, and the solution passes."));
  return TRUE;
}

static gboolean
hand_out (Command *self, const Subject *subject, KilnSitting *sitting, GError **error)
{
  const char *folder = self->batch->arguments->output;
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (KilnHandout) handout = NULL;

  kiln_handout_make_async (subject->lesson, folder, sitting, NULL, kiln_await_store, &result);
  if ((handout = kiln_handout_make_finish (kiln_await (&result), error)) != NULL)
    kiln_handout_print (self->json, handout, folder);
  return handout != NULL;
}

static const Action actions[] = {
  { "show", RUNS_NOTHING, show },
  { "test", RUNS_COPY, test },
  { "verify", RUNS_ORIGINAL, verify },
  { "hand-out", RUNS_ORIGINAL, hand_out },
};

/* Returns the action that the first operand names, or NULL. */
static const Action *
find_action (const KilnCliArguments *arguments)
{
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    if (g_strcmp0 (arguments->operands->pdata[0], actions[i].name) == 0)
      return &actions[i];
  return NULL;
}

/* A folder with a lesson, or a file in one, comes before a built-in lesson of that name. */
static KilnLesson *
find_lesson (const char *operand, GError **error)
{
  g_autofree char *inside = g_file_test (operand, G_FILE_TEST_IS_DIR)
                                ? g_build_filename (operand, KILN_LESSON_TEXT, NULL)
                                : g_strdup (operand);
  g_autofree char *path = kiln_path_normalize (inside, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  GError *cause = NULL;
  KilnLesson *lesson =
      g_file_test (operand, G_FILE_TEST_EXISTS) ? kiln_lesson_find (folder, &cause) : NULL;

  if (cause == NULL)
    return lesson != NULL ? lesson : kiln_course_load_lesson (operand, error);
  g_propagate_error (error, cause);
  return NULL;
}

static gboolean
load (Command *self, const Action *action, Subject *subject, GError **error)
{
  KilnLesson *lesson = subject->lesson = find_lesson (subject->operand, error);
  g_autofree char *copy = NULL;

  if (lesson == NULL || (lesson->number > 0 && action->runs != RUNS_ORIGINAL &&
                         (copy = kiln_lesson_prepare (lesson->name, error)) == NULL))
    return FALSE;
  if (action->runs == RUNS_NOTHING)
    return TRUE;

  subject->inputs = kiln_batch_load_file (
      self->batch,
      action->runs == RUNS_COPY ? kiln_lesson_get_project_path (lesson) : lesson->original, error);
  return subject->inputs != NULL;
}

/* A device that is missing has been complained of, and has set the exit status. */
static gboolean
act_on_devices (Command *self, const Action *action, const Subject *subject, GError **error)
{
  const KilnInput *input = subject->inputs->pdata[0];
  const KilnDeviceChoice *choice = kiln_run_devices_choose (self->devices, input);
  g_autoptr (KilnOptions) options = kiln_program_dup_options (input->program);
  KilnSitting sitting = { self->batch->engine, self->batch->texts,
                          choice->devices,     .timeout = self->batch->timeout,
                          .allowed = options,  .lingers = kiln_batch_tell_lingering };

  if (kiln_exam_needs_check (subject->lesson->exam))
    {
      GPtrArray *checkers = kiln_run_devices_choose_checker (self->devices)->devices;

      sitting.checker = checkers->len > 0 ? checkers->pdata[0] : NULL;
    }
  if (choice->devices->len == 0 || choice->missing->len > 0 ||
      (self->batch->arguments->output != NULL && lacks_checker (subject, &sitting)))
    {
      tell_verdict (self, "not-run", KILN_STYLE_WARNING, _ ("Not Run Yet"));
      return TRUE;
    }

  kiln_console_flush ();
  kiln_console_show_progress ("%s", _ ("Trying the lesson’s tests…"));
  return action->act (self, subject, &sitting, error);
}

static void
act (Command *self, const Action *action, const Subject *subject)
{
  g_autoptr (GError) error = NULL;

  if (self->json != NULL)
    json_builder_begin_object (self->json);
  kiln_lesson_print_title (self->json, subject->lesson);

  if (!(subject->inputs != NULL ? act_on_devices (self, action, subject, &error)
                                : action->act (self, subject, NULL, &error)))
    kiln_batch_complain (self->batch,
                         g_error_matches (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA)
                             ? KILN_EXIT_SOURCE
                             : KILN_EXIT_USAGE,
                         error->message);
  if (self->json != NULL)
    json_builder_end_object (self->json);
}

static void
clear_subject (gpointer data)
{
  Subject *subject = data;

  g_clear_object (&subject->lesson);
  g_clear_pointer (&subject->inputs, g_ptr_array_unref);
}

static void
act_on_all (Command *self, const Action *action, char **operands)
{
  g_autoptr (GArray) subjects = g_array_new (FALSE, FALSE, sizeof (Subject));
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();
  g_autoptr (KilnRunDevices) devices = kiln_run_devices_new (self->batch, inputs);

  self->devices = devices;
  g_array_set_clear_func (subjects, clear_subject);
  for (; *operands != NULL; operands++)
    {
      g_autoptr (GError) error = NULL;
      Subject subject = { *operands };

      if (!load (self, action, &subject, &error))
        {
          kiln_batch_complain (self->batch, KILN_EXIT_USAGE, error->message);
          clear_subject (&subject);
          continue;
        }
      g_array_append_val (subjects, subject);
      if (subject.inputs != NULL)
        g_ptr_array_add (inputs, subject.inputs->pdata[0]);
    }

  if (inputs->len > 0)
    kiln_engine_expect_runs (self->batch->engine);
  for (guint i = 0; i < subjects->len; i++)
    act (self, action, &g_array_index (subjects, Subject, i));
  self->devices = NULL;
}

static void
list_course (Command *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) lessons = kiln_course_load (&error);

  if (lessons == NULL)
    kiln_batch_complain (self->batch, KILN_EXIT_USAGE, error->message);

  for (guint i = 0; lessons != NULL && i < lessons->len; i++)
    {
      if (self->json != NULL)
        json_builder_begin_object (self->json);
      kiln_lesson_print_row (self->json, lessons->pdata[i]);
      if (self->json != NULL)
        json_builder_end_object (self->json);
    }
}

static char *
describe_misuse (const KilnCliArguments *arguments)
{
  const Action *action = find_action (arguments);
  gboolean hands_out = action != NULL && action->act == hand_out;

  if (action != NULL && arguments->operands->len == 1)
    return g_strdup_printf (_ ("“%s” needs a lesson’s name or folder."), action->name);
  if (hands_out && (arguments->operands->len > 2 || arguments->output == NULL))
    return g_strdup (_ ("“hand-out” needs one lesson, and -o FOLDER."));
  if (!hands_out && arguments->output != NULL)
    return g_strdup (_ ("-o is only for “hand-out”."));
  return NULL;
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnBatch) batch = kiln_batch_new (arguments);
  g_autoptr (JsonBuilder) json = arguments->format == KILN_FORMAT_JSON ? kiln_json_begin () : NULL;
  const Action *action = find_action (arguments);
  char **operands = (char **) arguments->operands->pdata;
  Command self = { batch, json };

  if (json != NULL)
    kiln_json_begin_array (json, "lessons");
  if (*operands == NULL)
    list_course (&self);
  else
    act_on_all (&self, action != NULL ? action : &actions[0], operands + (action != NULL));
  if (json != NULL)
    kiln_json_print (json_builder_end_array (json));
  return batch->status;
}

const KilnCommand kiln_command_lesson = {
  .name = "lesson",
  .operands = N_ ("[OPTION…] [[ACTION] LESSON…]"),
  .summary = N_ ("List, take or hand out lessons."),
  .details = N_ ("A LESSON is a built-in one’s name, or a folder with a project and a lesson.md.\n"
                 "Without one, the built-in lessons are listed. The ACTION is one of these:\n"
                 "  show      Print the text and the task, and run nothing. This is the default.\n"
                 "  test      Run the lesson’s tests on your code.\n"
                 "  verify    See that the starting code fails, and that the solution passes.\n"
                 "  hand-out  Write a copy for students to -o FOLDER, without the solution."),
  .flags = KILN_FLAGS_LESSON | KILN_FLAGS_DEVICE | KILN_FLAGS_HOST | KILN_FLAGS_TIMEOUT |
           KILN_FLAGS_FORMAT,
  .max_operands = G_MAXUINT,
  .follows_locale = TRUE,
  .describe_misuse = describe_misuse,
  .run = run,
};
