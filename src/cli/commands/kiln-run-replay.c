#include "config.h"

#include "cli/commands/kiln-run-replay.h"

#include <glib/gi18n.h>

#include "cli/base/kiln-await.h"
#include "cli/base/kiln-console.h"
#include "cli/output/kiln-replay-printer.h"
#include "core/project/kiln-capture-keys.h"
#include "engine/processes/kiln-clock.h"

/* A Watch follows the replay on one device. */
typedef struct
{
  GAsyncResult *result; /* This comes first, so that kiln_await_store() finds it. */
  const KilnSuite *suite;
  const KilnInput *input;
  const KilnDeviceChoice *choice;
  KilnRunReport *report;
  gboolean *has_failed; /* This says of each set-up whether it has failed on some device. */

  KilnDevice *device;
  gint64 start; /* The launch that is under way started then. */
  gboolean has_differed;
  guint first_difference;
  GPtrArray *notices;
  KilnExit status;
} Watch;

gboolean
kiln_suite_is_replay (const KilnSuite *suite, const KilnCliArguments *arguments)
{
  KilnProject *project =
      kiln_program_get_project (((const KilnInput *) suite->inputs->pdata[0])->program);

  for (guint i = 0; i < suite->setups->len; i++)
    if (((const KilnSetup *) suite->setups->pdata[i])->name == NULL)
      return FALSE;
  return suite->setups->len > 0 && kiln_project_get_capture (project) != NULL &&
         arguments->setups->len == 0 && arguments->saves->len == 0 && !arguments->check &&
         !arguments->rates;
}

/* What was found matters more than what could not be tried. */
static void
worsen (Watch *self, KilnExit status)
{
  static const guint ranks[] = {
    [KILN_EXIT_OK] = 0, [KILN_EXIT_USAGE] = 1, [KILN_EXIT_SOURCE] = 2, [KILN_EXIT_DRIVER] = 3
  };

  if (ranks[status] > ranks[self->status])
    self->status = status;
}

/* Tells of the launch at @index in full. @run may be NULL. */
static void
tell_launch (const Watch *self, const KilnReplayedLaunch *launch, KilnRun *run, guint index)
{
  const KilnSetup *setup = self->suite->setups->pdata[index];
  g_autofree char *title = kiln_suite_dup_title (self->suite, self->input, setup);
  g_autoptr (GPtrArray) outcomes =
      g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_run_outcome_free);
  g_autoptr (GPtrArray) none = g_ptr_array_new ();
  const KilnStanding standing = { run, run != NULL ? run->status : KILN_RUN_REFUSED, .allies = none,
                                  .differences = none };
  const KilnRunCase ran = {
    self->input,
    setup,
    title,
    outcomes,
    none,
    .obstacle = run == NULL ? launch->message : NULL,
    .replayed = launch,
    .is_first_difference = self->has_differed && index == self->first_difference,
    .device = self->device,
    .has_other_devices = self->choice->devices->len + self->choice->missing->len > 1,
  };

  if (run != NULL)
    {
      g_ptr_array_add (outcomes, kiln_run_outcome_new (self->report->batch->engine, &standing,
                                                       kiln_seconds_since (self->start)));
      kiln_run_outcome_set_replayed (outcomes->pdata[0], launch->outcome, launch->message);
    }
  kiln_run_report_add (self->report, &ran);
}

/* A notice on the device is the same for each launch, and is told once. What the capture lacks has
 * been told already. */
static void
keep_notices (Watch *self, const KilnRun *run, guint index)
{
  const KilnRecordedLaunch recording = kiln_setup_get_recording (self->suite->setups->pdata[index]);
  g_autofree char *gap = kiln_recorded_launch_describe_gap (&recording);

  for (guint i = 0; i < run->notices->len; i++)
    if (g_strcmp0 (run->notices->pdata[i], gap) != 0 &&
        !g_ptr_array_find_with_equal_func (self->notices, run->notices->pdata[i], g_str_equal,
                                           NULL))
      g_ptr_array_add (self->notices, g_strdup (run->notices->pdata[i]));
}

