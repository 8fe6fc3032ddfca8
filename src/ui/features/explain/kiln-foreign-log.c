#include "config.h"

#include "ui/features/explain/kiln-foreign-log.h"

#include <glib/gi18n.h>

#include "core/dump/kiln-intercept.h"
#include "core/kiln-error.h"
#include "core/kiln-memory.h"
#include "core/kiln-paths.h"
#include "core/options/kiln-objects.h"
#include "ui/documents/kiln-buffer-fill.h"
#include "workbench/files/kiln-cancellable.h"
#include "workbench/logs/kiln-log-reading.h"

#define FINDINGS_KEY "foreign-log"
#define PAUSE_MS 100

struct _KilnForeignLog
{
  GObject parent_instance;

  KilnDocumentList *documents;
  KilnProgramList *programs;
  KilnScheduler *scheduler;
  KilnProblemList *problems;
  KilnOpener *opener;
  GtkTextBuffer *buffer;
  char *dumped_options;

  /* The source: at most one of these. */
  char *dump_path;
  KilnCooked *cooked;

  GStrv program_paths;
  KilnExplanation *explanation;
  guint64 revision;
  guint64 next_revision;
  guint pause_source;
  GCancellable *reading;
  GCancellable *loading;
};

G_DEFINE_FINAL_TYPE (KilnForeignLog, kiln_foreign_log, G_TYPE_OBJECT)

enum
{
  PROP_BUSY = 1,
  PROP_EXPLANATION,
  PROP_SOURCE_NAME,
  N_PROPERTIES
};

enum
{
  LOADED,
  FAILED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];
static GParamSpec *properties[N_PROPERTIES];

static void
notify_busy (KilnForeignLog *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
}

static KilnEditLog *
get_edit_log (KilnForeignLog *self)
{
  return kiln_unsaved_texts_get_edit_log (kiln_document_list_get_texts (self->documents));
}

static KilnDocument *
get_dump (KilnForeignLog *self)
{
  if (self->dump_path == NULL)
    return NULL;
  return kiln_document_list_find (self->documents, self->dump_path);
}

/* Explaining */

static void
publish (KilnForeignLog *self, KilnExplanation *explanation)
{
  g_autofree char *label = explanation != NULL && explanation->driver != NULL
                               /* Translators: a driver's name */
                               ? g_strdup_printf (_ ("%s log"), explanation->driver)
                               : g_strdup (_ ("pasted log"));

  g_clear_pointer (&self->explanation, kiln_explanation_free);
  self->explanation = explanation;
  self->revision = self->next_revision;
  kiln_problem_list_set_findings (self->problems, FINDINGS_KEY, label,
                                  explanation != NULL ? explanation->diagnostics : NULL,
                                  self->revision);
  notify_busy (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_EXPLANATION]);
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnExplanation *explanation = kiln_log_read_finish (result);
  KilnForeignLog *self = user_data;

  if (explanation == NULL)
    return;

  g_clear_object (&self->reading);
  publish (self, explanation);
}

static void
start_reading (KilnForeignLog *self, const char *text)
{
  KilnDocument *dump = get_dump (self);
  g_autoptr (GBytes) log = g_bytes_new (text, strlen (text));
  g_autoptr (GBytes) dumped = dump != NULL ? kiln_document_dup_contents (dump) : NULL;
  KilnUnsavedTexts *texts = kiln_scheduler_get_texts (self->scheduler);
  KilnProgram *program = kiln_scheduler_get_program (self->scheduler);
  g_autoptr (KilnScope) scope =
      program != NULL && self->cooked == NULL ? kiln_log_scope_new (program, texts) : NULL;
  KilnLogCase log_case = { log,          self->dumped_options,
                           dumped,       dump != NULL ? self->dump_path : NULL,
                           self->cooked, scope };

  if (self->cooked != NULL)
    log_case.source = kiln_cooked_get_text (self->cooked);
  else if (scope == NULL)
    log_case.cooked = kiln_scheduler_get_cooked (self->scheduler);
  self->reading = g_cancellable_new ();
  kiln_log_read_async (&log_case, texts, self->reading, on_read, self);
}

