#include "config.h"

#include "ui/features/lessons/kiln-lesson.h"

#include <glib/gi18n.h>
#include <gtk/gtk.h>

#include "core/kiln-paths.h"
#include "engine/processes/kiln-install.h"
#include "workbench/projects/kiln-example.h"

#define SUFFIX ".ui"

/* A description that has been read, but not yet parsed. */
typedef struct
{
  char *name;
  char *project;
  char *text;
  char *folder;           /* of the installed files */
  KilnProject *installed; /* as if it lay in the user's copy */
} Sheet;

G_DEFINE_FINAL_TYPE (KilnLesson, kiln_lesson, G_TYPE_OBJECT)

enum
{
  PROP_POSITION = 1,
  PROP_BROKEN,
  PROP_NEEDS_CHECK,
  PROP_TITLE,
  PROP_SUMMARY,
  PROP_EXPLANATION,
  PROP_TASK,
  PROP_ANSWER,
  N_PROPS
};

static void
kiln_lesson_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  KilnLesson *self = KILN_LESSON (object);
  char **texts[N_PROPS] = {
    [PROP_TITLE] = &self->title,
    [PROP_SUMMARY] = &self->summary,
    [PROP_EXPLANATION] = &self->explanation,
    [PROP_TASK] = &self->task,
    [PROP_ANSWER] = &self->answer,
  };

  if (id == PROP_POSITION)
    self->position = g_value_get_uint (value);
  else if (id == PROP_BROKEN)
    self->broken = g_value_get_boolean (value);
  else if (id == PROP_NEEDS_CHECK)
    self->needs_check = g_value_get_boolean (value);
  else
    *texts[id] = g_value_dup_string (value);
}

static void
kiln_lesson_finalize (GObject *object)
{
  KilnLesson *self = KILN_LESSON (object);

  g_free (self->name);
  g_free (self->project);
  g_clear_object (&self->exam);
  g_free (self->title);
  g_free (self->summary);
  g_free (self->explanation);
  g_free (self->task);
  g_free (self->answer);

  G_OBJECT_CLASS (kiln_lesson_parent_class)->finalize (object);
}

static void
kiln_lesson_class_init (KilnLessonClass *klass)
{
  const GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamSpec *specs[N_PROPS] = {
    [PROP_POSITION] = g_param_spec_uint ("position", NULL, NULL, 0, G_MAXINT, G_MAXINT, flags),
    [PROP_BROKEN] = g_param_spec_boolean ("broken", NULL, NULL, FALSE, flags),
    [PROP_NEEDS_CHECK] = g_param_spec_boolean ("needs-check", NULL, NULL, FALSE, flags),
    [PROP_TITLE] = g_param_spec_string ("title", NULL, NULL, "", flags),
    [PROP_SUMMARY] = g_param_spec_string ("summary", NULL, NULL, "", flags),
    [PROP_EXPLANATION] = g_param_spec_string ("explanation", NULL, NULL, "", flags),
    [PROP_TASK] = g_param_spec_string ("task", NULL, NULL, "", flags),
    [PROP_ANSWER] = g_param_spec_string ("answer", NULL, NULL, "", flags),
  };

  object_class->set_property = kiln_lesson_set_property;
  object_class->finalize = kiln_lesson_finalize;
  g_object_class_install_properties (object_class, N_PROPS, specs);
}

static void
kiln_lesson_init (KilnLesson *self)
{
}

static void
sheet_free (gpointer data)
{
  Sheet *sheet = data;

  g_free (sheet->name);
  g_free (sheet->project);
  g_free (sheet->text);
  g_free (sheet->folder);
  g_clear_object (&sheet->installed);
  g_free (sheet);
}

static gboolean
read_installed_project (Sheet *sheet, GError **error)
{
  g_autofree char *name = g_path_get_basename (sheet->project);
  g_autoptr (GFile) file = g_file_new_build_filename (sheet->folder, name, NULL);
  g_autoptr (GBytes) raw = g_file_load_bytes (file, NULL, NULL, error);

  sheet->installed = raw != NULL ? kiln_project_parse (sheet->project, raw, error) : NULL;
  return sheet->installed != NULL;
}

