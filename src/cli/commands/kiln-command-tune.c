#include "config.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/base/kiln-vigil.h"
#include "cli/commands/kiln-one-launch.h"
#include "cli/commands/kiln-run-devices.h"
#include "cli/commands/kiln-tune-request.h"
#include "cli/output/kiln-json.h"
#include "cli/output/kiln-output-file.h"
#include "cli/output/kiln-ranking-printer.h"
#include "core/tune/kiln-ranking-export.h"
#include "workbench/tuning/kiln-sweep.h"

/* Of a project's own devices, the first is meant. */
static KilnDevice *
choose_device (KilnBatch *batch, const KilnOneLaunch *launch)
{
  g_autoptr (KilnRunDevices) devices = kiln_run_devices_new (batch, launch->inputs);
  const KilnDeviceChoice *choice = kiln_run_devices_choose (devices, launch->input);

  if (choice->devices->len > 1 && batch->arguments->devices->len > 0)
    {
      kiln_batch_complain (batch, KILN_EXIT_USAGE,
                           _ ("A sweep is for one device, so choose a single one with -d."));
      return NULL;
    }
  return choice->devices->len > 0 ? g_object_ref (choice->devices->pdata[0]) : NULL;
}

static char *
dup_activity (gpointer sweep)
{
  return g_strdup (kiln_sweep_get_activity (sweep));
}

static KilnRanking *
await_sweep (KilnBatch *batch, const KilnOneLaunch *launch, KilnDevice *device, GError **error)
{
  const KilnCliArguments *arguments = batch->arguments;
  const KilnSweepRequest request = {
    .program = launch->input->program,
    .texts = batch->texts,
    .setup = launch->setup,
    .device = device,
    .timeout = batch->timeout,
    .n_workers = arguments->jobs,
    .seed = arguments->tune.seed > 0 ? arguments->tune.seed : KILN_DEFAULT_SEED,
    .starts_afresh = arguments->tune.afresh,
  };
  g_autoptr (KilnSweep) sweep = kiln_sweep_new (&request, batch->engine);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (KilnVigil) vigil =
      kiln_vigil_new (sweep, dup_activity, (KilnVigilStopFunc) kiln_sweep_stop);

  kiln_sweep_run_async (sweep, kiln_await_store, &result);
  kiln_sweep_run_finish (sweep, kiln_await (&result), error);
  return kiln_sweep_get_ranking (sweep) != NULL ? kiln_ranking_ref (kiln_sweep_get_ranking (sweep))
                                                : NULL;
}

/* If no variant could even start, the set-up is at fault. */
static KilnExit
judge (const KilnRanking *ranking)
{
  gboolean is_all_refused = ranking->variants->len > 0;

  for (guint i = 0; i < ranking->variants->len; i++)
    is_all_refused &=
        ((const KilnVariant *) ranking->variants->pdata[i])->verdict == KILN_VARIANT_REFUSED;
  return ranking->n_winners > 0 ? KILN_EXIT_OK
         : is_all_refused       ? KILN_EXIT_USAGE
                                : KILN_EXIT_SOURCE;
}

static gboolean
check_exports (const KilnCliTune *flags, const KilnInput *input, GError **error)
{
  return (flags->csv == NULL ||
          kiln_output_file_check (flags->csv, input, KILN_FILE_ROLE_NONE, error)) &&
         (flags->t4 == NULL ||
          kiln_output_file_check (flags->t4, input, KILN_FILE_ROLE_NONE, error));
}

/* Takes @text. */
static void export (KilnBatch *batch, const KilnInput *input, const char *path, char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
  g_autoptr (GError) error = NULL;

  if (!kiln_output_file_write (path, bytes, input, KILN_FILE_ROLE_NONE, &error))
    kiln_batch_fail (batch, error);
}

static gboolean
exports_to_standard_output (const KilnCliTune *flags)
{
  return g_strcmp0 (flags->csv, "-") == 0 || g_strcmp0 (flags->t4, "-") == 0;
}

