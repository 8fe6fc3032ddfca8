#pragma once

#include "engine/run/kiln-consensus.h"

G_BEGIN_DECLS

/* A KilnVerdict says what the runs come to, and the mildest comes first. */
typedef enum
{
  KILN_VERDICT_NONE,
  KILN_VERDICT_RAN, /* Nothing is amiss, but nothing was expected either. */

  /* The result is right, but perhaps by luck: see kiln_exam_needs_check(). */
  KILN_VERDICT_UNCHECKED,

  KILN_VERDICT_RIGHT,     /* Every expectation is met on every device. */
  KILN_VERDICT_UNEARNED,  /* They are met, but the code does not pass the lesson's KilnExam. */
  KILN_VERDICT_SLOW,      /* Nothing is wrong, but a time is beyond the set-up's limit. */
  KILN_VERDICT_DISAGREE,  /* The devices' outputs differ. */
  KILN_VERDICT_WRONG,     /* An output is not as expected. */
  KILN_VERDICT_FAILED,    /* The launch was bad, crashed or timed out. */
  KILN_VERDICT_FAULTY,    /* There is a race, a stray access or another finding. */
  KILN_VERDICT_NOT_BUILT, /* The build failed, or there is no kernel or no device to run. */

  /* A check was asked for, and there is no Oclgrind. */
  KILN_VERDICT_NO_CHECKER,
} KilnVerdict;

/* Judges a run by itself, and among those of the same set-up on other devices. */
KilnVerdict kiln_run_get_verdict (const KilnRun *run);
KilnVerdict kiln_standing_get_verdict (const KilnStanding *standing);

/* Returns whether all was run, and nothing is amiss. */
gboolean kiln_verdict_is_pass (KilnVerdict verdict);

G_END_DECLS
