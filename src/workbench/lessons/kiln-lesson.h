#pragma once

#include "workbench/lessons/kiln-lesson-text.h"
#include "workbench/runs/kiln-exam.h"

G_BEGIN_DECLS

/* These are names in a lesson's folder. */
#define KILN_LESSON_TEXT "lesson.md"
#define KILN_LESSON_SOLUTION "solution"
#define KILN_LESSON_ORIGINAL ".original"

/* A KilnLesson is a folder with a project and a Markdown text, as docs/guide/writing-lessons.md
 * describes it. It is read-only, and any thread may load one. */
#define KILN_TYPE_LESSON (kiln_lesson_get_type ())
G_DECLARE_FINAL_TYPE (KilnLesson, kiln_lesson, KILN, LESSON, GObject)

struct _KilnLesson
{
  GObject parent_instance;

  char *name;   /* This is the name of the @folder. */
  char *folder; /* The student works here. A built-in lesson's folder need not exist yet. */

  /* This folder has the lesson as it came, whose text is shown and whose tests judge. It is the
   * installed one, or the one inside a handout, or else the @folder itself. */
  char *original;
  KilnProject *project; /* This is the original's project, read as if it lay in the @folder. */
  KilnExam *exam;

  KilnLessonText *text; /* @text always has a title. */
  char *text_path;
  gboolean ends_in_export;

  /* These fields place a built-in lesson in the course. The @number of any other is 0. */
  guint number;
  guint n_lessons;
  guint part;
  char *next; /* @next is NULL after the last lesson. */
};

/* Tells whether @folder has a lesson's text. It blocks. */
gboolean kiln_folder_has_lesson (const char *folder);

/* Reads the lesson in @original, for work in @folder. Both are normalized. It blocks, and an
 * error's message names the file. */
KilnLesson *kiln_lesson_load (const char *folder, const char *original, GError **error);

/* Returns whether the lesson has an original apart from its folder, and so can start afresh. */
gboolean kiln_lesson_is_copy (KilnLesson *self);

/* Returns whether its tests need a check, or limit the costs. */
gboolean kiln_lesson_needs_oclgrind (KilnLesson *self);

/* Returns the path of the project in the lesson's folder. */
const char *kiln_lesson_get_project_path (KilnLesson *self);

G_END_DECLS
