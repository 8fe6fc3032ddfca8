#include "config.h"

#include "workbench/lessons/kiln-course.h"

#include <glib/gi18n.h>

#include "core/kiln-paths.h"
#include "engine/processes/kiln-install.h"
#include "engine/processes/kiln-task.h"
#include "workbench/projects/kiln-example.h"

#define FOLDER "lessons"

static const struct
{
  const char *key;
  const char *title;
} parts[KILN_COURSE_N_PARTS] = {
  [KILN_COURSE_IDEAS] = { "Ideas", N_ ("Learn the Ideas") },
  [KILN_COURSE_MENDING] = { "Mending", N_ ("Mend a Broken Kernel") },
  [KILN_COURSE_FURTHER] = { "Further", N_ ("Go Further") },
};

/* A Syllabus is course.ini's list of lessons. */
typedef struct
{
  GPtrArray *names;
  guint ends[KILN_COURSE_N_PARTS]; /* So many lessons are in this part and those before it. */
} Syllabus;

static void
syllabus_clear (Syllabus *self)
{
  g_clear_pointer (&self->names, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Syllabus, syllabus_clear)

static GKeyFile *
read_keys (GError **error)
{
  g_autofree char *path = kiln_install_find_data (FOLDER "/course.ini");
  g_autoptr (GKeyFile) keys = g_key_file_new ();

  if (g_key_file_load_from_file (keys, path, G_KEY_FILE_NONE, error))
    return g_steal_pointer (&keys);
  g_prefix_error (error, "course.ini: ");
  return NULL;
}

static gboolean
read_syllabus (Syllabus *self, GError **error)
{
  g_autoptr (GKeyFile) keys = read_keys (error);

  self->names = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  for (guint i = 0; keys != NULL && i < KILN_COURSE_N_PARTS; i++)
    {
      g_auto (GStrv) names = g_key_file_get_string_list (keys, "Course", parts[i].key, NULL, error);

      if (names == NULL)
        return FALSE;
      for (char **name = names; *name != NULL; name++)
        g_ptr_array_add (self->names, g_strdup (*name));
      self->ends[i] = self->names->len;
    }
  return keys != NULL;
}

static char *
dup_copy_folder (const char *name)
{
  g_autofree char *relative = g_build_filename (FOLDER, name, NULL);
  g_autofree char *project = kiln_example_dup_project (relative);
  g_autofree char *normalized = kiln_path_normalize (project, NULL);

  return g_path_get_dirname (normalized);
}

static KilnLesson *
load_lesson (const Syllabus *syllabus, guint index, GError **error)
{
  const char *name = syllabus->names->pdata[index];
  g_autofree char *relative = g_build_filename (FOLDER, name, KILN_LESSON_TEXT, NULL);
  g_autofree char *text = kiln_install_find_data (relative);
  g_autofree char *normalized = kiln_path_normalize (text, NULL);
  g_autofree char *original = g_path_get_dirname (normalized);
  g_autofree char *folder = dup_copy_folder (name);
  KilnLesson *lesson = kiln_lesson_load (folder, original, error);

  if (lesson == NULL)
    return NULL;

  lesson->number = index + 1;
  lesson->n_lessons = syllabus->names->len;
  lesson->next = g_strdup (syllabus->names->pdata[index + 1]);
  while (index >= syllabus->ends[lesson->part])
    lesson->part++;
  return lesson;
}

const char *
kiln_course_describe_part (guint part)
{
  return _ (parts[part].title);
}

GPtrArray *
kiln_course_load (GError **error)
{
  g_autoptr (GPtrArray) lessons = g_ptr_array_new_with_free_func (g_object_unref);
  g_auto (Syllabus) syllabus = { NULL };

  if (!read_syllabus (&syllabus, error))
    return NULL;

  for (guint i = 0; i < syllabus.names->len; i++)
    {
      KilnLesson *lesson = load_lesson (&syllabus, i, error);

      if (lesson == NULL)
        return NULL;
      g_ptr_array_add (lessons, lesson);
    }
  return g_steal_pointer (&lessons);
}

static void
load_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;
  GPtrArray *lessons = kiln_course_load (&error);

  if (lessons != NULL)
    g_task_return_pointer (task, lessons, (GDestroyNotify) g_ptr_array_unref);
  else
    g_task_return_error (task, error);
}

void
kiln_course_load_async (gpointer source, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (source, NULL, callback, user_data);

  kiln_task_run_for_main_loop (task, load_in_thread);
}

GPtrArray *
kiln_course_load_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

KilnLesson *
kiln_course_load_lesson (const char *name, GError **error)
{
  g_auto (Syllabus) syllabus = { NULL };
  g_autofree char *shown = g_filename_display_name (name);
  guint index;

  if (!read_syllabus (&syllabus, error))
    return NULL;
  if (g_ptr_array_find_with_equal_func (syllabus.names, name, g_str_equal, &index))
    return load_lesson (&syllabus, index, error);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
               _ ("“%s” is neither a built-in lesson nor a folder with a lesson.md."), shown);
  return NULL;
}

KilnLesson *
kiln_lesson_find (const char *folder, GError **error)
{
  g_autofree char *name = g_path_get_basename (folder);
  g_autofree char *copy = dup_copy_folder (name);
  g_autofree char *original = g_build_filename (folder, KILN_LESSON_ORIGINAL, NULL);
  KilnLesson *built_in = g_str_equal (copy, folder) ? kiln_course_load_lesson (name, NULL) : NULL;

  if (built_in != NULL)
    return built_in;
  if (kiln_folder_has_lesson (original) && !g_file_test (original, G_FILE_TEST_IS_SYMLINK))
    return kiln_lesson_load (folder, original, error);
  return kiln_folder_has_lesson (folder) ? kiln_lesson_load (folder, folder, error) : NULL;
}

static void
find_in_thread (GTask *task, gpointer source, gpointer folder, GCancellable *cancellable)
{
  GError *error = NULL;
  KilnLesson *lesson = kiln_lesson_find (folder, &error);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, lesson, lesson != NULL ? g_object_unref : NULL);
}

void
kiln_lesson_find_async (const char *folder,
                        gpointer source,
                        GCancellable *cancellable,
                        GAsyncReadyCallback callback,
                        gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (source, cancellable, callback, user_data);

  g_task_set_task_data (task, g_strdup (folder), g_free);
  kiln_task_run_for_main_loop (task, find_in_thread);
}

KilnLesson *
kiln_lesson_find_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

GStrv
kiln_course_dup_superseded (const char *name)
{
  g_autoptr (GKeyFile) keys = read_keys (NULL);
  GStrv checksums =
      keys != NULL ? g_key_file_get_string_list (keys, "Superseded", name, NULL, NULL) : NULL;

  return checksums != NULL ? checksums : g_new0 (char *, 1);
}
