#include "kiln-grade.h"

/* The launcher keeps a check only for as long as its text and its set-up stay the same. */
static gboolean
has_check (KilnRunList *runs)
{
  for (guint i = 0; i < kiln_run_list_get_length (runs); i++)
    if (kiln_run_list_get (runs, i)->run->is_check)
      return TRUE;
  return FALSE;
}

KilnGrade
kiln_lesson_grade (KilnLesson *lesson, KilnLauncher *launcher)
{
  if (kiln_launcher_is_outdated (launcher))
    return KILN_GRADE_OUTDATED;

  switch (kiln_launcher_get_verdict (launcher))
    {
    case KILN_VERDICT_NONE:
      return KILN_GRADE_NOT_RUN;
    case KILN_VERDICT_RAN:
      return KILN_GRADE_NOT_COMPARED;
    case KILN_VERDICT_RIGHT:
      return lesson->needs_check && !has_check (kiln_launcher_get_runs (launcher))
                 ? KILN_GRADE_NOT_CHECKED
                 : KILN_GRADE_RIGHT;
    case KILN_VERDICT_DISAGREE:
    case KILN_VERDICT_WRONG:
      return KILN_GRADE_WRONG;
    case KILN_VERDICT_FAULTY:
      return KILN_GRADE_FAULTY;
    case KILN_VERDICT_NOT_BUILT:
      return KILN_GRADE_NOT_BUILT;
    default:
      return KILN_GRADE_FAILED;
    }
}