static void
on_replayed (const KilnReplayedLaunch *launch,
             KilnRun *run,
             guint index,
             guint total,
             gpointer data)
{
  Watch *self = data;

  if (launch->outcome == KILN_REPLAY_DIFFERS && !self->has_differed)
    {
      self->has_differed = TRUE;
      self->first_difference = index;
    }
  self->has_failed[index] |= launch->outcome != KILN_REPLAY_SAME;
  worsen (self, run != NULL ? kiln_replay_outcome_get_exit_status (launch->outcome, run->status)
                            : KILN_EXIT_USAGE);
  if (run != NULL)
    keep_notices (self, run, index);
  if (!kiln_run_report_is_text (self->report))
    tell_launch (self, launch, run, index);

  kiln_console_show_progress (_ ("Replaying on %s: %u of %u"), kiln_device_get_label (self->device),
                              index + 1, total);
  self->start = g_get_monotonic_time ();
}

static void
print_replay (const Watch *self, const KilnReplay *replay)
{
  kiln_replay_print_launches (replay);
  if (replay->first_difference != NULL)
    {
      kiln_print_styled (stdout, KILN_STYLE_BOLD, _ ("The first difference, in %s:"),
                         replay->first_difference->setup);
      kiln_print (stdout, "\n");
      tell_launch (self, replay->first_difference, replay->first_run, self->first_difference);
    }
  else
    kiln_print_notes (stdout, "  ", self->notices);
  kiln_replay_print_verdict (replay);
}

static void
announce (const Watch *self)
{
  const char *id = kiln_device_get_id (self->device), *name = kiln_device_get_name (self->device);

  if (self->suite->inputs->len > 1)
    /* Translators: the ID and the name of a device, and a profile */
    kiln_print_styled (stdout, KILN_STYLE_BOLD, _ ("Replay on %s (%s), under the profile %s:"), id,
                       name, self->input->profile);
  else
    /* Translators: the ID and the name of a device */
    kiln_print_styled (stdout, KILN_STYLE_BOLD, _ ("Replay on %s (%s):"), id, name);
  kiln_print (stdout, "\n");
  kiln_console_flush ();
}

static void
replay_on (Watch watch, KilnDevice *device)
{
  KilnBatch *batch = watch.report->batch;
  const KilnReplayRequest request = { watch.input->program, batch->texts,        device,
                                      batch->timeout,       watch.suite->setups, TRUE };
  g_autoptr (GPtrArray) notices = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (KilnReplay) replay = NULL;
  g_autoptr (GError) error = NULL;

  watch.device = device;
  watch.notices = notices;
  watch.start = g_get_monotonic_time ();
  if (kiln_run_report_is_text (watch.report))
    announce (&watch);

  kiln_replay_async (&request, batch->engine, on_replayed, NULL, kiln_await_store, &watch);
  replay = kiln_replay_finish (kiln_await (&watch.result), &error);
  g_object_unref (watch.result);
  kiln_console_clear_progress ();

  kiln_batch_worsen (batch, watch.status);
  if (replay == NULL)
    kiln_batch_complain (batch, KILN_EXIT_USAGE, error->message);
  else if (watch.report->json != NULL)
    kiln_replay_add_to_json (replay, watch.input, watch.report->replays);
  else if (kiln_run_report_is_text (watch.report))
    print_replay (&watch, replay);
}

/* A device that is missing fails each launch, and the documents say so for each. */
static void
add_to_summary (const Watch *self, guint index)
{
  const KilnSetup *setup = self->suite->setups->pdata[index];
  g_autofree char *title = kiln_suite_dup_title (self->suite, self->input, setup);
  g_autoptr (GPtrArray) none = g_ptr_array_new ();

  if (self->choice->missing->len > 0 && !kiln_run_report_is_text (self->report))
    kiln_run_report_add (self->report,
                         &(KilnRunCase){ self->input, setup, title, none, self->choice->missing,
                                         .has_other_devices = self->choice->devices->len > 0 });
  kiln_setup_summary_add (&self->report->summary, title,
                          !self->has_failed[index] && self->choice->missing->len == 0);
}

void
kiln_suite_replay (const KilnSuite *suite,
                   const KilnInput *input,
                   const KilnDeviceChoice *choice,
                   KilnRunReport *report)
{
  g_autofree gboolean *has_failed = g_new0 (gboolean, suite->setups->len);
  const Watch watch = { NULL, suite, input, choice, report, has_failed };

  if (kiln_run_report_is_text (watch.report) && input == suite->inputs->pdata[0])
    kiln_capture_print (kiln_project_get_capture (kiln_program_get_project (input->program)),
                        suite->name);
  for (guint i = 0; i < choice->devices->len; i++)
    replay_on (watch, choice->devices->pdata[i]);
  for (guint i = 0; i < suite->setups->len; i++)
    add_to_summary (&watch, i);
}
