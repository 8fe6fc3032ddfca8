#pragma once

#include "workbench/runs/kiln-exam.h"

G_BEGIN_DECLS

/* The folder of the lessons among Kiln's data, and of their copies among the user's. */
#define KILN_LESSONS_FOLDER "lessons"

/* A KilnLesson is what a lesson's NAME.ui says of it, and is read-only.
 * docs/contributing/development.md has the properties. */
#define KILN_TYPE_LESSON (kiln_lesson_get_type ())
G_DECLARE_FINAL_TYPE (KilnLesson, kiln_lesson, KILN, LESSON, GObject)

struct _KilnLesson
{
  GObject parent_instance;

  char *name;
  char *project; /* the normalized path of the user's copy, which need not exist */
  guint number;  /* from 1 */
  KilnExam *exam;

  guint position;
  gboolean broken;
  gboolean needs_check;

  /* Translated. The last three are for kiln_prose_to_markup(). */
  char *title;
  char *summary;
  char *explanation;
  char *task;
  char *answer;
};

/* Gives the installed KilnLessons in their order. The error names a file that cannot be read. */
void kiln_lessons_load_async (gpointer source, GAsyncReadyCallback callback, gpointer user_data);
GPtrArray *kiln_lessons_load_finish (GAsyncResult *result, GError **error);

/* Tells without the disk whether the project at @path could be the copy of a lesson. */
gboolean kiln_path_may_be_lesson (const char *path);

G_END_DECLS
