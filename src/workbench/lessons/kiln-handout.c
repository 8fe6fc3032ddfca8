#include "config.h"

#include "workbench/lessons/kiln-handout.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "core/kiln-paths.h"
#include "core/kiln-write.h"
#include "core/project/kiln-folder-walk.h"
#include "workbench/files/kiln-writes.h"
#include "workbench/lessons/kiln-handout-files.h"

/* The steps are to prove the lesson, to write the files, and to try the solution on those. */
typedef struct
{
  char *folder;
  KilnSitting *sitting;
  KilnCooker *cooker;
  KilnProof *proof;

  KilnHandout *handout;
  KilnExam *exam;  /* This has the handout's tests, for the code in the lesson's own folder. */
  GPtrArray *made; /* These are the paths of the new files and folders, oldest first. */
  GError *error;   /* This is the reason for removing them. */
} Making;

void
kiln_handout_free (KilnHandout *self)
{
  g_ptr_array_unref (self->written);
  g_ptr_array_unref (self->left_behind);
  g_free (self);
}

static void
making_free (gpointer data)
{
  Making *self = data;

  g_free (self->folder);
  kiln_sitting_free (self->sitting);
  g_clear_object (&self->cooker);
  g_clear_pointer (&self->proof, kiln_proof_free);
  g_clear_pointer (&self->handout, kiln_handout_free);
  g_clear_object (&self->exam);
  g_ptr_array_unref (self->made);
  g_clear_error (&self->error);
  g_free (self);
}

static void
run_in_thread (GTask *task, GTaskThreadFunc func, GAsyncReadyCallback callback)
{
  g_autoptr (GTask) step = g_task_new (NULL, NULL, callback, g_object_ref (task));

  g_task_set_task_data (step, g_task_get_task_data (task), NULL);
  kiln_writes_run (step, func);
}

static void
remove_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Making *self = data;

  for (guint i = self->made->len; i-- > 0;)
    (void) g_remove (self->made->pdata[i]);
  g_task_return_boolean (task, TRUE);
}

static void
on_removed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;

  g_task_return_error (task, g_steal_pointer (&((Making *) g_task_get_task_data (task))->error));
}

static void
conclude (GTask *task)
{
  Making *self = g_task_get_task_data (task);

  if (self->error != NULL ||
      g_cancellable_set_error_if_cancelled (g_task_get_cancellable (task), &self->error))
    run_in_thread (task, remove_in_thread, on_removed);
  else
    g_task_return_pointer (task, g_steal_pointer (&self->handout),
                           (GDestroyNotify) kiln_handout_free);
}

static gboolean
make_folder (Making *self, const char *path)
{
  g_autofree char *parent = g_path_get_dirname (path);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return TRUE;
  if (!make_folder (self, parent) || !g_file_make_directory (file, NULL, &self->error))
    return FALSE;
  g_ptr_array_add (self->made, g_strdup (path));
  return TRUE;
}

static gboolean
write_files (Making *self, const char *folder, GHashTable *files)
{
  for (char **name = (char **) self->handout->written->pdata; *name != NULL; name++)
    {
      g_autofree char *path = g_build_filename (folder, *name, NULL);
      g_autofree char *parent = g_path_get_dirname (path);

      if (!make_folder (self, parent) || !kiln_write_file (path, g_hash_table_lookup (files, *name),
                                                           KILN_WRITE_FLAGS_NONE, &self->error))
        return FALSE;
      g_ptr_array_add (self->made, g_steal_pointer (&path));
    }
  return TRUE;
}

static gboolean
check_is_empty (const char *folder, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autofree char *shown = g_filename_display_name (folder);

  if (dir != NULL ? g_dir_read_name (dir) == NULL : !g_file_test (folder, G_FILE_TEST_EXISTS))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
               _ ("“%s” is in the way. A handout needs a new or an empty folder."), shown);
  return FALSE;
}

