#include "ui/features/assist/kiln-code-model.h"

#define TYPING_DELAY_MS 150

struct _KilnCodeModel
{
  GObject parent_instance;

  KilnDocumentList *documents;
  KilnProgramList *programs;
  KilnDeviceSelection *devices;
  KilnScheduler *scheduler;
  KilnAssistant *assistant;
  GHashTable *texts; /* KilnDocument, borrowed → GBytes, until it is edited */
  guint delay_source;
};

G_DEFINE_FINAL_TYPE (KilnCodeModel, kiln_code_model, G_TYPE_OBJECT)

static guint outdated_signal;

static void
on_delay_over (gpointer user_data)
{
  KilnCodeModel *self = user_data;

  self->delay_source = 0;
  g_signal_emit (self, outdated_signal, 0);
}

static void
queue_outdated (KilnCodeModel *self)
{
  g_clear_handle_id (&self->delay_source, g_source_remove);
  self->delay_source = g_timeout_add_once (TYPING_DELAY_MS, on_delay_over, self);
}

static void
on_text_changed (KilnCodeModel *self, KilnDocument *document)
{
  g_hash_table_remove (self->texts, document);
  queue_outdated (self);
}

static void
kiln_code_model_dispose (GObject *object)
{
  KilnCodeModel *self = KILN_CODE_MODEL (object);

  g_clear_handle_id (&self->delay_source, g_source_remove);
  g_clear_pointer (&self->texts, g_hash_table_unref);
  g_clear_object (&self->assistant);
  g_clear_object (&self->documents);
  g_clear_object (&self->programs);
  g_clear_object (&self->devices);
  g_clear_object (&self->scheduler);

  G_OBJECT_CLASS (kiln_code_model_parent_class)->dispose (object);
}

static void
kiln_code_model_class_init (KilnCodeModelClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = kiln_code_model_dispose;

  outdated_signal = g_signal_new ("outdated", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_code_model_init (KilnCodeModel *self)
{
  self->assistant = kiln_assistant_new ();
  self->texts = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_bytes_unref);
}

KilnCodeModel *
kiln_code_model_new (KilnDocumentList *documents,
                     KilnProgramList *programs,
                     KilnDeviceSelection *devices,
                     KilnScheduler *scheduler)
{
  g_autoptr (KilnCodeModel) self = g_object_new (KILN_TYPE_CODE_MODEL, NULL);
  const struct
  {
    gpointer source;
    const char *signal;
    GCallback handler;
  } causes[] = {
    { documents, "edited", G_CALLBACK (on_text_changed) },
    { documents, "closed", G_CALLBACK (on_text_changed) },
    { devices, "notify::devices", G_CALLBACK (queue_outdated) },
    { devices, "notify::searching", G_CALLBACK (queue_outdated) },
    { scheduler, "cooked", G_CALLBACK (queue_outdated) },
    { programs, "active-changed", G_CALLBACK (queue_outdated) },
  };

  if (self->assistant == NULL)
    return NULL;

  self->documents = g_object_ref (documents);
  self->programs = g_object_ref (programs);
  self->devices = g_object_ref (devices);
  self->scheduler = g_object_ref (scheduler);
  for (gsize i = 0; i < G_N_ELEMENTS (causes); i++)
    g_signal_connect_object (causes[i].source, causes[i].signal, causes[i].handler, self,
                             G_CONNECT_SWAPPED);
  queue_outdated (self);
  return g_steal_pointer (&self);
}

KilnDocumentList *
kiln_code_model_get_documents (KilnCodeModel *self)
{
  return self->documents;
}

gboolean
kiln_code_model_has_program (KilnCodeModel *self)
{
  return kiln_program_list_get_active (self->programs) != NULL;
}

gboolean
kiln_code_model_awaits_device (KilnCodeModel *self)
{
  return kiln_device_selection_is_searching (self->devices);
}

guint64
kiln_code_model_get_revision (KilnCodeModel *self)
{
  return kiln_edit_log_get_revision (
      kiln_unsaved_texts_get_edit_log (kiln_document_list_get_texts (self->documents)));
}

gboolean
kiln_code_model_knows (KilnCodeModel *self, KilnDocument *document)
{
  return document != NULL &&
         kiln_program_list_active_has (self->programs, kiln_document_get_path (document));
}

GPtrArray *
kiln_code_model_get_literals (KilnCodeModel *self, KilnDocument *document)
{
  KilnProgram *program = kiln_scheduler_get_program (self->scheduler);
  KilnCooked *cooked = kiln_scheduler_get_cooked (self->scheduler);
  GPtrArray *literals = cooked != NULL ? kiln_cooked_get_literals (cooked) : NULL;

  return literals != NULL && literals->len > 0 &&
                 g_str_equal (kiln_document_get_path (document), kiln_program_get_entry (program))
             ? literals
             : NULL;
}

static GBytes *
ensure_text (KilnCodeModel *self, KilnDocument *document)
{
  GBytes *bytes = g_hash_table_lookup (self->texts, document);

  if (bytes == NULL)
    {
      char *text = kiln_document_dup_text (document);

      bytes = g_bytes_new_take (text, strlen (text));
      g_hash_table_insert (self->texts, document, bytes);
    }
  return bytes;
}

/* Saved files are left to the helper: a header that merely opens must not cost it a new parse. */
static GHashTable *
collect_unsaved (KilnCodeModel *self)
{
  GListModel *documents = G_LIST_MODEL (self->documents);
  GHashTable *unsaved = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < g_list_model_get_n_items (documents); i++)
    {
      g_autoptr (KilnDocument) document = g_list_model_get_item (documents, i);

      if (kiln_code_model_knows (self, document) &&
          (kiln_document_is_modified (document) || kiln_document_is_untitled (document)))
        g_hash_table_insert (unsaved, (char *) kiln_document_get_path (document),
                             ensure_text (self, document));
    }
  return unsaved;
}

void
kiln_code_model_ask_async (KilnCodeModel *self,
                           KilnQuestion question,
                           KilnDocument *document,
                           KilnPosition position,
                           GCancellable *cancellable,
                           GAsyncReadyCallback callback,
                           gpointer user_data)
{
  KilnProgram *program = kiln_program_list_get_active (self->programs);
  GPtrArray *devices = kiln_device_selection_get_devices (self->devices);
  g_autoptr (GHashTable) unsaved = collect_unsaved (self);
  g_autoptr (KilnOptions) options = NULL;
  KilnSubject subject;

  g_return_if_fail (program != NULL);

  options = kiln_program_dup_options (program);
  subject = (KilnSubject){ kiln_program_get_entry (program), options,
                           devices->len > 0 ? devices->pdata[0] : NULL, unsaved,
                           kiln_program_get_sources (program) };
  kiln_assistant_ask_async (
      self->assistant, question, &subject,
      (KilnPlace){ document != NULL ? kiln_document_get_path (document) : subject.entry,
                   position.line, position.character },
      cancellable, callback, user_data);
}
