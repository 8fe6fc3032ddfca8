#include "config.h"

#include "ui/features/session/kiln-restore.h"

#include <glib/gi18n.h>

#include "ui/documents/kiln-buffer-fill.h"

typedef struct
{
  KilnDocumentList *documents;
  KilnProgramList *programs;
  KilnDeviceSelection *devices;
  KilnSessionState *state;
  GPtrArray *filled; /* a KilnDocument for each tab so far */
} Restore;

static void fill_next_tab (GTask *task);

static void
restore_free (Restore *restore)
{
  g_object_unref (restore->documents);
  g_object_unref (restore->programs);
  g_object_unref (restore->devices);
  kiln_session_state_free (restore->state);
  g_ptr_array_unref (restore->filled);
  g_free (restore);
}

static KilnProgram *
create_program (const KilnProgramState *state)
{
  g_autoptr (KilnProgram) named = NULL;
  KilnProgram *program;

  if (state->project == NULL)
    return kiln_program_new_remembered (state->path, state->options, state->setups,
                                        state->chosen_setup);

  /* The profile may have gone from the file. */
  program = kiln_program_new_for_project (state->project, state->profile, state->options, NULL);
  if (program == NULL)
    program = kiln_program_new_for_project (state->project, NULL, state->options, NULL);
  if (state->name != NULL &&
      (named = kiln_program_find_sibling (program, state->name, NULL)) != NULL)
    g_set_object (&program, named);
  kiln_program_choose_setup (program, state->chosen_setup);
  if (state->draft != NULL)
    kiln_open_project_mark_modified (kiln_program_get_owner (program));
  return program;
}

static void
restore_programs (KilnProgramList *programs, const KilnSessionState *state)
{
  for (guint i = 0; i < state->programs->len; i++)
    {
      const KilnProgramState *stored = g_ptr_array_index (state->programs, i);
      g_autoptr (KilnProgram) program = create_program (stored);

      kiln_program_list_add (programs, program);
      if (stored->active)
        kiln_program_list_activate (programs, program);
    }
}

/* For when the user was quicker, and opened a tab of the draft's name. */
static KilnDocument *
copy_to_untitled (KilnDocumentList *documents, KilnDocument *draft)
{
  g_autofree char *path = g_strdup (kiln_document_get_path (draft));
  g_autofree char *text = kiln_document_dup_text (draft);
  KilnDocument *copy;

  while (kiln_document_list_find (documents, path) != NULL)
    {
      g_autofree char *taken = path;

      /* Translators: the name of a tab, when the file’s own name is taken. */
      path = g_strdup_printf (_ ("%s (Draft)"), taken);
    }
  copy = kiln_document_new (path, TRUE, kiln_document_get_format (draft));
  gtk_text_buffer_set_text (GTK_TEXT_BUFFER (copy), text, -1);
  return copy;
}

/* Returns the document that the tab got. */
static KilnDocument *
add_tab (KilnDocumentList *documents, const KilnTabState *tab, KilnDocument *filled)
{
  KilnDocument *twin = kiln_document_list_find (documents, tab->path);
  g_autoptr (KilnDocument) document = NULL;
  GtkTextIter cursor;

  if (twin != NULL && tab->draft == NULL)
    return twin;

  document = twin != NULL ? copy_to_untitled (documents, filled) : g_object_ref (filled);
  kiln_position_to_iter (tab->cursor, GTK_TEXT_BUFFER (document), &cursor);
  gtk_text_buffer_place_cursor (GTK_TEXT_BUFFER (document), &cursor);
  if (tab->draft != NULL)
    kiln_document_mark_unsaved (document);
  kiln_document_list_add (documents, document);
  return document;
}

/* All at once: the drawing of a first tab would hold up the filling of the others. */
static void
show_all (const Restore *restore)
{
  KilnDeviceSelection *devices = restore->devices;
  const KilnSessionState *state = restore->state;
  KilnDocument *front = NULL;

  for (guint i = 0; i < state->tabs->len; i++)
    {
      const KilnTabState *tab = g_ptr_array_index (state->tabs, i);
      KilnDocument *document =
          add_tab (restore->documents, tab, g_ptr_array_index (restore->filled, i));

      if (tab->in_front || front == NULL)
        front = document;
    }

  /* A lone program takes its devices from the selection, and a project hands its own to it. */
  kiln_device_selection_set_patterns (devices, (const char *const *) state->devices);
  restore_programs (restore->programs, state);
  kiln_device_selection_set_patterns (devices, (const char *const *) state->devices);

  if (front != NULL)
    kiln_document_list_reveal (restore->documents, front, (KilnPosition){ 0 });
}

static void
on_filled (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;

  kiln_buffer_fill_finish (GTK_TEXT_BUFFER (source), result, NULL);
  fill_next_tab (task);
}

static void
fill_next_tab (GTask *task)
{
  const Restore *restore = g_task_get_task_data (task);
  KilnDocument *document;
  KilnTabState *tab;

  if (restore->filled->len == restore->state->tabs->len)
    {
      show_all (restore);
      g_task_return_boolean (task, TRUE);
      return;
    }

  tab = g_ptr_array_index (restore->state->tabs, restore->filled->len);
  if (tab->format.line_end == KILN_LINE_END_LF && strchr (tab->text, '\r') != NULL)
    tab->format.line_end = KILN_LINE_END_MIXED;
  document = kiln_document_new (tab->path, tab->untitled, &tab->format);
  g_ptr_array_add (restore->filled, document);
  kiln_document_set_checksum (document, tab->checksum);
  kiln_buffer_fill_async (GTK_TEXT_BUFFER (document), g_steal_pointer (&tab->text), NULL, on_filled,
                          g_object_ref (task));
}

void
kiln_restore_async (KilnDocumentList *documents,
                    KilnProgramList *programs,
                    KilnDeviceSelection *devices,
                    KilnSessionState *state,
                    GAsyncReadyCallback callback,
                    gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, user_data);
  Restore *restore = g_new0 (Restore, 1);

  restore->documents = g_object_ref (documents);
  restore->programs = g_object_ref (programs);
  restore->devices = g_object_ref (devices);
  restore->state = state;
  restore->filled = g_ptr_array_new_with_free_func (g_object_unref);
  g_task_set_task_data (task, restore, (GDestroyNotify) restore_free);
  fill_next_tab (task);
}

void
kiln_restore_finish (GAsyncResult *result)
{
  g_task_propagate_boolean (G_TASK (result), NULL);
}