static void
explain (gpointer user_data)
{
  KilnForeignLog *self = user_data;
  g_autofree char *log = NULL;

  self->pause_source = 0;
  self->next_revision = kiln_edit_log_get_revision (get_edit_log (self));
  g_object_get (self->buffer, "text", &log, NULL);
  if (*log == '\0' && self->dumped_options == NULL)
    {
      publish (self, NULL);
      return;
    }

  start_reading (self, log);
}

static void
queue_explain (KilnForeignLog *self)
{
  kiln_cancellable_clear (&self->reading);
  g_clear_handle_id (&self->pause_source, g_source_remove);
  self->pause_source = g_timeout_add_once (PAUSE_MS, explain, self);
  notify_busy (self);
}

static void
on_buffer_changed (KilnForeignLog *self)
{
  /* What is pasted over a dump's log has other options. */
  if (self->loading == NULL && gtk_text_buffer_get_char_count (self->buffer) == 0)
    g_clear_pointer (&self->dumped_options, g_free);
  queue_explain (self);
}

static void
set_source (KilnForeignLog *self, const char *dump_path, KilnCooked *cooked)
{
  g_autofree char *old_path = self->dump_path;

  self->dump_path = dump_path != NULL ? kiln_path_normalize (dump_path, NULL) : NULL;
  g_set_object (&self->cooked, cooked);
  queue_explain (self);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SOURCE_NAME]);
}

/* Loading */

static void
on_filled (GObject *buffer, GAsyncResult *result, gpointer user_data)
{
  KilnForeignLog *self = user_data;

  if (!kiln_buffer_fill_finish (GTK_TEXT_BUFFER (buffer), result, NULL))
    return;

  g_clear_object (&self->loading);
  queue_explain (self);
  g_signal_emit (self, signals[LOADED], 0);
}

static void
on_loaded (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  const char *path;
  g_autoptr (KilnIntercept) loaded = kiln_log_load_finish (result, &path, &error);
  KilnForeignLog *self = user_data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  if (loaded == NULL ||
      (loaded->source_path != NULL && loaded->log == NULL && loaded->options == NULL))
    {
      g_clear_object (&self->loading);
      notify_busy (self);
      if (error != NULL)
        g_signal_emit (self, signals[FAILED], 0, path, error);
      return;
    }

  kiln_take_string (&self->dumped_options, g_steal_pointer (&loaded->options));
  if (kiln_path_is_intercept_source (path) &&
      kiln_document_list_find (self->documents, path) != NULL)
    set_source (self, path, NULL);
  else if (loaded->source_path != NULL)
    kiln_foreign_log_use_dump (self, loaded->source_path);

  gtk_text_buffer_set_text (self->buffer, "", 0);
  kiln_buffer_fill_async (self->buffer,
                          loaded->log != NULL ? kiln_log_decode (loaded->log) : g_strdup (""),
                          self->loading, on_filled, self);
}

static void
on_documents_changed (KilnForeignLog *self,
                      guint position,
                      guint removed,
                      guint added,
                      GListModel *documents)
{
  g_autoptr (KilnDocument) document =
      added > 0 ? g_list_model_get_item (documents, position) : NULL;

  if (document != NULL && g_strcmp0 (kiln_document_get_path (document), self->dump_path) == 0)
    queue_explain (self);
}

/* The log is placed anew when other files make up the program. After a mere edit its marks follow
 * the text, since the line that was mended is no longer the one that the log quotes. */
static void
on_cooked (KilnForeignLog *self)
{
  KilnCooked *cooked = kiln_scheduler_get_cooked (self->scheduler);
  const char *const *paths = cooked != NULL ? kiln_cooked_get_paths (cooked) : NULL;

  if (paths == NULL ||
      (self->program_paths != NULL && g_strv_equal (paths, (const char **) self->program_paths)))
    return;

  g_strfreev (self->program_paths);
  self->program_paths = g_strdupv ((GStrv) paths);
  if (self->cooked == NULL && (self->explanation != NULL || self->reading != NULL))
    queue_explain (self);
}

static void
on_opened (KilnForeignLog *self, KilnDocument *document)
{
  if (kiln_path_is_intercept_source (kiln_document_get_path (document)))
    kiln_foreign_log_load (self, kiln_document_get_path (document));
}

static void
on_document_closed (KilnForeignLog *self, KilnDocument *document)
{
  if (g_strcmp0 (kiln_document_get_path (document), self->dump_path) == 0)
    set_source (self, NULL, NULL);
}