static KilnHandout *
list_files (const char *folder, GHashTable *files)
{
  g_autoptr (GPtrArray) all = kiln_folder_list_matches (folder, "**/*", NULL);
  g_autofree gpointer *names = g_hash_table_get_keys_as_array (files, NULL);
  KilnHandout *self = g_new (KilnHandout, 1);

  *self = (KilnHandout){ g_ptr_array_new_null_terminated (1, g_free, TRUE),
                         g_ptr_array_new_null_terminated (1, g_free, TRUE) };
  for (gpointer *name = names; *name != NULL; name++)
    g_ptr_array_add (self->written, g_strdup (*name));
  g_ptr_array_sort (self->written, kiln_compare_strings);

  for (guint i = 0; all != NULL && i < all->len; i++)
    if (!g_hash_table_contains (files, kiln_path_below (all->pdata[i], folder)))
      g_ptr_array_add (self->left_behind, g_strdup (kiln_path_below (all->pdata[i], folder)));
  return self;
}

static void
write_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Making *self = data;
  const char *home = self->proof->lesson->folder;
  g_autoptr (GHashTable) files =
      kiln_handout_gather_files (self->proof, self->cooker, &self->error);
  g_autofree char *original = g_build_filename (self->folder, KILN_LESSON_ORIGINAL, NULL);
  g_autoptr (KilnLesson) written = NULL;

  if (files != NULL && check_is_empty (self->folder, &self->error))
    {
      self->handout = list_files (home, files);
      if (write_files (self, self->folder, files) && write_files (self, original, files) &&
          (written = kiln_lesson_load (home, original, &self->error)) != NULL)
        self->exam = g_object_ref (written->exam);
    }
  g_task_return_boolean (task, TRUE);
}

static void
on_tried (GObject *exam, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Making *self = g_task_get_task_data (task);
  g_autoptr (GPtrArray) results = kiln_exam_take_finish (KILN_EXAM (exam), result, &self->error);
  const KilnExamResult *failure = results != NULL ? kiln_exam_find_failure (results) : NULL;

  if (failure != NULL)
    g_set_error (
        &self->error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
        _ ("The solution fails the test “%s” when its results are stored as data files: %s"),
        failure->name, failure->reason);
  conclude (task);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Making *self = g_task_get_task_data (task);
  g_autoptr (KilnUnsavedTexts) texts = kiln_proof_dup_solved_texts (self->proof);
  KilnSitting sitting = *self->sitting;

  sitting.texts = texts;
  sitting.checker = NULL;
  sitting.is_teachers = TRUE;
  if (self->error == NULL && self->proof->of_solution != NULL)
    kiln_exam_take_async (self->exam, &sitting, g_task_get_cancellable (task), on_tried,
                          g_object_ref (task));
  else
    conclude (task);
}

static void
on_proved (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Making *self = g_task_get_task_data (task);
  g_autoptr (KilnUnsavedTexts) on_disk = kiln_unsaved_texts_new ();
  g_autofree char *flaw = NULL;

  self->cooker = g_object_ref (kiln_unsaved_texts_prepare_cooker (on_disk));
  self->proof = kiln_proof_make_finish (result, &self->error);
  if (self->proof != NULL && (flaw = kiln_proof_dup_flaw (self->proof)) != NULL)
    g_set_error_literal (&self->error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, flaw);

  if (self->error != NULL)
    conclude (task);
  else
    run_in_thread (task, write_in_thread, on_written);
}

void
kiln_handout_make_async (KilnLesson *lesson,
                         const char *folder,
                         const KilnSitting *sitting,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  GTask *task = g_task_new (NULL, cancellable, callback, user_data);
  Making *self = g_new (Making, 1);

  *self = (Making){ g_canonicalize_filename (folder, NULL), kiln_sitting_copy (sitting),
                    .made = g_ptr_array_new_with_free_func (g_free) };
  g_task_set_task_data (task, self, making_free);
  kiln_proof_make_async (lesson, sitting, cancellable, on_proved, task);
}

KilnHandout *
kiln_handout_make_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
