#pragma once

#include "kiln-launcher.h"
#include "kiln-lesson.h"

G_BEGIN_DECLS

/* How far a student has got with a lesson. */
typedef enum
{
  KILN_GRADE_NOT_RUN,
  KILN_GRADE_OUTDATED,
  KILN_GRADE_NOT_BUILT,
  KILN_GRADE_FAILED,
  KILN_GRADE_FAULTY,
  KILN_GRADE_WRONG,
  KILN_GRADE_NOT_COMPARED, /* the set-up expects nothing */
  KILN_GRADE_NOT_CHECKED,  /* the values are right, but that may be luck */
  KILN_GRADE_RIGHT,
} KilnGrade;

/* @launcher must not be busy. */
KilnGrade kiln_lesson_grade (KilnLesson *lesson, KilnLauncher *launcher);

G_END_DECLS
