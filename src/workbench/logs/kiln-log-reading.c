#include "workbench/logs/kiln-log-reading.h"

#include "core/dump/kiln-originals.h"
#include "core/kiln-paths.h"
#include "core/log/kiln-code-text.h"
#include "core/log/kiln-log.h"
#include "core/source/kiln-host-language.h"
#include "workbench/files/kiln-disk.h"

typedef struct
{
  GBytes *log;
  char *options;
  GBytes *source;
  char *source_path;
  KilnCooked *cooked;
  KilnScope *scope;
  GHashTable *unsaved; /* maps each open path to its unsaved GBytes, or to NULL */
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

KilnScope *
kiln_log_scope_new (KilnProgram *program, KilnUnsavedTexts *texts)
{
  KilnProject *project = kiln_program_get_project (program);
  g_autoptr (GPtrArray) siblings = kiln_program_list_siblings (program);
  gboolean is_folder = project != NULL && g_str_equal (kiln_project_get_location (project),
                                                       kiln_program_get_root (program));

  return is_folder || siblings->len > 1 ? kiln_scope_new (program, texts, NULL) : NULL;
}

static Reading *
reading_new (const KilnLogCase *log_case, KilnUnsavedTexts *texts)
{
  Reading *self = g_new0 (Reading, 1);

  self->log = g_bytes_ref (log_case->log);
  self->options = g_strdup (log_case->options);
  self->source = log_case->source != NULL ? g_bytes_ref (log_case->source) : NULL;
  self->source_path = g_strdup (log_case->source_path);
  g_set_object (&self->cooked, log_case->cooked);
  self->scope = log_case->scope != NULL ? kiln_scope_ref (log_case->scope) : NULL;
  self->unsaved = kiln_unsaved_texts_dup_snapshot (texts);
  return self;
}

static void
reading_free (Reading *self)
{
  g_bytes_unref (self->log);
  g_free (self->options);
  g_clear_pointer (&self->source, g_bytes_unref);
  g_free (self->source_path);
  g_clear_object (&self->cooked);
  g_clear_pointer (&self->scope, kiln_scope_unref);
  g_hash_table_unref (self->unsaved);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Reading, reading_free)

static void
add_file (const Reading *self, GPtrArray *texts, const char *path)
{
  GBytes *unsaved = g_hash_table_lookup (self->unsaved, path);
  g_autoptr (GBytes) contents =
      unsaved != NULL ? g_bytes_ref (unsaved) : kiln_text_read (path, NULL);

  /* A dump that is open has all the lines a second time. */
  if (contents != NULL &&
      (self->source_path == NULL || !kiln_path_is_same_file (path, self->source_path)))
    kiln_code_texts_add_file (texts, path, contents);
}

/* A host program may join or include a file that Kiln sees no program read. */
static gboolean
may_be_built (const KilnScopeFile *file)
{
  return file->role == KILN_SCOPE_SOURCE ||
         (file->role == KILN_SCOPE_NEIGHBOUR &&
          (kiln_path_is_header (file->path) || !kiln_path_is_host (file->path)));
}

static GPtrArray *
list_texts (const Reading *self, GCancellable *cancellable)
{
  GPtrArray *texts = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_code_text_free);

  if (self->cooked != NULL)
    {
      for (const char *const *path = kiln_cooked_get_paths (self->cooked); *path != NULL; path++)
        add_file (self, texts, *path);
    }
  else if (self->scope != NULL)
    {
      kiln_scope_load (self->scope, cancellable, NULL);
      kiln_scope_load_neighbours (self->scope, cancellable);
      for (guint i = 0; i < self->scope->files->len && !g_cancellable_is_cancelled (cancellable);
           i++)
        if (may_be_built (self->scope->files->pdata[i]))
          add_file (self, texts, ((KilnScopeFile *) self->scope->files->pdata[i])->path);
    }
  return texts;
}

static void
add_decoded (gpointer path, gpointer bytes, gpointer known)
{
  g_hash_table_insert (known, path, bytes != NULL ? kiln_text_decode (bytes, NULL, NULL) : NULL);
}

static void
find_originals (const Reading *self, GPtrArray *diagnostics)
{
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_autofree char *parent =
      self->source_path != NULL ? g_path_get_dirname (self->source_path) : NULL;
  g_autofree char *folder = parent != NULL ? kiln_path_normalize (parent, NULL) : NULL;

  g_hash_table_foreach (self->unsaved, add_decoded, known);
  kiln_originals_find (diagnostics, folder, known);
}

static KilnExplanation *
explain (const Reading *self, GCancellable *cancellable)
{
  KilnExplanation *explanation =
      kiln_explanation_new (self->log, self->source, self->source_path, self->options);
  g_autoptr (GPtrArray) texts =
      explanation->diagnostics->len > 0 ? list_texts (self, cancellable) : g_ptr_array_new ();

  kiln_explanation_place (explanation, texts,
                          self->cooked == NULL || kiln_cooked_get_faults (self->cooked)->len == 0);
  if (self->cooked != NULL)
    kiln_log_place_link_errors (explanation->diagnostics, self->cooked);
  if (explanation->mismatch == NULL)
    find_originals (self, explanation->diagnostics);

  explanation->is_saved_source_here =
      explanation->saved_source != NULL && g_path_is_absolute (explanation->saved_source) &&
      g_file_test (explanation->saved_source, G_FILE_TEST_IS_REGULAR);
  return explanation;
}

KilnExplanation *
kiln_log_read (const KilnLogCase *log_case, KilnUnsavedTexts *texts)
{
  g_autoptr (Reading) self = reading_new (log_case, texts);

  return explain (self, NULL);
}

static void
read_in_thread (GTask *task, gpointer source, gpointer self, GCancellable *cancellable)
{
  g_task_return_pointer (task, explain (self, cancellable), (GDestroyNotify) kiln_explanation_free);
}

void
kiln_log_read_async (const KilnLogCase *log_case,
                     KilnUnsavedTexts *texts,
                     GCancellable *cancellable,
                     GAsyncReadyCallback callback,
                     gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);

  g_task_set_task_data (task, reading_new (log_case, texts), (GDestroyNotify) reading_free);
  g_task_run_in_thread (task, read_in_thread);
}

KilnExplanation *
kiln_log_read_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
