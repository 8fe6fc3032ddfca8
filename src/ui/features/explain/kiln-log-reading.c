#include "ui/features/explain/kiln-log-reading.h"

#include "core/dump/kiln-originals.h"

typedef struct
{
  GBytes *log;
  char *options;
  GBytes *source;
  char *dump_path;
  char *folder;
  GHashTable *known;
} Reading;

static void
load_in_thread (GTask *task, gpointer source, gpointer path, GCancellable *cancellable)
{
  g_autoptr (KilnIntercept) loaded = kiln_intercept_read (path);
  GError *error = NULL;

  if (loaded == NULL)
    {
      loaded = g_new0 (KilnIntercept, 1);
      loaded->log = kiln_text_read (path, &error);
    }

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, g_steal_pointer (&loaded), (GDestroyNotify) kiln_intercept_free);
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
  g_free (self->dump_path);
  g_free (self->folder);
  g_hash_table_unref (self->known);
  g_free (self);
}

static GHashTable *
collect_known_files (KilnWorkspace *workspace)
{
  GHashTable *known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  GListModel *documents = G_LIST_MODEL (kiln_workspace_get_documents (workspace));
  g_auto (GStrv) paths = kiln_workspace_dup_program_paths (workspace);

  for (char **path = paths; *path != NULL; path++)
    g_hash_table_insert (known, g_strdup (*path), NULL);
  for (guint i = 0; i < g_list_model_get_n_items (documents); i++)
    {
      g_autoptr (KilnDocument) document = g_list_model_get_item (documents, i);

      g_hash_table_insert (known, g_strdup (kiln_document_get_path (document)),
                           kiln_document_dup_lines (document));
    }
  return known;
}

/* The cooked source is no file that an editor could mark. */
static void
forget_places (GPtrArray *diagnostics)
{
  for (guint i = 0; i < diagnostics->len; i++)
    g_clear_pointer (&((KilnDiagnostic *) diagnostics->pdata[i])->place.path, g_free);
}

static void
read_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Reading *self = data;
  KilnExplanation *explanation = kiln_explanation_new (
      self->log, self->source, self->dump_path != NULL ? self->dump_path : "cooked", self->options);

  if (self->dump_path == NULL)
    forget_places (explanation->diagnostics);
  if (explanation->mismatch == NULL)
    kiln_originals_find (explanation->diagnostics, self->folder, self->known);
  g_task_return_pointer (task, explanation, (GDestroyNotify) kiln_explanation_free);
}

void
kiln_log_read_async (KilnWorkspace *workspace,
                     const char *log,
                     const char *options,
                     KilnDocument *dump,
                     KilnCooked *cooked,
                     GCancellable *cancellable,
                     GAsyncReadyCallback callback,
                     gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  Reading *self = g_new0 (Reading, 1);

  self->log = g_bytes_new (log, strlen (log));
  self->options = g_strdup (options);
  self->known = collect_known_files (workspace);
  if (dump != NULL)
    {
      self->source = kiln_document_dup_contents (dump);
      self->dump_path = g_strdup (kiln_document_get_path (dump));
      self->folder = g_path_get_dirname (self->dump_path);
    }
  else if (cooked != NULL)
    self->source = g_bytes_ref (kiln_cooked_get_text (cooked));

  g_task_set_task_data (task, self, (GDestroyNotify) reading_free);
  g_task_run_in_thread (task, read_in_thread);
}

KilnExplanation *
kiln_log_read_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
