#include "config.h"

#include "ui/features/search/kiln-program-search.h"

#include <glib/gi18n.h>

#include "engine/processes/kiln-task.h"
#include "workbench/files/kiln-cancellable.h"
#include "workbench/symbols/kiln-text-search.h"

struct _KilnProgramSearch
{
  GObject parent_instance;

  KilnDocumentList *documents;
  KilnProgramList *programs;
  GListStore *matches;
  GCancellable *searching;
  gboolean has_text;
  GError *error;
};

typedef struct
{
  GRegex *regex;
  KilnScope *scope;
} Job;

G_DEFINE_FINAL_TYPE (KilnProgramSearch, kiln_program_search, G_TYPE_OBJECT)

static GParamSpec *summary_property;

static void
job_free (Job *job)
{
  g_regex_unref (job->regex);
  kiln_scope_unref (job->scope);
  g_free (job);
}

static void
search_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GError *error = NULL;
  GArray *found = kiln_search_scope (job->scope, job->regex, KILN_MAX_MATCHES, cancellable, &error);

  if (found != NULL)
    g_task_return_pointer (task, found, (GDestroyNotify) g_array_unref);
  else
    g_task_return_error (task, error);
}

static void
on_searched (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) found = g_task_propagate_pointer (G_TASK (result), &error);
  KilnProgramSearch *self = user_data;

  /* It may have been cancelled because @self is gone. */
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  g_clear_object (&self->searching);
  if (found != NULL)
    kiln_matches_replace (self->matches, found);
  else
    g_list_store_remove_all (self->matches);
  self->error = g_steal_pointer (&error);
  g_object_notify_by_pspec (G_OBJECT (self), summary_property);
}

static GRegex *
compile (GtkSourceSearchSettings *query, GError **error)
{
  return kiln_search_compile (
      gtk_source_search_settings_get_search_text (query),
      (gtk_source_search_settings_get_regex_enabled (query) ? KILN_SEARCH_REGEX : 0) |
          (gtk_source_search_settings_get_at_word_boundaries (query) ? KILN_SEARCH_WORDS : 0) |
          (gtk_source_search_settings_get_case_sensitive (query) ? 0 : KILN_SEARCH_IGNORE_CASE),
      error);
}

static char *
summarize (KilnProgramSearch *self)
{
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->matches));

  if (!self->has_text)
    return g_strdup (_ ("Type to search the project’s files"));
  if (self->error != NULL)
    return g_strdup (self->error->message);
  if (count == 0)
    return g_strdup (self->searching != NULL ? _ ("Searching…") : _ ("No matches"));
  if (count == KILN_MAX_MATCHES)
    return g_strdup_printf (ngettext ("The first %u line", "The first %u lines", count), count);
  return g_strdup_printf (ngettext ("%u line", "%u lines", count), count);
}

static void
kiln_program_search_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_take_string (value, summarize (KILN_PROGRAM_SEARCH (object)));
}

static void
kiln_program_search_finalize (GObject *object)
{
  KilnProgramSearch *self = KILN_PROGRAM_SEARCH (object);

  kiln_cancellable_clear (&self->searching);
  g_clear_error (&self->error);
  g_object_unref (self->matches);
  g_object_unref (self->documents);
  g_object_unref (self->programs);

  G_OBJECT_CLASS (kiln_program_search_parent_class)->finalize (object);
}

static void
kiln_program_search_class_init (KilnProgramSearchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_program_search_finalize;
  G_OBJECT_CLASS (klass)->get_property = kiln_program_search_get_property;

  summary_property =
      g_param_spec_string ("summary", NULL, NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1, summary_property);
}

static void
kiln_program_search_init (KilnProgramSearch *self)
{
}

KilnProgramSearch *
kiln_program_search_new (KilnDocumentList *documents, KilnProgramList *programs)
{
  KilnProgramSearch *self = g_object_new (KILN_TYPE_PROGRAM_SEARCH, NULL);

  self->documents = g_object_ref (documents);
  self->programs = g_object_ref (programs);
  self->matches = kiln_matches_new (documents);
  return self;
}

gboolean
kiln_program_search_start (KilnProgramSearch *self, GtkSourceSearchSettings *query, GError **error)
{
  gboolean has_text = gtk_source_search_settings_get_search_text (query) != NULL;
  g_autoptr (GRegex) regex = has_text ? compile (query, error) : NULL;
  KilnProgram *program = kiln_program_list_get_active (self->programs);

  kiln_cancellable_clear (&self->searching);
  g_clear_error (&self->error);
  self->has_text = has_text;
  if (regex != NULL && program != NULL)
    {
      Job job = { g_regex_ref (regex),
                  kiln_scope_new (program, kiln_document_list_get_texts (self->documents), NULL) };
      g_autoptr (GTask) task = NULL;

      self->searching = g_cancellable_new ();
      task = g_task_new (NULL, self->searching, on_searched, self);
      g_task_set_task_data (task, g_memdup2 (&job, sizeof job), (GDestroyNotify) job_free);
      kiln_task_run_for_main_loop (task, search_in_thread);
    }
  else
    g_list_store_remove_all (self->matches);

  g_object_notify_by_pspec (G_OBJECT (self), summary_property);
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
