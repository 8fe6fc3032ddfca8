#include "ui/features/session/kiln-session-keeper.h"

#include "core/kiln-memory.h"
#include "engine/processes/kiln-task.h"

/* From the first change, not the last: typing must not put the write off. */
#define DELAY_MS 1500

#define LOG_DRAFT "log.txt"

struct _KilnSessionKeeper
{
  GObject parent_instance;

  /* The models are NULL once it has ended. */
  KilnDocumentList *documents;
  KilnProgramList *programs;
  KilnDeviceSelection *devices;
  KilnFrontEditor *front;
  KilnForeignLog *log;
  KilnSessionFolder *folder;

  GPtrArray *tabs;     /* the KilnDocuments, borrowed, in the order of their tabs */
  GHashTable *drafted; /* the GtkTextBuffers whose draft is up to date */

  guint delay_source;
  gboolean writing;
  gboolean write_again;
  char *error;
  GTask *ending; /* waits for the write */
};

G_DEFINE_FINAL_TYPE (KilnSessionKeeper, kiln_session_keeper, G_TYPE_OBJECT)

static GParamSpec *error_property;

static void write_soon (KilnSessionKeeper *self);

static void
capture_tab (KilnSessionKeeper *self, KilnDocument *document, KilnTabState *tab)
{
  tab->path = g_strdup (kiln_document_get_path (document));
  tab->untitled = kiln_document_is_untitled (document);
  tab->in_front = document == kiln_front_editor_get_document (self->front);
  tab->cursor = kiln_position_from_cursor (GTK_TEXT_BUFFER (document));

  if (!kiln_document_is_modified (document))
    {
      g_hash_table_remove (self->drafted, document);
      return;
    }

  tab->draft = kiln_session_name_draft (tab->path);
  tab->format = *kiln_document_get_format (document);
  tab->checksum = g_strdup (kiln_document_get_checksum (document));
  if (g_hash_table_add (self->drafted, document))
    tab->text = kiln_document_dup_text (document);
}

static void
capture_program (KilnProgram *program, KilnProgramState *state)
{
  KilnProject *project = kiln_program_get_project (program);

  state->setups = kiln_program_dup_lone_setups (program);
  state->chosen_setup = g_strdup (kiln_program_get_chosen_setup (program));
  if (project == NULL)
    {
      state->path = g_strdup (kiln_program_get_entry (program));
      state->options = kiln_program_dup_own_options (program);
      return;
    }

  state->path = g_strdup (kiln_project_get_location (project));
  if (kiln_project_get_recipes (project)->len > 1)
    state->name = g_strdup (kiln_program_get_name (program));
  state->is_project = TRUE;
  state->profile = g_strdup (kiln_program_get_profile (program));
  state->options = kiln_open_project_dup_extra_options (kiln_program_get_owner (program));
  if (kiln_open_project_is_modified (kiln_program_get_owner (program)))
    {
      state->draft = kiln_open_project_dup_draft (kiln_program_get_owner (program));
      state->checksum = g_strdup (kiln_project_get_checksum (project));
    }
}

static void
capture_log (KilnSessionKeeper *self, KilnLogState *state)
{
  GtkTextBuffer *buffer = kiln_foreign_log_get_buffer (self->log);

  if (gtk_text_buffer_get_char_count (buffer) == 0)
    return;

  state->draft = g_strdup (LOG_DRAFT);
  state->source = g_strdup (kiln_foreign_log_get_dump_path (self->log));
  state->options = g_strdup (kiln_foreign_log_get_dumped_options (self->log));
  if (g_hash_table_add (self->drafted, buffer))
    g_object_get (buffer, "text", &state->text, NULL);
}

static KilnSessionState *
capture (KilnSessionKeeper *self)
{
  GListModel *programs = G_LIST_MODEL (self->programs);
  KilnProgram *active = kiln_program_list_get_active (self->programs);
  KilnSessionState *state = kiln_session_state_new ();

  /* A trial is not kept, so the project that it stands in for takes its place. */
  if (active != NULL && kiln_program_list_find_tried_project (self->programs, active) != NULL)
    active = kiln_program_list_find_tried_project (self->programs, active);

  for (guint i = 0; i < self->tabs->len; i++)
    capture_tab (self, g_ptr_array_index (self->tabs, i), kiln_session_state_add_tab (state));

  for (guint i = 0; i < g_list_model_get_n_items (programs); i++)
    {
      g_autoptr (KilnProgram) program = g_list_model_get_item (programs, i);
      KilnProgramState *captured;

      if (kiln_program_list_find_tried_project (self->programs, program) != NULL)
        continue;
      captured = kiln_session_state_add_program (state);
      capture_program (program, captured);
      captured->active = program == active;
    }
  capture_log (self, &state->log);

  state->devices = g_strdupv ((GStrv) kiln_device_selection_get_patterns (self->devices));
  return state;
}

