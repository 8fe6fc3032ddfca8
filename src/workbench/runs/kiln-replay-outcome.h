#pragma once

#include "engine/run/kiln-runner.h"

G_BEGIN_DECLS

/* A KilnReplayOutcome says how a launch compares with its recording. Only the first is a pass. */
typedef enum
{
  KILN_REPLAY_SAME,
  KILN_REPLAY_DIFFERS,      /* An output differs from the recording, and does so each time. */
  KILN_REPLAY_VARIES,       /* The launch differs from itself, so the recording proves nothing. */
  KILN_REPLAY_FAULTY,       /* The kernel reaches outside its buffers. */
  KILN_REPLAY_CRASHED,      /* The driver crashed, timed out or went away. */
  KILN_REPLAY_CANNOT_RUN,   /* The device does not take the program or the launch. */
  KILN_REPLAY_NOT_COMPARED, /* The capture lacks the data. */
  KILN_N_REPLAY_OUTCOMES,
} KilnReplayOutcome;

/* Judges the @run of a recorded launch. Unless the launch is the same, @message is set to
 * translated text that says where or why. @message may be NULL. */
KilnReplayOutcome kiln_replay_judge (const KilnRun *run, const KilnSetup *setup, char **message);

/* Returns "same", "differs", "cannot-run" and so on, untranslated. */
const char *kiln_replay_outcome_to_string (KilnReplayOutcome outcome);

/* Returns translated text such as "as recorded" or "differs from itself". */
const char *kiln_replay_outcome_describe (KilnReplayOutcome outcome);

/* Returns translated text such as "3 differ from themselves". */
char *kiln_replay_outcome_describe_count (KilnReplayOutcome outcome, guint count);

G_END_DECLS
