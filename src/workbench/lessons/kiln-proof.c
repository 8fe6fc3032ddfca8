#include "config.h"

#include "workbench/lessons/kiln-proof.h"

#include <glib/gi18n.h>

#include "core/kiln-paths.h"
#include "core/project/kiln-folder-walk.h"
#include "core/source/kiln-text.h"

typedef struct
{
  KilnSitting *sitting;
  KilnProof *proof;
} Trial;

void
kiln_proof_free (KilnProof *self)
{
  g_clear_object (&self->lesson);
  g_hash_table_unref (self->solution);
  g_clear_pointer (&self->of_start, g_ptr_array_unref);
  g_clear_pointer (&self->of_solution, g_ptr_array_unref);
  g_free (self);
}

static void
trial_free (gpointer data)
{
  Trial *trial = data;

  kiln_sitting_free (trial->sitting);
  g_clear_pointer (&trial->proof, kiln_proof_free);
  g_free (trial);
}

static gboolean
stand_in (KilnProof *self, const char *path, const char *replaced, GError **error)
{
  GBytes *raw = kiln_text_read (path, error);

  if (raw != NULL)
    g_hash_table_insert (self->solution, g_strdup (replaced), raw);
  return raw != NULL;
}

static gboolean
read_solution_folder (KilnProof *self, GError **error)
{
  g_autofree char *inside =
      g_build_filename (self->lesson->folder, KILN_LESSON_SOLUTION, ".", NULL);
  g_autofree char *folder = kiln_path_follow (inside);
  g_autoptr (GPtrArray) paths = NULL;

  if (!g_file_test (inside, G_FILE_TEST_IS_DIR))
    return TRUE;

  paths = kiln_folder_list_matches (folder, "**/*", error);
  for (guint i = 0; paths != NULL && i < paths->len; i++)
    {
      g_autofree char *replaced =
          g_build_filename (self->lesson->folder, kiln_path_below (paths->pdata[i], folder), NULL);

      if (!stand_in (self, paths->pdata[i], replaced, error))
        return FALSE;
    }
  return paths != NULL;
}

/* The first reference of each program is its solution, unless the folder has given it one. */
static gboolean
read_references (KilnProof *self, GError **error)
{
  GPtrArray *recipes = kiln_project_get_recipes (self->lesson->project);
  GPtrArray *setups = kiln_exam_get_setups (self->lesson->exam);

  for (guint i = 0; i < setups->len; i++)
    {
      const KilnSetup *setup = setups->pdata[i];
      g_autofree char *path =
          setup->reference != NULL ? kiln_path_resolve (setup->reference, setup->folder) : NULL;
      const KilnRecipe *recipe = setup->program != NULL
                                     ? kiln_recipes_find (recipes, setup->program, NULL)
                                     : recipes->pdata[0];

      if (path != NULL && recipe != NULL &&
          !g_hash_table_contains (self->solution, kiln_recipe_get_entry (recipe)) &&
          !stand_in (self, path, kiln_recipe_get_entry (recipe), error))
        return FALSE;
    }
  return TRUE;
}

static void
read_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const char *original = KILN_LESSON (source)->original;
  KilnProof *self = data;
  GError *error = NULL;

  if ((self->lesson = kiln_lesson_load (original, original, &error)) != NULL &&
      read_solution_folder (self, &error) &&
      (g_hash_table_size (self->solution) > 0 || read_references (self, &error)))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void on_sat (GObject *exam, GAsyncResult *result, gpointer user_data);

/* Takes @texts. */
static void
sit (GTask *task, KilnUnsavedTexts *texts)
{
  const Trial *trial = g_task_get_task_data (task);
  KilnSitting sitting = *trial->sitting;

  sitting.texts = texts;
  sitting.goes_on = FALSE;
  sitting.is_teachers = trial->proof->of_start != NULL;
  kiln_exam_take_async (trial->proof->lesson->exam, &sitting, g_task_get_cancellable (task), on_sat,
                        g_object_ref (task));
  g_object_unref (texts);
}

static void
on_sat (GObject *exam, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Trial *trial = g_task_get_task_data (task);
  KilnProof *self = trial->proof;
  GError *error = NULL;
  GPtrArray *results = kiln_exam_take_finish (KILN_EXAM (exam), result, &error);

  *(self->of_start == NULL ? &self->of_start : &self->of_solution) = results;
  if (results == NULL)
    g_task_return_error (task, error);
  else if (self->of_solution == NULL && g_hash_table_size (self->solution) > 0)
    sit (task, kiln_proof_dup_solved_texts (self));
  else
    g_task_return_pointer (task, g_steal_pointer (&trial->proof), (GDestroyNotify) kiln_proof_free);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  GError *error = NULL;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    sit (task, kiln_unsaved_texts_new ());
  else
    g_task_return_error (task, error);
}

void
kiln_proof_make_async (KilnLesson *lesson,
                       const KilnSitting *sitting,
                       GCancellable *cancellable,
                       GAsyncReadyCallback callback,
                       gpointer user_data)
{
  GTask *task = g_task_new (NULL, cancellable, callback, user_data);
  g_autoptr (GTask) reading = g_task_new (lesson, cancellable, on_read, task);
  Trial *trial = g_new (Trial, 1);

  *trial = (Trial){ kiln_sitting_copy (sitting), g_new0 (KilnProof, 1) };
  trial->proof->solution =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  g_task_set_task_data (task, trial, trial_free);
  g_task_set_task_data (reading, trial->proof, NULL);
  g_task_run_in_thread (reading, read_in_thread);
}

KilnProof *
kiln_proof_make_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

char *
kiln_proof_dup_flaw (const KilnProof *self)
{
  const KilnExamResult *failure =
      self->of_solution != NULL ? kiln_exam_find_failure (self->of_solution) : NULL;

  if (failure != NULL)
    return g_strdup_printf (_ ("The solution fails the test “%s”: %s"), failure->name,
                            failure->reason);
  if (kiln_exam_find_failure (self->of_start) == NULL)
    return g_strdup (_ ("The starting code passes every test, so a student has nothing to do."));
  return NULL;
}

static GBytes *
get_text (gpointer bytes)
{
  return g_bytes_ref (bytes);
}

KilnUnsavedTexts *
kiln_proof_dup_solved_texts (const KilnProof *self)
{
  KilnUnsavedTexts *texts = kiln_unsaved_texts_new ();
  GHashTableIter iter;
  gpointer path, bytes;

  g_hash_table_iter_init (&iter, self->solution);
  while (g_hash_table_iter_next (&iter, &path, &bytes))
    kiln_unsaved_texts_add (texts, path, get_text, g_bytes_ref (bytes),
                            (GDestroyNotify) g_bytes_unref);
  return texts;
}
