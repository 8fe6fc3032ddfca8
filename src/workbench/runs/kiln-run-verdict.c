#include "workbench/runs/kiln-run-verdict.h"

KilnVerdict
kiln_run_get_verdict (const KilnRun *run)
{
  switch (run->status)
    {
    case KILN_RUN_OK:
      return run->has_expectation ? KILN_VERDICT_RIGHT : KILN_VERDICT_RAN;
    case KILN_RUN_SLOW:
      return KILN_VERDICT_SLOW;
    case KILN_RUN_WRONG:
      return KILN_VERDICT_WRONG;
    case KILN_RUN_FAULTY:
      return KILN_VERDICT_FAULTY;
    case KILN_RUN_NOT_BUILT:
      return KILN_VERDICT_NOT_BUILT;
    default:
      return KILN_VERDICT_FAILED;
    }
}

KilnVerdict
kiln_standing_get_verdict (const KilnStanding *standing)
{
  return standing->opponent != NULL ? KILN_VERDICT_DISAGREE : kiln_run_get_verdict (standing->run);
}

gboolean
kiln_verdict_is_pass (KilnVerdict verdict)
{
  return verdict == KILN_VERDICT_RAN || verdict == KILN_VERDICT_RIGHT;
}
