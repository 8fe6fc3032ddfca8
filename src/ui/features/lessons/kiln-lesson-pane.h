#pragma once

#include <adwaita.h>

#include "workbench/lessons/kiln-lesson.h"
#include "workbench/runs/kiln-launcher.h"

G_BEGIN_DECLS

/* A KilnLessonPane shows a lesson's explanation, and whether the student's result is right. */
#define KILN_TYPE_LESSON_PANE (kiln_lesson_pane_get_type ())
G_DECLARE_FINAL_TYPE (KilnLessonPane, kiln_lesson_pane, KILN, LESSON_PANE, AdwBin)

GtkWidget *kiln_lesson_pane_new (KilnLesson *lesson, KilnLauncher *launcher);

/* Tells the pane why there is no Oclgrind, or with NULL that there may be one. */
void kiln_lesson_pane_show_absence (KilnLessonPane *self, const GError *absence);

G_END_DECLS
