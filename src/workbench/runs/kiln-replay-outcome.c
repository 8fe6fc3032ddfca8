#include "config.h"

#include "workbench/runs/kiln-replay-outcome.h"

#include <glib/gi18n.h>

#include "core/project/kiln-capture-keys.h"
#include "engine/processes/kiln-cl-error.h"

static const struct
{
  const char *name;
  const char *words;
} outcomes[KILN_N_REPLAY_OUTCOMES] = {
  [KILN_REPLAY_SAME] = { "same", N_ ("as recorded") },
  [KILN_REPLAY_DIFFERS] = { "differs", N_ ("differs from the recording") },
  [KILN_REPLAY_VARIES] = { "varies", N_ ("differs from itself") },
  [KILN_REPLAY_FAULTY] = { "faulty", N_ ("bugs found") },
  [KILN_REPLAY_CRASHED] = { "crashed", N_ ("crashed or timed out") },
  [KILN_REPLAY_CANNOT_RUN] = { "cannot-run", N_ ("cannot run on this device") },
  [KILN_REPLAY_NOT_COMPARED] = { "not-compared", N_ ("not compared") },
};

static KilnReplayOutcome
classify (const KilnRun *run)
{
  switch (run->status)
    {
    case KILN_RUN_OK:
    case KILN_RUN_SLOW:
      return run->has_expectation ? KILN_REPLAY_SAME : KILN_REPLAY_NOT_COMPARED;
    case KILN_RUN_WRONG:
      return run->variation != NULL ? KILN_REPLAY_VARIES : KILN_REPLAY_DIFFERS;
    case KILN_RUN_FAULTY:
      return KILN_REPLAY_FAULTY;
    case KILN_RUN_NOT_BUILT:
    case KILN_RUN_REFUSED:
      return KILN_REPLAY_CANNOT_RUN;
    default:
      return KILN_REPLAY_CRASHED;
    }
}

static char *
dup_first_error (const KilnRun *run)
{
  const KilnDiagnostic *error = run->build != NULL && run->build->status != KILN_BUILD_OK
                                    ? kiln_build_get_first_error (run->build)
                                    : NULL;

  if (error != NULL)
    return g_strdup_printf (_ ("The program does not build: %s"), error->message);
  for (guint i = 0; i < run->diagnostics->len; i++)
    if ((error = run->diagnostics->pdata[i])->severity == KILN_SEVERITY_ERROR)
      return g_strdup (error->message);
  return g_strdup (kiln_run_status_describe (run->status));
}

static char *
explain (KilnReplayOutcome outcome, const KilnRun *run, const KilnRecordedLaunch *recording)
{
  g_autofree char *gap = NULL;
  g_autofree char *error = NULL;

  if (outcome == KILN_REPLAY_SAME)
    return NULL;
  if (outcome == KILN_REPLAY_VARIES)
    return g_strdup (run->variation);
  if (outcome != KILN_REPLAY_NOT_COMPARED)
    return dup_first_error (run);

  gap = kiln_recorded_launch_describe_gap (recording);
  if (gap == NULL)
    return g_strdup (_ ("The set-up expects nothing, so there is nothing to compare."));
  if (run->status == KILN_RUN_OK || run->status == KILN_RUN_SLOW)
    return g_steal_pointer (&gap);

  error = dup_first_error (run);
  /* Translators: a sentence on why a launch has no data, and an error */
  return g_strdup_printf (_ ("%s With zeros in its place: %s"), gap, error);
}

/* A launch that went wrong in the application is what the capture was made for, so the message says
 * both what happened there and what happens here. */
static char *
explain_with_recording (KilnReplayOutcome outcome,
                        const KilnRun *run,
                        const KilnRecordedLaunch *recording)
{
  g_autofree char *here = explain (outcome, run, recording);
  g_autofree char *error = NULL;

  if (here != NULL && recording->call.status == KILN_RECORDED_UNFINISHED &&
      outcome != KILN_REPLAY_NOT_COMPARED)
    /* Translators: %s says what is wrong with a launch */
    return g_strdup_printf (_ ("The application ended during this launch. Here: %s"), here);
  if (here == NULL || recording->call.status != KILN_RECORDED_FAILED)
    return g_steal_pointer (&here);

  error = kiln_cl_error_to_string (recording->call.error);
  if (run->status == KILN_RUN_OK || run->status == KILN_RUN_SLOW)
    /* Translators: an error such as CL_OUT_OF_RESOURCES */
    return g_strdup_printf (_ ("In the application, this launch failed with %s. Here it runs."),
                            error);
  /* Translators: an error such as CL_OUT_OF_RESOURCES, and what is wrong with a launch */
  return g_strdup_printf (_ ("In the application, this launch failed with %s. Here: %s"), error,
                          here);
}

KilnReplayOutcome
kiln_replay_judge (const KilnRun *run, const KilnSetup *setup, char **message)
{
  const KilnRecordedLaunch recording = kiln_setup_get_recording (setup);
  KilnReplayOutcome outcome = classify (run);

  /* Zeros in place of its data may well lead a sound kernel astray. */
  if (recording.missing_inputs != KILN_GAP_NONE && run->steps->len > 0 &&
      (outcome == KILN_REPLAY_FAULTY || outcome == KILN_REPLAY_CRASHED))
    outcome = KILN_REPLAY_NOT_COMPARED;

  if (message != NULL)
    *message = explain_with_recording (outcome, run, &recording);
  return outcome;
}

const char *
kiln_replay_outcome_to_string (KilnReplayOutcome outcome)
{
  return outcomes[outcome].name;
}

const char *
kiln_replay_outcome_describe (KilnReplayOutcome outcome)
{
  return _ (outcomes[outcome].words);
}

char *
kiln_replay_outcome_describe_count (KilnReplayOutcome outcome, guint count)
{
  switch (outcome)
    {
    case KILN_REPLAY_SAME:
      /* Translators: this and the next messages count launches */
      return g_strdup_printf (ngettext ("%u is as recorded", "%u are as recorded", count), count);
    case KILN_REPLAY_DIFFERS:
      return g_strdup_printf (ngettext ("%u differs", "%u differ", count), count);
    case KILN_REPLAY_VARIES:
      return g_strdup_printf (
          ngettext ("%u differs from itself", "%u differ from themselves", count), count);
    case KILN_REPLAY_FAULTY:
      return g_strdup_printf (ngettext ("%u has a bug", "%u have bugs", count), count);
    case KILN_REPLAY_CRASHED:
      return g_strdup_printf (
          ngettext ("%u has crashed or timed out", "%u have crashed or timed out", count), count);
    case KILN_REPLAY_CANNOT_RUN:
      return g_strdup_printf (ngettext ("%u cannot run", "%u cannot run", count), count);
    default:
      return g_strdup_printf (ngettext ("%u is not compared", "%u are not compared", count), count);
    }
}
