#pragma once

#include "workbench/lessons/kiln-lesson.h"

G_BEGIN_DECLS

/* Returns whether the student has had the right result since starting the lesson. It is kept in the
 * :solved-lessons of the default KilnSettings, and only for the built-in lessons. */
gboolean kiln_lesson_is_solved (KilnLesson *lesson);
void kiln_lesson_set_solved (KilnLesson *lesson, gboolean solved);

G_END_DECLS
