#pragma once

#include "workbench/lessons/kiln-lesson.h"

G_BEGIN_DECLS

/* These fill the folder of a lesson from its original, and never copy the solution. They give the
 * path of the project. */

/* Makes the student's copy of the built-in lesson @name. Their changes stay, but a file that is
 * still as an earlier release gave it is renewed. The first call blocks. */
char *kiln_lesson_prepare (const char *name, GError **error);
void kiln_lesson_prepare_async (const char *name, GAsyncReadyCallback callback, gpointer user_data);

/* Puts back every file of a lesson that is a copy. Files that the student has added stay. */
void kiln_lesson_restore_async (KilnLesson *self, GAsyncReadyCallback callback, gpointer user_data);

char *kiln_lesson_copy_finish (GAsyncResult *result, GError **error);

G_END_DECLS
