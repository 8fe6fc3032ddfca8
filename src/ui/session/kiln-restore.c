#include "config.h"

#include "kiln-restore.h"

#include <glib/gi18n.h>

#include "kiln-buffer-fill.h"

typedef struct
{
  KilnSessionState *state;
  guint n_restored;
  KilnDocument *front;
} Restore;

static void restore_next_tab (GTask *task);

static void
restore_free (Restore *restore)
{
  kiln_session_state_free (restore->state);
  g_clear_object (&restore->front);
  g_free (restore);
}

static KilnProgram *
create_program (const KilnProgramState *state)
{
  KilnProgram *program;

  if (state->project == NULL)
    return kiln_program_new (state->path, state->options);

  /* The profile may have gone from the file. */
  program = kiln_program_new_for_project (state->project, state->profile, state->options, NULL);
  if (program == NULL)
    program = kiln_program_new_for_project (state->project, NULL, state->options, NULL);
  if (state->draft != NULL)
    kiln_program_mark_modified (program);
  return program;
}

static void
restore_programs (KilnWorkspace *workspace, const KilnSessionState *state)
{
  for (guint i = 0; i < state->programs->len; i++)
    {
      const KilnProgramState *stored = g_ptr_array_index (state->programs, i);
      g_autoptr (KilnProgram) program = create_program (stored);

      kiln_workspace_add_program (workspace, program);
      if (stored->active)
        kiln_workspace_activate (workspace, program);
    }
}

static void
finish (GTask *task)
{
  KilnWorkspace *workspace = g_task_get_source_object (task);
  KilnDeviceSelection *devices = kiln_workspace_get_devices (workspace);
  const Restore *restore = g_task_get_task_data (task);
  KilnDocument *front = restore->front;

  /* A lone program takes its devices from the selection, and a project hands its own to it. */
  kiln_device_selection_set_patterns (devices, (const char *const *) restore->state->devices);
  restore_programs (workspace, restore->state);
  kiln_device_selection_set_patterns (devices, (const char *const *) restore->state->devices);

  if (front != NULL && kiln_document_list_find (kiln_workspace_get_documents (workspace),
                                                kiln_document_get_path (front)) == front)
    kiln_workspace_reveal (workspace, front, (KilnPosition){ 0 });
  g_task_return_boolean (task, TRUE);
}

static void
on_filled (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  KilnDocumentList *documents = kiln_workspace_get_documents (g_task_get_source_object (task));
  Restore *restore = g_task_get_task_data (task);
  KilnTabState *tab = g_ptr_array_index (restore->state->tabs, restore->n_restored);
  KilnDocument *document = KILN_DOCUMENT (source);
  GtkTextIter cursor;

  kiln_buffer_fill_finish (GTK_TEXT_BUFFER (document), result, NULL);
  kiln_position_to_iter (tab->cursor, GTK_TEXT_BUFFER (document), &cursor);
  gtk_text_buffer_place_cursor (GTK_TEXT_BUFFER (document), &cursor);
  if (tab->draft != NULL)
    kiln_document_mark_unsaved (document);

  if (kiln_document_list_find (documents, tab->path) == NULL)
    {
      kiln_document_list_add (documents, document);
      if (tab->in_front || restore->front == NULL)
        g_set_object (&restore->front, document);
      restore->n_restored++;
    }
  else if (tab->draft != NULL)
    {
      /* The user was quicker, and opened a tab of that name. The draft gets one of its own. */
      g_autofree char *taken = tab->path;

      tab->path = g_strdup_printf (_ ("%s (Draft)"), taken);
      tab->untitled = TRUE;
      tab->text = kiln_document_dup_text (document);
    }
  else
    restore->n_restored++;
  restore_next_tab (task);
}

static void
restore_next_tab (GTask *task)
{
  const Restore *restore = g_task_get_task_data (task);
  g_autoptr (KilnDocument) document = NULL;
  KilnTabState *tab;

  if (restore->n_restored == restore->state->tabs->len)
    {
      finish (task);
      return;
    }

  tab = g_ptr_array_index (restore->state->tabs, restore->n_restored);
  document = kiln_document_new (tab->path, tab->untitled, &tab->format);
  kiln_document_set_checksum (document, tab->checksum);
  kiln_buffer_fill_async (GTK_TEXT_BUFFER (document), g_steal_pointer (&tab->text), NULL, on_filled,
                          g_object_ref (task));
}

void
kiln_restore_async (KilnWorkspace *workspace,
                    KilnSessionState *state,
                    GAsyncReadyCallback callback,
                    gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (workspace, NULL, callback, user_data);
  Restore *restore = g_new0 (Restore, 1);

  restore->state = state;
  g_task_set_task_data (task, restore, (GDestroyNotify) restore_free);
  restore_next_tab (task);
}

void
kiln_restore_finish (KilnWorkspace *workspace, GAsyncResult *result)
{
  g_task_propagate_boolean (G_TASK (result), NULL);
}