static void
deliver (KilnBatch *batch, const KilnOneLaunch *launch, const KilnRanking *ranking)
{
  const KilnCliTune *flags = &batch->arguments->tune;
  g_autoptr (GError) error = NULL;

  if (flags->csv != NULL)
    export (batch, launch->input, flags->csv, kiln_ranking_to_csv (ranking));
  if (flags->t4 != NULL)
    export (batch, launch->input, flags->t4, kiln_ranking_to_t4 (ranking));
  if (flags->profile != NULL && !ranking->is_final)
    kiln_batch_complain (batch, KILN_EXIT_SOURCE, _ ("There is no winner, so no profile is kept."));
  if (!kiln_tune_request_store (flags, launch, ranking, &error))
    kiln_batch_fail (batch, error);
}

/* Returns NULL if the sweep did not start. */
static KilnRanking *
tune (KilnBatch *batch, const KilnOneLaunch *launch, KilnDevice **device)
{
  const KilnCliArguments *arguments = batch->arguments;
  g_autoptr (KilnRanking) ranking = NULL;
  g_autoptr (GError) error = NULL;

  if (kiln_tune_request_apply (arguments, launch, &error) &&
      check_exports (&arguments->tune, launch->input, &error) &&
      (*device = choose_device (batch, launch)) != NULL)
    ranking = await_sweep (batch, launch, *device, &error);
  if (error != NULL)
    kiln_batch_fail (batch, error);
  if (ranking == NULL || error != NULL)
    return NULL;

  if (arguments->format == KILN_FORMAT_TEXT && !exports_to_standard_output (&arguments->tune))
    kiln_ranking_print (ranking, *device, arguments->verbose);
  kiln_batch_worsen (batch, judge (ranking));
  deliver (batch, launch, ranking);
  return g_steal_pointer (&ranking);
}

static KilnExit
run (const KilnCliArguments *arguments)
{
  g_autoptr (KilnBatch) batch = kiln_batch_new (arguments);
  g_autoptr (KilnOneLaunch) launch = NULL;
  g_autoptr (KilnRanking) ranking = NULL;
  g_autoptr (KilnDevice) device = NULL;

  kiln_engine_expect_runs (batch->engine);
  if ((launch = kiln_one_launch_load (batch)) != NULL)
    ranking = tune (batch, launch, &device);

  if (arguments->format == KILN_FORMAT_JSON)
    {
      g_autoptr (JsonBuilder) json = kiln_json_begin ();

      kiln_ranking_add_to_json (ranking, json);
      if (device != NULL)
        kiln_json_add_device (json, device);
      kiln_json_print (json);
    }
  return batch->status;
}

static char *
describe_misuse (const KilnCliArguments *arguments)
{
  const KilnCliTune *flags = &arguments->tune;

  if ((exports_to_standard_output (flags) && arguments->format != KILN_FORMAT_TEXT) ||
      (flags->csv != NULL && g_strcmp0 (flags->csv, flags->t4) == 0))
    return g_strdup (_ ("Two outputs would go to the same place."));
  return NULL;
}

const KilnCommand kiln_command_tune = {
  .name = "tune",
  .operands = N_ ("[OPTION…] FILE"),
  .summary = N_ ("Find the macros and work sizes with which a kernel is fastest."),
  .details =
      N_ ("It takes a launch as “run” does, whose sizes may be arithmetic over the macros.\n"
          "Each variant is verified against what is expected, or else against the untuned run.\n"
          "A sweep that was stopped goes on when you give the same command again.\n"
          "Example: clkiln tune sum.cl --local WG -DWG=64 --try WG=32,64,128"),
  .flags = KILN_FLAGS_PROGRAM | KILN_FLAGS_DEVICE | KILN_FLAGS_TIMEOUT | KILN_FLAGS_FORMAT |
           KILN_FLAGS_HOST | KILN_FLAGS_SETUP | KILN_FLAGS_LAUNCH | KILN_FLAGS_TUNE |
           KILN_FLAGS_VERBOSE,
  .min_operands = 1,
  .max_operands = 1,
  .describe_misuse = describe_misuse,
  .run = run,
};
