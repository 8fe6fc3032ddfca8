#pragma once

#include "engine/run/kiln-consensus.h"

G_BEGIN_DECLS

/* What the runs come to, mildest first. */
typedef enum
{
  KILN_VERDICT_NONE,
  KILN_VERDICT_RAN,       /* nothing is amiss, but nothing was expected either */
  KILN_VERDICT_UNCHECKED, /* right, but perhaps by luck: see kiln_exam_needs_check() */
  KILN_VERDICT_RIGHT,     /* every expectation is met on every device */
  KILN_VERDICT_UNEARNED,  /* the same, but the code does not pass the lesson's KilnExam */
  KILN_VERDICT_SLOW,      /* nothing is wrong, but a time is beyond the set-up's limit */
  KILN_VERDICT_DISAGREE,  /* the devices' outputs differ */
  KILN_VERDICT_WRONG,     /* an output is not as expected */
  KILN_VERDICT_FAILED,    /* a bad launch, a crash or a time-out */
  KILN_VERDICT_FAULTY,    /* a race, a stray access or another finding */
  KILN_VERDICT_NOT_BUILT, /* or there is no kernel or no device to run */
} KilnVerdict;

/* Judges a run by itself, and among those of the same set-up on other devices. */
KilnVerdict kiln_run_get_verdict (const KilnRun *run);
KilnVerdict kiln_standing_get_verdict (const KilnStanding *standing);

/* Whether all was run, and nothing is amiss. */
gboolean kiln_verdict_is_pass (KilnVerdict verdict);

G_END_DECLS
