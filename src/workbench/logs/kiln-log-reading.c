#include "workbench/logs/kiln-log-reading.h"

#include "core/dump/kiln-originals.h"
#include "core/kiln-paths.h"
#include "workbench/files/kiln-disk.h"

typedef struct
{
  GBytes *log;
  char *options;
  GBytes *source;
  char *source_path;
  GHashTable *files; /* maps each path to its unsaved GBytes, or to NULL */
} Reading;

KilnIntercept *
kiln_log_load (const char *path, GError **error)
{
  g_autoptr (GBytes) named = kiln_disk_read (path, error);
  KilnIntercept *loaded;

  if (named == NULL)
    return NULL;

  loaded = kiln_intercept_read (path);
  if (loaded == NULL)
    {
      loaded = g_new0 (KilnIntercept, 1);
      loaded->log = g_steal_pointer (&named);
    }
  return loaded;
}

static void
load_in_thread (GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  GError *error = NULL;
  KilnIntercept *loaded = kiln_log_load (path, &error);

  if (loaded == NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, loaded, (GDestroyNotify) kiln_intercept_free);
}

void
kiln_log_load_async (const char *path,
                     GCancellable *cancellable,
                     GAsyncReadyCallback callback,
                     gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_task_data (task, g_strdup (path), g_free);
  g_task_run_in_thread (task, load_in_thread);
}

KilnIntercept *
kiln_log_load_finish (GAsyncResult *result, const char **path, GError **error)
{
  *path = g_task_get_task_data (G_TASK (result));
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
reading_free (Reading *self)
{
  g_bytes_unref (self->log);
  g_free (self->options);
  g_clear_pointer (&self->source, g_bytes_unref);
  g_free (self->source_path);
  g_hash_table_unref (self->files);
  g_free (self);
}

static GHashTable *
list_files (KilnScheduler *scheduler)
{
  GHashTable *files = kiln_unsaved_texts_dup_snapshot (kiln_scheduler_get_texts (scheduler));
  KilnCooked *cooked = kiln_scheduler_get_cooked (scheduler);

  for (const char *const *path = cooked != NULL ? kiln_cooked_get_paths (cooked) : NULL;
       path != NULL && *path != NULL; path++)
    if (!g_hash_table_contains (files, *path))
      g_hash_table_insert (files, g_strdup (*path), NULL);
  return files;
}

static void
add_decoded (gpointer path, gpointer bytes, gpointer known)
{
  g_hash_table_insert (known, path, bytes != NULL ? kiln_text_decode (bytes, NULL, NULL) : NULL);
}

/* The cooked source is no file that an editor could mark. */
static void
forget_places (GPtrArray *diagnostics)
{
  for (guint i = 0; i < diagnostics->len; i++)
    kiln_place_clear (&((KilnDiagnostic *) diagnostics->pdata[i])->place);
}

static KilnExplanation *
explain (const KilnLogCase *log_case, GHashTable *files)
{
  const char *path = log_case->source_path;
  KilnExplanation *explanation = kiln_explanation_new (
      log_case->log, log_case->source, path != NULL ? path : "cooked", log_case->options);
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_autofree char *parent = path != NULL ? g_path_get_dirname (path) : NULL;
  g_autofree char *folder = parent != NULL ? kiln_path_normalize (parent, NULL) : NULL;

  if (files != NULL)
    g_hash_table_foreach (files, add_decoded, known);
  if (path == NULL)
    forget_places (explanation->diagnostics);
  if (explanation->mismatch == NULL)
    kiln_originals_find (explanation->diagnostics, folder, known);
  return explanation;
}

KilnExplanation *
kiln_log_read (const KilnLogCase *log_case)
{
  return explain (log_case, NULL);
}

static void
read_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Reading *self = data;
  KilnLogCase log_case = { self->log, self->options, self->source, self->source_path };

  g_task_return_pointer (task, explain (&log_case, self->files),
                         (GDestroyNotify) kiln_explanation_free);
}

void
kiln_log_read_async (const KilnLogCase *log_case,
                     KilnScheduler *scheduler,
                     GCancellable *cancellable,
                     GAsyncReadyCallback callback,
                     gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Reading *self = g_new0 (Reading, 1);

  self->log = g_bytes_ref (log_case->log);
  self->options = g_strdup (log_case->options);
  self->source = log_case->source != NULL ? g_bytes_ref (log_case->source) : NULL;
  self->source_path = g_strdup (log_case->source_path);
  self->files = list_files (scheduler);

  g_task_set_task_data (task, self, (GDestroyNotify) reading_free);
  g_task_run_in_thread (task, read_in_thread);
}

KilnExplanation *
kiln_log_read_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
