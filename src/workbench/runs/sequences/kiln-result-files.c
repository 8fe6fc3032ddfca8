#include "workbench/runs/sequences/kiln-result-files.h"

#include <glib/gstdio.h>

#include "core/data/kiln-array-file.h"
#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "core/kiln-write.h"
#include "workbench/files/kiln-writes.h"

typedef struct
{
  KilnSetup *setup;
  KilnRun *replay;
} Creation;

gboolean
kiln_buffer_write_file (KilnArray *array, KilnShape picture, const char *path, GError **error)
{
  KilnArrayFormat format = kiln_array_format_for_path (path);
  g_autoptr (KilnArray) shaped = kiln_array_shape_for_format (array, format, picture);
  g_autoptr (GBytes) contents = kiln_array_encode (shaped, format, error);

  return contents != NULL && kiln_write_file (path, contents, KILN_WRITE_FLAGS_NONE, error);
}

/* Returns where @spelt would be written, even if some of its folders have yet to be made. */
static char *
follow_links (const char *spelt, const char *base)
{
  g_autofree char *path = kiln_path_resolve (spelt, base);
  g_autofree char *existing = g_path_get_dirname (path);
  g_autofree char *real = NULL;
  GStatBuf status;

  while (g_lstat (existing, &status) != 0 && !g_str_equal (existing, "/"))
    kiln_take_string (&existing, g_path_get_dirname (existing));
  real = kiln_path_follow (existing);
  return g_build_filename (real, path + strlen (existing), NULL);
}

/* Returns the path of a missing result, or else NULL. It blocks. */
static char *
dup_missing_path (const KilnSetup *setup, const KilnBinding *expectation)
{
  const char *spelt = kiln_binding_get_path (expectation);
  g_autofree char *folder = kiln_path_follow (setup->folder);
  g_autofree char *path = spelt != NULL ? follow_links (spelt, setup->folder) : NULL;
  const char *below = path != NULL ? kiln_path_below (path, folder) : NULL;
  GStatBuf status;

  if (below == NULL || *below == '.' || strstr (below, "/.") != NULL ||
      g_lstat (path, &status) == 0)
    return NULL;
  return g_steal_pointer (&path);
}

static void
find_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const KilnSetup *setup = data;

  for (guint i = setup->expectations->len; i-- > 0;)
    {
      g_autofree char *path = dup_missing_path (setup, setup->expectations->pdata[i]);

      if (path == NULL)
        g_ptr_array_remove_index (setup->expectations, i);
    }
  g_task_return_pointer (task, g_ptr_array_ref (setup->expectations),
                         (GDestroyNotify) g_ptr_array_unref);
}

void
kiln_missing_results_find_async (const KilnSetup *setup,
                                 GCancellable *cancellable,
                                 GAsyncReadyCallback callback,
                                 gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_task_data (task, kiln_setup_copy (setup), (GDestroyNotify) kiln_setup_free);
  g_task_run_in_thread (task, find_in_thread);
}

GPtrArray *
kiln_missing_results_find_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
creation_free (gpointer data)
{
  Creation *creation = data;

  kiln_setup_free (creation->setup);
  g_clear_pointer (&creation->replay, kiln_run_unref);
  g_free (creation);
}

static void
write_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Creation *creation = data;
  GError *error = NULL;

  for (guint i = 0; i < creation->setup->expectations->len && error == NULL; i++)
    {
      const KilnBinding *expectation = creation->setup->expectations->pdata[i];
      const KilnRunBuffer *buffer = kiln_run_find_buffer (creation->replay, expectation->name);
      g_autofree char *path = dup_missing_path (creation->setup, expectation);
      g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;

      if (path == NULL || buffer == NULL)
        continue;

      /* If this fails, the write says why. */
      g_mkdir_with_parents (folder, 0777);
      kiln_buffer_write_file (buffer->array, buffer->picture, path, &error);
    }

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

/* The output of a run that went wrong must not become the right answer. */
static void
on_replayed (GObject *engine, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  Creation *creation = g_task_get_task_data (task);
  g_autofree char *details = NULL;

  creation->replay = kiln_engine_run_finish (KILN_ENGINE (engine), result);
  if (g_task_return_error_if_cancelled (task))
    return;
  if (creation->replay->status == KILN_RUN_OK)
    {
      kiln_writes_run (task, write_in_thread);
      return;
    }

  details = kiln_run_dup_failure (creation->replay);
  g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_FAILED, "%s", details);
}

void
kiln_missing_results_create_async (KilnLauncher *launcher,
                                   const KilnRun *run,
                                   GCancellable *cancellable,
                                   GAsyncReadyCallback callback,
                                   gpointer user_data)
{
  GTask *task = g_task_new (NULL, cancellable, callback, user_data);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) names = NULL;
  Creation *creation = g_new0 (Creation, 1);

  creation->setup = kiln_setup_copy (run->setup);
  g_task_set_task_data (task, creation, creation_free);
  for (guint i = 0; i < run->setup->expectations->len; i++)
    g_strv_builder_add (builder, ((const KilnBinding *) run->setup->expectations->pdata[i])->name);
  names = g_strv_builder_end (builder);
  kiln_launcher_replay_async (launcher, run->device, &(KilnRunLook){ .whole = names }, cancellable,
                              on_replayed, task);
}

gboolean
kiln_missing_results_create_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
