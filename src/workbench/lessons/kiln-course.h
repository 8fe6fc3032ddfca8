#pragma once

#include "workbench/lessons/kiln-lesson.h"

G_BEGIN_DECLS

/* The *course* is the built-in lessons, in the order of data/lessons/course.ini. The student works
 * on copies of them, in their own data folder. The calls here block, unless they are async. */

enum
{
  KILN_COURSE_IDEAS,
  KILN_COURSE_MENDING,
  KILN_COURSE_FURTHER,
  KILN_COURSE_N_PARTS
};

/* Returns the translated title of a part. */
const char *kiln_course_describe_part (guint part);

/* Returns the KilnLessons in their order. */
GPtrArray *kiln_course_load (GError **error);
void kiln_course_load_async (gpointer source, GAsyncReadyCallback callback, gpointer user_data);
GPtrArray *kiln_course_load_finish (GAsyncResult *result, GError **error);

/* Returns the built-in lesson of that @name. It fails with G_IO_ERROR_NOT_FOUND if there is none.
 */
KilnLesson *kiln_course_load_lesson (const char *name, GError **error);

/* Returns the lesson whose work lies in the normalized @folder, which may be a built-in lesson's
 * copy, a handout or a teacher's own. If there is none, it returns NULL and sets no error. */
KilnLesson *kiln_lesson_find (const char *folder, GError **error);
void kiln_lesson_find_async (const char *folder,
                             gpointer source,
                             GCancellable *cancellable,
                             GAsyncReadyCallback callback,
                             gpointer user_data);
KilnLesson *kiln_lesson_find_finish (GAsyncResult *result, GError **error);

/* Returns the checksums of the files that earlier releases gave the student, and that have since
 * changed. It never returns NULL. */
GStrv kiln_course_dup_superseded (const char *name);

G_END_DECLS
