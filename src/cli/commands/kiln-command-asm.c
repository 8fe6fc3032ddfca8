#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/commands/kiln-batch.h"
#include "cli/output/kiln-asm-printer.h"
#include "cli/output/kiln-diagnostic-printer.h"

#define MAX_SIDES 2

static const char too_many[] = N_ (
    "Assembly is shown for one target, or for two side by side. Choose one or two devices with -d, or two profiles with --profile.");

/* A program's other devices are passed over, unless the user has asked for them. */
static GArray *
choose_targets (KilnBatch *batch, const KilnInput *input)
{
  g_autoptr (KilnDeviceChoice) choice = kiln_batch_choose_devices (batch, input);
  GArray *targets = g_array_new (FALSE, FALSE, sizeof (KilnAsmTarget));
  gboolean is_asked = batch->arguments->devices->len > 0;

  for (guint i = 0; i < choice->devices->len; i++)
    {
      KilnDevice *device = choice->devices->pdata[i];
      KilnAsmTarget target = { device, kiln_device_get_syntax (device) };
      g_autofree char *reason = NULL;

      if (batch->arguments->sass && kiln_device_gives_syntax (device, KILN_SYNTAX_SASS))
        target.syntax = KILN_SYNTAX_SASS;
      if (kiln_device_can (device, KILN_CAN_GIVE_ASSEMBLY))
        g_array_append_val (targets, target);
      else if (is_asked || (targets->len == 0 && i + 1 == choice->devices->len))
        kiln_batch_complain (batch, KILN_EXIT_USAGE,
                             reason = kiln_device_explain_no_assembly (device));
    }
  return targets;
}

static gboolean
check_targets (KilnBatch *batch, GArray *targets, guint n_inputs)
{
  gboolean has_sass = FALSE;

  if (batch->status != KILN_EXIT_OK)
    return FALSE;

  for (guint i = 0; i < targets->len; i++)
    has_sass |= g_array_index (targets, KilnAsmTarget, i).syntax == KILN_SYNTAX_SASS;
  if (targets->len * n_inputs > MAX_SIDES)
    kiln_batch_complain (batch, KILN_EXIT_USAGE, _ (too_many));
  else if (batch->arguments->sass && !has_sass)
    kiln_batch_complain (batch, KILN_EXIT_USAGE, _ ("--sass needs a device of NVIDIA’s."));
  return batch->status == KILN_EXIT_OK;
}

static void
tell_failure (KilnBatch *batch, const KilnAsmColumn *column)
{
  const KilnBuild *build = column->result->build;
  g_autofree char *title = kiln_asm_column_dup_title (column);
  g_autofree char *message = g_strdup_printf ("%s: %s", title, column->result->failure);
  g_autoptr (GPtrArray) hints = NULL;

  if (build->status == KILN_BUILD_FAILED)
    kiln_print_diagnostics (stderr, column->input->name, build->diagnostics);
  kiln_batch_complain (
      batch, build->status == KILN_BUILD_FAILED ? KILN_EXIT_SOURCE : KILN_EXIT_DRIVER, message);
  hints = kiln_await_hints (batch->engine, column->result->build);
  kiln_print_hints_to (stderr, hints);
}

static void
check_kernel (KilnBatch *batch, const KilnAsmColumn *columns, guint n_columns)
{
  const char *kernel = batch->arguments->kernel;
  g_autofree char *message = NULL;

  for (guint i = 0; i < n_columns; i++)
    if (kernel == NULL || kiln_asm_result_find_kernel (columns[i].result, kernel) != NULL)
      return;

  message = g_strdup_printf (_ ("The program has no kernel “%s”."), kernel);
  kiln_batch_complain (batch, KILN_EXIT_USAGE, message);
}

static void
assemble (KilnBatch *batch, KilnAsmColumn *columns, guint n_columns)
{
  static const KilnBuildFlags workers[MAX_SIDES] = { KILN_BUILD_FLAGS_ASSEMBLY,
                                                     KILN_BUILD_FLAGS_RIVAL_ASSEMBLY };
  GAsyncResult *ends[MAX_SIDES] = { NULL };
  guint n_started = 0;

  for (; n_started < n_columns; n_started++)
    {
      const KilnAsmColumn *column = &columns[n_started];
      g_autoptr (GError) error = NULL;
      g_autoptr (KilnCooked) cooked = kiln_input_cook (column->input, &error);

      if (cooked == NULL)
        {
          kiln_batch_complain (batch, KILN_EXIT_USAGE, error->message);
          break;
        }
      kiln_engine_assemble_async (batch->engine, &column->target, cooked, column->input->options,
                                  batch->flags | workers[n_started], batch->timeout, NULL,
                                  kiln_await_store, &ends[n_started]);
    }

  for (guint i = 0; i < n_started; i++)
    {
      g_autoptr (GAsyncResult) end = kiln_await (&ends[i]);

      columns[i].result = kiln_engine_assemble_finish (batch->engine, end);
      if (columns[i].result->failure != NULL)
        tell_failure (batch, &columns[i]);
    }
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnBatch) batch = kiln_batch_new (arguments);
  g_autoptr (GPtrArray) inputs = kiln_batch_load_inputs (batch);
  KilnAsmColumn columns[MAX_SIDES] = { 0 };
  g_autoptr (GArray) targets = NULL;
  guint n_columns;

  if (batch->status != KILN_EXIT_OK)
    return batch->status;

  kiln_batch_discover (batch, inputs);
  targets = choose_targets (batch, inputs->pdata[0]);
  if (!check_targets (batch, targets, inputs->len))
    return batch->status;

  n_columns = targets->len * inputs->len;
  for (guint i = 0; i < n_columns; i++)
    columns[i] = (KilnAsmColumn){ inputs->pdata[i % inputs->len],
                                  g_array_index (targets, KilnAsmTarget, i % targets->len) };

  assemble (batch, columns, n_columns);
  if (batch->status == KILN_EXIT_OK)
    check_kernel (batch, columns, n_columns);
  if (batch->status == KILN_EXIT_OK && arguments->format == KILN_FORMAT_JSON)
    kiln_asm_print_json (columns, n_columns, arguments->kernel);
  else if (batch->status == KILN_EXIT_OK)
    kiln_asm_print_text (columns, n_columns, arguments->kernel);

  for (guint i = 0; i < n_columns; i++)
    g_clear_pointer (&columns[i].result, kiln_asm_result_unref);
  return batch->status;
}

const KilnCommand kiln_command_asm = {
  .name = "asm",
  .operands = N_ ("[OPTION…] FILE"),
  .summary = N_ ("Show a program’s assembly, with its registers and source lines."),
  .details =
      N_ ("PoCL, NVIDIA and the offline compilers give assembly. Two devices or two profiles\n"
          "are shown side by side. With -k, only that kernel and what it calls is shown.\n"
          "Example: clkiln asm blur.cl -k blur -d offline:gfx1030"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_BUILD | KILN_FLAGS_TIMEOUT | KILN_FLAGS_FORMAT |
           KILN_FLAGS_HOST | KILN_FLAGS_KERNEL | KILN_FLAGS_PROGRAM_NAMES |
           KILN_FLAGS_ALL_PROFILES | KILN_FLAGS_ASSEMBLY,
  .min_operands = 1,
  .max_operands = 1,
  .run = run,
};