static void
on_document_renamed (KilnForeignLog *self, KilnDocument *document, const char *old_path)
{
  if (g_strcmp0 (old_path, self->dump_path) == 0)
    set_source (self, kiln_document_get_path (document), NULL);
}

static void
on_open_failed (KilnForeignLog *self, const char *path)
{
  if (g_strcmp0 (path, self->dump_path) == 0)
    set_source (self, NULL, NULL);
}

static void
kiln_foreign_log_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  KilnForeignLog *self = KILN_FOREIGN_LOG (object);

  if (id == PROP_BUSY)
    g_value_set_boolean (value, kiln_foreign_log_is_busy (self));
  else if (id == PROP_EXPLANATION)
    g_value_set_pointer (value, self->explanation);
  else
    g_value_take_string (value, kiln_foreign_log_dup_source_name (self));
}

static void
kiln_foreign_log_dispose (GObject *object)
{
  KilnForeignLog *self = KILN_FOREIGN_LOG (object);

  kiln_cancellable_clear (&self->reading);
  kiln_cancellable_clear (&self->loading);
  g_clear_handle_id (&self->pause_source, g_source_remove);
  g_clear_pointer (&self->explanation, kiln_explanation_free);
  g_clear_pointer (&self->dumped_options, g_free);
  g_clear_pointer (&self->dump_path, g_free);
  g_clear_pointer (&self->program_paths, g_strfreev);
  g_clear_object (&self->cooked);
  g_clear_object (&self->buffer);
  g_clear_object (&self->opener);
  g_clear_object (&self->documents);
  g_clear_object (&self->programs);
  g_clear_object (&self->scheduler);
  g_clear_object (&self->problems);

  G_OBJECT_CLASS (kiln_foreign_log_parent_class)->dispose (object);
}

