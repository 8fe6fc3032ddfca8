#include "workbench/lessons/kiln-lesson-copy.h"

#include "core/kiln-paths.h"
#include "core/source/kiln-text.h"
#include "workbench/files/kiln-writes.h"
#include "workbench/lessons/kiln-course.h"
#include "workbench/projects/kiln-example.h"

typedef struct
{
  KilnLesson *lesson;
  char **superseded; /* If this is NULL, every file is replaced. */
  gboolean has_old_project;
} Copying;

static gboolean
is_superseded (const char *path, char **checksums)
{
  g_autoptr (GBytes) raw = kiln_text_read (path, NULL);
  g_autofree char *checksum = raw != NULL ? kiln_text_checksum (raw) : NULL;

  return checksum != NULL && g_strv_contains ((const char *const *) checksums, checksum);
}

/* An earlier release gave some lessons their solution as the starting code. Beside today's project,
 * the same text is the student's own answer. */
static gboolean
may_be_answer (const Copying *copying, const char *name, const char *path)
{
  g_autofree char *solution_path =
      g_build_filename (copying->lesson->original, KILN_LESSON_SOLUTION, name, NULL);
  g_autoptr (GBytes) solution = kiln_text_read (solution_path, NULL);
  g_autoptr (GBytes) code = kiln_text_read (path, NULL);

  return !copying->has_old_project && solution != NULL && code != NULL &&
         g_bytes_equal (solution, code);
}

/* A stranger's links could lead the copy to any of the user's files. */
static gboolean
is_safe (const char *from, const char *to)
{
  return !g_file_test (from, G_FILE_TEST_IS_SYMLINK) && !g_file_test (to, G_FILE_TEST_IS_SYMLINK) &&
         g_file_test (from, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR);
}

static gboolean
wants (const char *from, const char *to, gpointer data)
{
  const Copying *copying = data;
  const char *name = kiln_path_below (from, copying->lesson->original);

  if (g_str_equal (name, KILN_LESSON_SOLUTION) || g_str_equal (name, KILN_LESSON_ORIGINAL) ||
      (copying->lesson->number == 0 && !is_safe (from, to)))
    return FALSE;
  return copying->superseded == NULL || kiln_copy_is_missing (from, to, NULL) ||
         (is_superseded (to, copying->superseded) && !may_be_answer (copying, name, to));
}

static char *
copy (KilnLesson *lesson, char **superseded, GError **error)
{
  const char *project = kiln_lesson_get_project_path (lesson);
  Copying copying = { lesson, superseded,
                      superseded != NULL && is_superseded (project, superseded) };

  return kiln_copy_tree (lesson->original, lesson->folder, wants, &copying, error)
             ? g_strdup (project)
             : NULL;
}

char *
kiln_lesson_prepare (const char *name, GError **error)
{
  g_autoptr (KilnLesson) lesson = kiln_course_load_lesson (name, error);
  g_auto (GStrv) superseded = kiln_course_dup_superseded (name);

  return lesson != NULL ? copy (lesson, superseded, error) : NULL;
}

/* The task has either a lesson to restore, or the name of one to prepare. */
static void
copy_in_thread (GTask *task, gpointer lesson, gpointer name, GCancellable *cancellable)
{
  GError *error = NULL;
  char *path = lesson != NULL ? copy (lesson, NULL, &error) : kiln_lesson_prepare (name, &error);

  if (path != NULL)
    g_task_return_pointer (task, path, g_free);
  else
    g_task_return_error (task, error);
}

void
kiln_lesson_prepare_async (const char *name, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, user_data);

  g_task_set_task_data (task, g_strdup (name), g_free);
  kiln_writes_run (task, copy_in_thread);
}

void
kiln_lesson_restore_async (KilnLesson *self, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, user_data);

  kiln_writes_run (task, copy_in_thread);
}

char *
kiln_lesson_copy_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
