#pragma once

#include <gtk/gtk.h>

#include "workbench/lessons/kiln-lesson.h"

G_BEGIN_DECLS

/* A KilnLessonCard is the button that opens a lesson. */
#define KILN_TYPE_LESSON_CARD (kiln_lesson_card_get_type ())
G_DECLARE_FINAL_TYPE (KilnLessonCard, kiln_lesson_card, KILN, LESSON_CARD, GtkButton)

GtkWidget *kiln_lesson_card_new (KilnLesson *lesson);

G_END_DECLS