static gboolean
read_sheet (Sheet *sheet, const char *folder, const char *file, GError **error)
{
  g_autofree char *name = g_strndup (file, strlen (file) - strlen (SUFFIX));
  g_autofree char *path = g_build_filename (folder, file, NULL);
  g_autofree char *example = g_build_filename (KILN_LESSONS_FOLDER, name, NULL);
  g_autofree char *project = kiln_example_dup_project (example);

  sheet->folder = g_build_filename (folder, name, NULL);
  sheet->name = g_steal_pointer (&name);
  sheet->project = kiln_path_normalize (project, NULL);
  return g_file_get_contents (path, &sheet->text, NULL, error) &&
         read_installed_project (sheet, error);
}

static void
read_sheets (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) sheets = g_ptr_array_new_with_free_func (sheet_free);
  g_autofree char *folder = kiln_install_find_data (KILN_LESSONS_FOLDER);
  GError *error = NULL;
  g_autoptr (GDir) dir = g_dir_open (folder, 0, &error);
  const char *file;

  while (error == NULL && (file = g_dir_read_name (dir)) != NULL)
    if (g_str_has_suffix (file, SUFFIX) && file[0] != '.')
      {
        Sheet *sheet = g_new0 (Sheet, 1);

        g_ptr_array_add (sheets, sheet);
        read_sheet (sheet, folder, file, &error);
      }

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, g_steal_pointer (&sheets), (GDestroyNotify) g_ptr_array_unref);
}

void
kiln_lessons_load_async (gpointer source, GAsyncReadyCallback callback, gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (source, NULL, callback, user_data);

  g_task_run_in_thread (task, read_sheets);
}

static KilnLesson *
parse_sheet (const Sheet *sheet, GError **error)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new ();
  KilnLesson *self;

  g_type_ensure (KILN_TYPE_LESSON);
  if (!gtk_builder_add_from_string (builder, sheet->text, -1, error))
    return NULL;

  self = (KilnLesson *) gtk_builder_get_object (builder, "lesson");
  if (!KILN_IS_LESSON (self))
    {
      g_set_error_literal (error, GTK_BUILDER_ERROR, GTK_BUILDER_ERROR_INVALID_ID,
                           _ ("It has no KilnLesson with the ID “lesson”."));
      return NULL;
    }

  self->name = g_strdup (sheet->name);
  self->project = g_strdup (sheet->project);
  self->exam = kiln_exam_new (sheet->installed, sheet->folder, self->needs_check, error);
  return self->exam != NULL ? g_object_ref (self) : NULL;
}

static int
compare_lessons (gconstpointer a, gconstpointer b)
{
  const KilnLesson *first = *(KilnLesson *const *) a;
  const KilnLesson *second = *(KilnLesson *const *) b;

  if (first->broken != second->broken)
    return first->broken - second->broken;
  if (first->position != second->position)
    return (int) first->position - (int) second->position;
  return strcmp (first->name, second->name);
}

GPtrArray *
kiln_lessons_load_finish (GAsyncResult *result, GError **error)
{
  g_autoptr (GPtrArray) sheets = g_task_propagate_pointer (G_TASK (result), error);
  g_autoptr (GPtrArray) lessons = g_ptr_array_new_with_free_func (g_object_unref);

  if (sheets == NULL)
    return NULL;

  for (guint i = 0; i < sheets->len; i++)
    {
      const Sheet *sheet = g_ptr_array_index (sheets, i);
      KilnLesson *lesson = parse_sheet (sheet, error);

      if (lesson == NULL)
        {
          g_autofree char *name = g_filename_display_name (sheet->name);

          g_prefix_error (error, "%s" SUFFIX ": ", name);
          return NULL;
        }
      g_ptr_array_add (lessons, lesson);
    }

  g_ptr_array_sort (lessons, compare_lessons);
  for (guint i = 0; i < lessons->len; i++)
    KILN_LESSON (g_ptr_array_index (lessons, i))->number = i + 1;
  return g_steal_pointer (&lessons);
}

gboolean
kiln_path_may_be_lesson (const char *path)
{
  return strstr (path, "/" KILN_LESSONS_FOLDER "/") != NULL;
}