/* The last @state is NULL if the session is to be forgotten. If it cannot be written, the old one
 * must go: its drafts are changes that the user has given up. */
static void
end_in_thread (GTask *task, gpointer self, gpointer state, GCancellable *cancellable)
{
  /* Its lock goes with it, so that the next window can restore it. */
  g_autoptr (KilnSessionFolder) folder = g_steal_pointer (&KILN_SESSION_KEEPER (self)->folder);

  if (state == NULL || !kiln_session_folder_write (folder, state, NULL))
    kiln_session_folder_remove (folder);
  g_task_return_boolean (task, TRUE);
}

static void
write_in_thread (GTask *task, gpointer self, gpointer state, GCancellable *cancellable)
{
  GError *error = NULL;

  if (kiln_session_folder_write (KILN_SESSION_KEEPER (self)->folder, state, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
set_error (KilnSessionKeeper *self, const GError *error)
{
  /* Only the first message counts: each names another temporary file. */
  if ((self->error != NULL) == (error != NULL))
    return;

  kiln_take_string (&self->error, error != NULL ? g_strdup (error->message) : NULL);
  g_object_notify_by_pspec (G_OBJECT (self), error_property);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  KilnSessionKeeper *self = KILN_SESSION_KEEPER (source);
  g_autoptr (GTask) ending = g_steal_pointer (&self->ending);
  g_autoptr (GError) error = NULL;

  self->writing = FALSE;
  if (ending != NULL)
    {
      kiln_task_run_for_main_loop (ending, end_in_thread);
      return;
    }

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    g_hash_table_remove_all (self->drafted);
  set_error (self, error);
  if (error != NULL || self->write_again)
    write_soon (self);
}

static void
on_delay_over (gpointer user_data)
{
  KilnSessionKeeper *self = user_data;
  g_autoptr (GTask) task = NULL;

  self->delay_source = 0;
  self->write_again = self->writing;
  if (self->writing)
    return;

  self->writing = TRUE;
  task = g_task_new (self, NULL, on_written, NULL);
  g_task_set_task_data (task, capture (self), (GDestroyNotify) kiln_session_state_free);
  kiln_task_run_for_main_loop (task, write_in_thread);
}

static void
write_soon (KilnSessionKeeper *self)
{
  if (self->delay_source == 0 && self->documents != NULL)
    self->delay_source = g_timeout_add_once (DELAY_MS, on_delay_over, self);
}

static void
on_draft_outdated (KilnSessionKeeper *self, GtkTextBuffer *buffer)
{
  g_hash_table_remove (self->drafted, buffer);
  write_soon (self);
}

static void
on_document_closed (KilnSessionKeeper *self, KilnDocument *document)
{
  g_ptr_array_remove (self->tabs, document);
  on_draft_outdated (self, GTK_TEXT_BUFFER (document));
}

static void
on_documents_changed (KilnSessionKeeper *self,
                      guint position,
                      guint removed,
                      guint added,
                      GListModel *documents)
{
  for (guint i = position; i < position + added; i++)
    {
      g_autoptr (KilnDocument) document = g_list_model_get_item (documents, i);

      g_ptr_array_add (self->tabs, document);
      g_signal_connect_object (document, "modified-changed", G_CALLBACK (write_soon), self,
                               G_CONNECT_SWAPPED);
    }
  write_soon (self);
}

static void
kiln_session_keeper_finalize (GObject *object)
{
  KilnSessionKeeper *self = KILN_SESSION_KEEPER (object);

  g_clear_handle_id (&self->delay_source, g_source_remove);
  g_clear_object (&self->documents);
  g_clear_object (&self->programs);
  g_clear_object (&self->devices);
  g_clear_object (&self->front);
  g_clear_object (&self->log);
  g_clear_pointer (&self->folder, kiln_session_folder_free);
  g_ptr_array_unref (self->tabs);
  g_hash_table_unref (self->drafted);
  g_free (self->error);

  G_OBJECT_CLASS (kiln_session_keeper_parent_class)->finalize (object);
}

static void
kiln_session_keeper_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_string (value, KILN_SESSION_KEEPER (object)->error);
}

static void
kiln_session_keeper_class_init (KilnSessionKeeperClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = kiln_session_keeper_finalize;
  object_class->get_property = kiln_session_keeper_get_property;

  error_property =
      g_param_spec_string ("error", NULL, NULL, NULL, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, error_property);
}

static void
kiln_session_keeper_init (KilnSessionKeeper *self)
{
  self->tabs = g_ptr_array_new ();
  self->drafted = g_hash_table_new (NULL, NULL);
}

static void
follow (KilnSessionKeeper *self, gpointer source, const char *signal, GCallback handler)
{
  g_signal_connect_object (source, signal, handler, self, G_CONNECT_SWAPPED);
}

KilnSessionKeeper *
kiln_session_keeper_new (KilnDocumentList *documents,
                         KilnProgramList *programs,
                         KilnDeviceSelection *devices,
                         KilnFrontEditor *front,
                         KilnForeignLog *log,
                         KilnSessionFolder *folder)
{
  KilnSessionKeeper *self = g_object_new (KILN_TYPE_SESSION_KEEPER, NULL);

  self->documents = g_object_ref (documents);
  self->programs = g_object_ref (programs);
  self->devices = g_object_ref (devices);
  self->front = g_object_ref (front);
  self->log = g_object_ref (log);
  self->folder = folder;

  follow (self, documents, "items-changed", G_CALLBACK (on_documents_changed));
  follow (self, documents, "edited", G_CALLBACK (on_draft_outdated));
  follow (self, documents, "renamed", G_CALLBACK (on_draft_outdated));
  follow (self, documents, "closed", G_CALLBACK (on_document_closed));
  follow (self, front, "cursor-moved", G_CALLBACK (write_soon));
  follow (self, kiln_foreign_log_get_buffer (log), "changed", G_CALLBACK (on_draft_outdated));
  follow (self, log, "notify::source-name", G_CALLBACK (write_soon));
  follow (self, programs, "items-changed", G_CALLBACK (write_soon));
  follow (self, programs, "active-changed", G_CALLBACK (write_soon));
  follow (self, devices, "changed", G_CALLBACK (write_soon));
  on_documents_changed (self, 0, 0, g_list_model_get_n_items (G_LIST_MODEL (documents)),
                        G_LIST_MODEL (documents));
  return self;
}

void
kiln_session_keeper_set_order (KilnSessionKeeper *self, GPtrArray *documents)
{
  g_ptr_array_set_size (self->tabs, 0);
  g_ptr_array_extend (self->tabs, documents, NULL, NULL);
  write_soon (self);
}

void
kiln_session_keeper_end_async (KilnSessionKeeper *self,
                               KilnSessionEnd end,
                               GAsyncReadyCallback callback,
                               gpointer user_data)
{
  g_autoptr (GTask) task = NULL;

  g_return_if_fail (self->documents != NULL);

  task = g_task_new (self, NULL, callback, user_data);
  if (end != KILN_SESSION_FORGOTTEN)
    {
      KilnSessionState *state;

      /* A write that is under way may yet fail. */
      g_hash_table_remove (self->drafted, kiln_foreign_log_get_buffer (self->log));
      state = capture (self);
      kiln_session_state_discard_drafts (state);
      state->dismissed = end == KILN_SESSION_DISMISSED;
      g_task_set_task_data (task, state, (GDestroyNotify) kiln_session_state_free);
    }

  g_clear_handle_id (&self->delay_source, g_source_remove);
  g_clear_object (&self->documents);
  g_clear_object (&self->programs);
  g_clear_object (&self->devices);
  g_clear_object (&self->front);
  g_clear_object (&self->log);

  if (self->writing)
    self->ending = g_steal_pointer (&task);
  else
    kiln_task_run_for_main_loop (task, end_in_thread);
}

void
kiln_session_keeper_end_finish (KilnSessionKeeper *self, GAsyncResult *result)
{
  g_task_propagate_boolean (G_TASK (result), NULL);
}