static void
kiln_foreign_log_class_init (KilnForeignLogClass *klass)
{
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = kiln_foreign_log_dispose;
  G_OBJECT_CLASS (klass)->get_property = kiln_foreign_log_get_property;

  properties[PROP_BUSY] =
      g_param_spec_boolean ("busy", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  properties[PROP_EXPLANATION] =
      g_param_spec_pointer ("explanation", NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  properties[PROP_SOURCE_NAME] = g_param_spec_string ("source-name", NULL, NULL, NULL,
                                                      G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPERTIES, properties);

  signals[LOADED] =
      g_signal_new ("loaded", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[FAILED] = g_signal_new ("failed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_ERROR);
}

static void
kiln_foreign_log_init (KilnForeignLog *self)
{
  self->buffer = gtk_text_buffer_new (NULL);
  g_signal_connect_object (self->buffer, "changed", G_CALLBACK (on_buffer_changed), self,
                           G_CONNECT_SWAPPED);
}

KilnForeignLog *
kiln_foreign_log_new (KilnDocumentList *documents,
                      KilnProgramList *programs,
                      KilnScheduler *scheduler,
                      KilnProblemList *problems,
                      KilnOpener *opener)
{
  KilnForeignLog *self = g_object_new (KILN_TYPE_FOREIGN_LOG, NULL);

  self->documents = g_object_ref (documents);
  self->programs = g_object_ref (programs);
  self->scheduler = g_object_ref (scheduler);
  self->problems = g_object_ref (problems);
  self->opener = g_object_ref (opener);
  g_signal_connect_object (documents, "items-changed", G_CALLBACK (on_documents_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (documents, "closed", G_CALLBACK (on_document_closed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (documents, "renamed", G_CALLBACK (on_document_renamed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (scheduler, "cooked", G_CALLBACK (on_cooked), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (opener, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (opener, "failed", G_CALLBACK (on_open_failed), self, G_CONNECT_SWAPPED);
  return self;
}

GtkTextBuffer *
kiln_foreign_log_get_buffer (KilnForeignLog *self)
{
  return self->buffer;
}

void
kiln_foreign_log_load (KilnForeignLog *self, const char *path)
{
  kiln_cancellable_renew (&self->loading);
  kiln_log_load_async (path, self->loading, on_loaded, self);
  notify_busy (self);
}

const char *
kiln_foreign_log_get_dump_path (KilnForeignLog *self)
{
  return self->dump_path;
}

const char *
kiln_foreign_log_get_dumped_options (KilnForeignLog *self)
{
  return self->dumped_options;
}

void
kiln_foreign_log_restore (KilnForeignLog *self,
                          const char *text,
                          const char *dump_path,
                          const char *dumped_options)
{
  gtk_text_buffer_set_text (self->buffer, text, -1);
  kiln_take_string (&self->dumped_options, g_strdup (dumped_options));
  set_source (self, dump_path, NULL);
}

void
kiln_foreign_log_clear (KilnForeignLog *self)
{
  kiln_cancellable_clear (&self->loading);
  g_clear_pointer (&self->dumped_options, g_free);
  gtk_text_buffer_set_text (self->buffer, "", 0);
  set_source (self, NULL, NULL);
}

void
kiln_foreign_log_use_dump (KilnForeignLog *self, const char *path)
{
  set_source (self, path, NULL);
  if (path != NULL)
    kiln_opener_show (self->opener, self->dump_path, (KilnPosition){ 0 });
}

void
kiln_foreign_log_use_cooked (KilnForeignLog *self)
{
  set_source (self, NULL, kiln_scheduler_get_cooked (self->scheduler));
}

char *
kiln_foreign_log_dup_source_name (KilnForeignLog *self)
{
  g_autofree char *name = NULL;

  if (self->dump_path != NULL)
    return g_filename_display_basename (self->dump_path);
  if (self->cooked == NULL)
    return NULL;

  name = g_filename_display_basename (kiln_cooked_get_paths (self->cooked)[0]);
  /* Translators: a file, with its includes inlined */
  return g_strdup_printf (_ ("%s, cooked"), name);
}

const KilnExplanation *
kiln_foreign_log_get_explanation (KilnForeignLog *self)
{
  return self->explanation;
}

gboolean
kiln_foreign_log_is_busy (KilnForeignLog *self)
{
  return self->pause_source != 0 || self->reading != NULL || self->loading != NULL;
}

void
kiln_foreign_log_reveal (KilnForeignLog *self, const KilnDiagnostic *diagnostic)
{
  gboolean has_original = diagnostic->original.path != NULL;
  const KilnPlace *place = has_original ? &diagnostic->original : &diagnostic->place;
  KilnPosition position = kiln_place_get_position (place);

  if (place->path != NULL)
    kiln_opener_show (
        self->opener, place->path,
        kiln_edit_log_follow (get_edit_log (self), self->revision, place->path, position));
}

gboolean
kiln_foreign_log_can_try (KilnForeignLog *self)
{
  return get_dump (self) != NULL || kiln_program_list_get_active (self->programs) != NULL;
}

gboolean
kiln_foreign_log_try (KilnForeignLog *self, const KilnOptions *options, GError **error)
{
  KilnProgram *program = get_dump (self) != NULL
                             ? kiln_program_list_ensure (self->programs, self->dump_path)
                             : kiln_program_list_get_active (self->programs);
  g_autoptr (KilnOptions) all = kiln_options_new ();
  g_autoptr (KilnOptions) own = NULL;
  guint literal;

  if (program == NULL)
    return TRUE;

  own = kiln_program_dup_options (program);
  if (kiln_options_count_objects (own) > 0)
    {
      g_set_error_literal (
          error, KILN_ERROR, KILN_ERROR_PROJECT,
          _ ("The program is linked from several objects, and the log does not say which of them had these options. Add them to a profile instead."));
      return FALSE;
    }

  for (guint i = 0; i < kiln_options_get_length (own); i++)
    if (kiln_options_get (own, i)->kind == KILN_OPTION_INCLUDE_PATH)
      kiln_options_add (all, KILN_OPTION_INCLUDE_PATH, kiln_options_get (own, i)->value, NULL);
  kiln_options_extend (all, options);

  /* A trial builds the entry file alone, so the sources that come before it are forced in. */
  for (const char *const *source = kiln_program_get_sources (program); source[1] != NULL; source++)
    kiln_options_add (all, KILN_OPTION_INCLUDE_FILE, *source, NULL);
  literal = kiln_program_get_literal (program);
  kiln_program_list_start_trial (self->programs, kiln_program_get_entry (program), all);
  kiln_program_set_literal (kiln_program_list_get_active (self->programs), literal);
  return TRUE;
}
