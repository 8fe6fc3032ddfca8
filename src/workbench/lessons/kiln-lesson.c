#include "config.h"

#include "workbench/lessons/kiln-lesson.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "core/kiln-error.h"
#include "core/kiln-keys.h"
#include "core/project/kiln-folder-walk.h"
#include "core/source/kiln-text.h"

#define GROUP "Lesson"
#define FORMAT_VERSION 1

G_DEFINE_FINAL_TYPE (KilnLesson, kiln_lesson, G_TYPE_OBJECT)

static void
kiln_lesson_finalize (GObject *object)
{
  KilnLesson *self = KILN_LESSON (object);

  g_free (self->name);
  g_free (self->folder);
  g_free (self->original);
  g_clear_object (&self->project);
  g_clear_object (&self->exam);
  g_clear_pointer (&self->text, kiln_lesson_text_free);
  g_free (self->text_path);
  g_free (self->next);

  G_OBJECT_CLASS (kiln_lesson_parent_class)->finalize (object);
}

static void
kiln_lesson_class_init (KilnLessonClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_lesson_finalize;
}

static void
kiln_lesson_init (KilnLesson *self)
{
}

gboolean
kiln_folder_has_lesson (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, KILN_LESSON_TEXT, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

/* Returns the path of "lesson.de.md" or the like, if the user's languages have such a file. */
static char *
find_text (const char *folder)
{
  /* Nothing is translated in the C locale, which a command also takes to print JSON. */
  gboolean translates = g_strcmp0 (setlocale (LC_MESSAGES, NULL), "C") != 0;

  for (const char *const *language = g_get_language_names ();
       translates && *language != NULL && !g_str_equal (*language, "C"); language++)
    {
      g_autofree char *path = g_strdup_printf ("%s/lesson.%s.md", folder, *language);

      if (g_file_test (path, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&path);

      /* The plain file is taken to be English, which this user prefers to the later languages. */
      if (g_str_equal (*language, "en"))
        break;
    }
  return g_build_filename (folder, KILN_LESSON_TEXT, NULL);
}

static gboolean
read_text (KilnLesson *self, GError **error)
{
  g_autoptr (GBytes) raw = kiln_text_read (self->text_path = find_text (self->original), error);
  g_autofree char *markdown = raw != NULL ? kiln_text_decode (raw, NULL, error) : NULL;
  g_autofree char *name = g_filename_display_basename (self->text_path);

  self->text = markdown != NULL ? kiln_lesson_text_parse (markdown, error) : NULL;
  if (self->text == NULL && raw != NULL)
    g_prefix_error (error, "%s: ", name);
  if (self->text != NULL && self->text->title == NULL)
    self->text->title = g_filename_display_name (self->name);
  return self->text != NULL;
}

static gboolean
read_project (KilnLesson *self, GError **error)
{
  g_autoptr (GPtrArray) paths = kiln_folder_list_projects (self->original);
  g_autofree char *name = paths->len == 1 ? g_path_get_basename (paths->pdata[0]) : NULL;
  g_autofree char *path = g_build_filename (self->folder, name, NULL);
  g_autoptr (GBytes) raw = NULL;

  if (name == NULL)
    {
      g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT,
                   _ ("A lesson needs one .kiln project beside its text, and this one has %u."),
                   paths->len);
      return FALSE;
    }

  raw = kiln_text_read (paths->pdata[0], error);
  self->project = raw != NULL ? kiln_project_parse (path, raw, error) : NULL;
  return self->project != NULL && kiln_project_check (self->project, error);
}

/* A misspelt key is an error, since it could turn the check off. */
static gboolean
read_group (KilnLesson *self,
            GKeyFile *keys,
            const char *group,
            gboolean *needs_check,
            GError **error)
{
  g_auto (GStrv) names = g_key_file_get_keys (keys, group, NULL, NULL);
  GError *cause = NULL;

  for (char **key = names; *key != NULL && cause == NULL; key++)
    {
      g_autofree char *value = g_strstrip (g_key_file_get_value (keys, group, *key, NULL));

      if (g_ascii_strcasecmp (*key, "Version") == 0)
        kiln_keys_parse_version (value, FORMAT_VERSION, &cause);
      else if (g_ascii_strcasecmp (*key, "Check") == 0)
        *needs_check = g_key_file_get_boolean (keys, group, *key, &cause);
      else if (g_ascii_strcasecmp (*key, "Export") == 0)
        self->ends_in_export = g_key_file_get_boolean (keys, group, *key, &cause);
      else if (!g_str_has_prefix (*key, "X-"))
        g_set_error (&cause, KILN_ERROR, KILN_ERROR_PROJECT,
                     _ ("“%s” is not one of the keys Version, Check and Export"), *key);
    }

  if (cause != NULL)
    g_propagate_prefixed_error (error, cause, "[" GROUP "]: ");
  return cause == NULL;
}

static gboolean
read_exam (KilnLesson *self, GError **error)
{
  g_autofree char *data = kiln_project_to_data (self->project);
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_auto (GStrv) groups = NULL;
  gboolean needs_check = FALSE;

  g_key_file_load_from_data (keys, data, -1, G_KEY_FILE_NONE, NULL);
  groups = g_key_file_get_groups (keys, NULL);
  for (char **group = groups; *group != NULL; group++)
    if (g_ascii_strcasecmp (*group, GROUP) == 0 &&
        !read_group (self, keys, *group, &needs_check, error))
      return FALSE;

  self->exam = kiln_exam_new (self->project, self->original, needs_check, error);
  return self->exam != NULL;
}

KilnLesson *
kiln_lesson_load (const char *folder, const char *original, GError **error)
{
  g_autoptr (KilnLesson) self = g_object_new (KILN_TYPE_LESSON, NULL);
  g_autofree char *shown = g_filename_display_basename (folder);

  self->name = g_path_get_basename (folder);
  self->folder = g_strdup (folder);
  self->original = g_strdup (original);
  if (read_text (self, error) && read_project (self, error) && read_exam (self, error))
    return g_steal_pointer (&self);

  g_prefix_error (error, _ ("Cannot open the lesson “%s”: "), shown);
  return NULL;
}

gboolean
kiln_lesson_is_copy (KilnLesson *self)
{
  return !g_str_equal (self->folder, self->original);
}

gboolean
kiln_lesson_needs_oclgrind (KilnLesson *self)
{
  GPtrArray *setups = kiln_exam_get_setups (self->exam);

  for (guint i = 0; i < setups->len; i++)
    if (((const KilnSetup *) setups->pdata[i])->cost_limits->len > 0)
      return TRUE;
  return kiln_exam_needs_check (self->exam);
}

const char *
kiln_lesson_get_project_path (KilnLesson *self)
{
  return kiln_project_get_path (self->project);
}
