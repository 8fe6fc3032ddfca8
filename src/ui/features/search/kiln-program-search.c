#include "ui/features/search/kiln-program-search.h"

#include "ui/base/kiln-widgets.h"
#include "workbench/files/kiln-cancellable.h"

struct _KilnProgramSearch
{
  GObject parent_instance;

  KilnDocumentList *documents;
  KilnProgramList *programs;
  GListStore *matches;
  GCancellable *searching;
};

typedef struct
{
  GRegex *regex;
  GStrv paths;
  GHashTable *open_texts; /* by path */
} Job;

G_DEFINE_FINAL_TYPE (KilnProgramSearch, kiln_program_search, G_TYPE_OBJECT)

static guint changed_signal;

static void
job_free (Job *job)
{
  g_regex_unref (job->regex);
  g_strfreev (job->paths);
  g_hash_table_unref (job->open_texts);
  g_free (job);
}

static char *
dup_file_text (const Job *job, const char *path)
{
  g_autoptr (GBytes) raw = NULL;

  if (g_hash_table_contains (job->open_texts, path))
    return g_strdup (g_hash_table_lookup (job->open_texts, path));
  raw = kiln_text_read (path, NULL);
  return raw != NULL ? kiln_text_decode (raw, NULL, NULL) : NULL;
}

static void
search_file (const Job *job, const char *path, GPtrArray *matches, GCancellable *cancellable)
{
  g_autofree char *folder = g_path_get_dirname (job->paths[0]);
  g_autofree char *name = kiln_path_for_display (path, folder);
  g_autofree char *text = dup_file_text (job, path);
  char *rest = text;

  for (guint number = 1; rest != NULL && *rest != '\0' && matches->len < KILN_MAX_MATCHES &&
                         !g_cancellable_is_cancelled (cancellable);
       number++)
    {
      const char *line = strsep (&rest, "\n");
      g_autoptr (GMatchInfo) info = NULL;
      int start, end;

      if (g_regex_match (job->regex, line, G_REGEX_MATCH_NOTEMPTY, &info) &&
          g_match_info_fetch_pos (info, 0, &start, &end) && start <= end)
        g_ptr_array_add (matches, kiln_match_new (path, name, number, line, start, end));
    }
}

static void
search_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GPtrArray *matches = g_ptr_array_new_with_free_func (g_object_unref);

  for (gsize i = 0; job->paths[i] != NULL && matches->len < KILN_MAX_MATCHES &&
                    !g_cancellable_is_cancelled (cancellable);
       i++)
    search_file (job, job->paths[i], matches, cancellable);
  g_task_return_pointer (task, matches, (GDestroyNotify) g_ptr_array_unref);
}

static void
on_searched (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GPtrArray) matches = g_task_propagate_pointer (G_TASK (result), NULL);
  KilnProgramSearch *self = user_data;

  /* It was cancelled, perhaps because @self is gone. */
  if (matches == NULL)
    return;

  g_clear_object (&self->searching);
  g_list_store_splice (self->matches, 0, g_list_model_get_n_items (G_LIST_MODEL (self->matches)),
                       matches->pdata, matches->len);
  g_signal_emit (self, changed_signal, 0);
}

static GRegex *
compile (GtkSourceSearchSettings *query, GError **error)
{
  const char *text = gtk_source_search_settings_get_search_text (query);
  GRegexCompileFlags flags =
      gtk_source_search_settings_get_case_sensitive (query) ? 0 : G_REGEX_CASELESS;
  g_autofree char *pattern = gtk_source_search_settings_get_regex_enabled (query)
                                 ? g_strdup (text)
                                 : g_regex_escape_string (text, -1);
  g_autofree char *word = g_strdup_printf ("(?<!\\w)(?:%s)(?!\\w)", pattern);

  /* An error should speak of the pattern as it was typed. */
  g_autoptr (GRegex) regex = g_regex_new (pattern, flags, 0, error);

  if (regex != NULL && gtk_source_search_settings_get_at_word_boundaries (query))
    return g_regex_new (word, flags, 0, error);
  return g_steal_pointer (&regex);
}

static Job *
create_job (KilnProgramSearch *self, GRegex *regex)
{
  Job *job = g_new0 (Job, 1);

  job->regex = g_regex_ref (regex);
  job->paths = kiln_program_list_dup_active_paths (self->programs);
  job->open_texts = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  for (gsize i = 0; job->paths[i] != NULL; i++)
    {
      KilnDocument *document = kiln_document_list_find (self->documents, job->paths[i]);

      if (document != NULL)
        g_hash_table_insert (job->open_texts, job->paths[i], kiln_document_dup_lines (document));
    }
  return job;
}

static void
on_edited (KilnProgramSearch *self, KilnDocument *document, const KilnEdit *edit)
{
  for (guint i = g_list_model_get_n_items (G_LIST_MODEL (self->matches)); i-- > 0;)
    {
      g_autoptr (KilnMatch) match = g_list_model_get_item (G_LIST_MODEL (self->matches), i);

      if (g_str_equal (kiln_match_get_path (match), kiln_document_get_path (document)))
        kiln_match_follow_edit (match, edit);
    }
}

static void
kiln_program_search_finalize (GObject *object)
{
  KilnProgramSearch *self = KILN_PROGRAM_SEARCH (object);

  kiln_cancellable_clear (&self->searching);
  g_object_unref (self->matches);
  g_object_unref (self->documents);
  g_object_unref (self->programs);

  G_OBJECT_CLASS (kiln_program_search_parent_class)->finalize (object);
}

static void
kiln_program_search_class_init (KilnProgramSearchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_program_search_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_program_search_init (KilnProgramSearch *self)
{
  self->matches = g_list_store_new (KILN_TYPE_MATCH);
}

KilnProgramSearch *
kiln_program_search_new (KilnDocumentList *documents, KilnProgramList *programs)
{
  KilnProgramSearch *self = g_object_new (KILN_TYPE_PROGRAM_SEARCH, NULL);

  self->documents = g_object_ref (documents);
  self->programs = g_object_ref (programs);
  g_signal_connect_object (documents, "edited", G_CALLBACK (on_edited), self, G_CONNECT_SWAPPED);
  return self;
}

gboolean
kiln_program_search_start (KilnProgramSearch *self, GtkSourceSearchSettings *query, GError **error)
{
  gboolean has_text = gtk_source_search_settings_get_search_text (query) != NULL;
  g_autoptr (GRegex) regex = has_text ? compile (query, error) : NULL;

  kiln_cancellable_clear (&self->searching);
  if (regex != NULL)
    {
      g_autoptr (GTask) task = NULL;

      self->searching = g_cancellable_new ();
      task = g_task_new (NULL, self->searching, on_searched, self);
      g_task_set_task_data (task, create_job (self, regex), (GDestroyNotify) job_free);
      g_task_run_in_thread (task, search_in_thread);
    }
  else
    g_list_store_remove_all (self->matches);

  g_signal_emit (self, changed_signal, 0);
  return regex != NULL || !has_text;
}

gboolean
kiln_program_search_is_busy (KilnProgramSearch *self)
{
  return self->searching != NULL;
}

GListModel *
kiln_program_search_get_matches (KilnProgramSearch *self)
{
  return G_LIST_MODEL (self->matches);
}
