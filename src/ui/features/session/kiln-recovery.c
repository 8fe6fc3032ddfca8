#include "config.h"

#include "ui/features/session/kiln-recovery.h"

#include <glib/gi18n.h>

#include "core/kiln-paths.h"
#include "engine/processes/kiln-task.h"
#include "ui/documents/kiln-document.h"
#include "workbench/files/kiln-disk.h"
#include "workbench/lessons/kiln-lesson-text.h"

typedef struct
{
  char *root;
  const KilnArguments *arguments;
  gboolean drafts_only;
} Request;

static void
request_free (Request *request)
{
  g_free (request->root);
  g_free (request);
}

void
kiln_recovered_free (KilnRecovered *self)
{
  g_clear_pointer (&self->folder, kiln_session_folder_free);
  g_clear_pointer (&self->state, kiln_session_state_free);
  g_free (self);
}

void
kiln_recovery_free (KilnRecovery *self)
{
  g_ptr_array_unref (self->sessions);
  g_string_free (self->complaints, TRUE);
  g_free (self);
}

static void complain (KilnRecovery *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
complain (KilnRecovery *self, const char *format, ...)
{
  va_list arguments;

  if (self->complaints->len > 0)
    g_string_append_c (self->complaints, '\n');
  va_start (arguments, format);
  g_string_append_vprintf (self->complaints, format, arguments);
  va_end (arguments);
}

static void
complain_of_session (KilnRecovery *self, KilnSessionFolder *folder, const GError *error)
{
  g_autofree char *name = g_filename_display_name (kiln_session_folder_get_state_path (folder));

  /* Translators: a path, and a sentence that says why, such as “It is damaged.” */
  complain (self, _ ("The session “%s” cannot be restored, and is left as it is. %s"), name,
            error->message);
}

static void
complain_of_draft (KilnRecovery *self, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);

  complain (self,
            _ ("The unsaved changes to “%s” cannot be restored: the draft is missing or damaged."),
            name);
}

static gboolean
read_tab (KilnTabState *tab, GError **error)
{
  g_autoptr (KilnTextFile) file = NULL;

  if (tab->draft != NULL)
    return TRUE;
  if (tab->untitled)
    {
      tab->text = g_strdup ("");
      return TRUE;
    }

  file = kiln_disk_read_text (tab->path, error);
  if (file == NULL)
    return FALSE;
  tab->text = g_steal_pointer (&file->text);
  tab->checksum = g_steal_pointer (&file->checksum);
  tab->format = file->format;
  return TRUE;
}

/* These return whether all drafts were good. A file whose draft is not opens as it was saved. */

static gboolean
read_tab_drafts (KilnRecovery *self, KilnSessionFolder *folder, KilnSessionState *state)
{
  gboolean all_good = TRUE;

  for (guint i = state->tabs->len; i-- > 0;)
    {
      KilnTabState *tab = g_ptr_array_index (state->tabs, i);

      if (tab->draft == NULL ||
          (tab->text = kiln_session_folder_read_draft (folder, tab->draft)) != NULL)
        continue;

      all_good = FALSE;
      complain_of_draft (self, tab->path);
      g_clear_pointer (&tab->draft, g_free);
      g_clear_pointer (&tab->checksum, g_free);
      if (tab->untitled)
        kiln_session_state_remove_tab (state, i);
    }
  return all_good;
}

static gboolean
read_log_draft (KilnRecovery *self, KilnSessionFolder *folder, KilnLogState *log)
{
  if (log->draft == NULL ||
      (log->text = kiln_session_folder_read_draft (folder, log->draft)) != NULL)
    return TRUE;

  complain (self, _ ("The pasted log cannot be restored: it is missing or damaged."));
  g_clear_pointer (&log->draft, g_free);
  return FALSE;
}

static gboolean
read_project_drafts (KilnRecovery *self, KilnSessionState *state)
{
  gboolean all_good = TRUE;

  for (guint i = 0; i < state->programs->len; i++)
    {
      KilnProgramState *program = g_ptr_array_index (state->programs, i);
      g_autoptr (GBytes) draft = NULL;

      if (program->draft == NULL)
        continue;

      draft = g_bytes_new (program->draft, strlen (program->draft));
      program->project = kiln_project_parse (program->path, draft, NULL);
      if (program->project != NULL)
        {
          kiln_project_set_checksum (program->project, program->checksum);
          continue;
        }

      all_good = FALSE;
      complain_of_draft (self, program->path);
      g_clear_pointer (&program->draft, g_free);
    }
  return all_good;
}

static void
read_drafts (KilnRecovery *self, KilnSessionFolder *folder, KilnSessionState *state)
{
  g_autofree char *name = g_filename_display_name (kiln_session_folder_get_path (folder));
  gboolean state_file_is_good = read_project_drafts (self, state) && !state->incomplete;
  gboolean tabs_are_good = read_tab_drafts (self, folder, state);
  gboolean log_is_good = read_log_draft (self, folder, &state->log);

  if (state->incomplete)
    complain (self, _ ("A part of the session is damaged, and is left out."));
  if (!(state_file_is_good && tabs_are_good && log_is_good) &&
      kiln_session_folder_keep_damaged (folder, state, !state_file_is_good))
    complain (self, _ ("What is damaged is kept in “%s”."), name);
}

static gboolean
has_tab (const KilnSessionState *state, const char *path)
{
  for (guint i = 0; i < state->tabs->len; i++)
    if (g_str_equal (((KilnTabState *) g_ptr_array_index (state->tabs, i))->path, path))
      return TRUE;
  return FALSE;
}

static gboolean
read_program (const KilnSessionState *state, KilnProgramState *program, GError **error)
{
  g_autoptr (GBytes) source = NULL;

  if (program->is_project)
    return program->project != NULL ||
           (program->project = kiln_project_load (program->path, error)) != NULL;
  return has_tab (state, program->path) || (source = kiln_text_read (program->path, error)) != NULL;
}

/* What is dropped here had no unsaved changes. */
static void
read_files (KilnRecovery *self, KilnSessionState *state)
{
  for (guint i = state->tabs->len; i-- > 0;)
    {
      g_autoptr (GError) error = NULL;

      if (read_tab (g_ptr_array_index (state->tabs, i), &error))
        continue;
      complain (self, "%s", error->message);
      kiln_session_state_remove_tab (state, i);
    }

  for (guint i = state->programs->len; i-- > 0;)
    {
      g_autoptr (GError) error = NULL;

      if (read_program (state, g_ptr_array_index (state->programs, i), &error))
        continue;
      complain (self, "%s", error->message);
      g_ptr_array_remove_index (state->programs, i);
    }
}

/* For when the active program has gone, with a discarded tab or a vanished file. */
static void
ensure_active_program (KilnSessionState *state)
{
  KilnProgramState *program = NULL;

  for (guint i = 0; i < state->programs->len && (program == NULL || !program->active); i++)
    program = g_ptr_array_index (state->programs, i);
  if (program != NULL)
    program->active = TRUE;
}

/* The program that the command line names becomes the active one. A project is opened afresh if
 * options are given, and otherwise loses those of an earlier command line. */
static void
give_way (KilnSessionState *state, const KilnArguments *arguments, const char *file)
{
  g_autofree char *path = kiln_path_normalize (file, NULL);
  gboolean has_options = kiln_options_get_length (arguments->options) > 0 ||
                         arguments->profile != NULL || arguments->trust;

  if (kiln_path_is_header (path) || kiln_path_is_lesson_text (path))
    return;

  for (guint i = state->programs->len; i-- > 0;)
    {
      KilnProgramState *program = g_ptr_array_index (state->programs, i);

      program->active = FALSE;
      if (!program->is_project || program->draft != NULL || !g_str_equal (program->path, path))
        continue;
      if (has_options)
        g_ptr_array_remove_index (state->programs, i);
      else
        g_clear_pointer (&program->options, kiln_options_free);
    }
}

/* The window that ended last comes back, with those that a quit or a crash took along. An empty one
 * is worth its devices, if there is no other. */
static void
drop_unwanted_sessions (KilnRecovery *self, gboolean drafts_only)
{
  for (guint i = 0; i < self->sessions->len;)
    {
      KilnRecovered *session = g_ptr_array_index (self->sessions, i);
      const KilnSessionState *state = session->state;
      gboolean is_wanted = kiln_session_state_is_empty (state) ? self->sessions->len == 1
                                                               : i == 0 || !state->dismissed;

      if (kiln_session_state_has_drafts (state) || (is_wanted && !drafts_only))
        i++;
      else
        {
          kiln_session_folder_remove (session->folder);
          g_ptr_array_remove_index (self->sessions, i);
        }
    }
}

static void
recover_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  const GPtrArray *files = request->arguments->files;
  g_autoptr (GPtrArray) folders = kiln_session_folder_claim_abandoned (request->root);
  KilnRecovery *self = g_new0 (KilnRecovery, 1);

  self->sessions = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_recovered_free);
  self->complaints = g_string_new (NULL);

  for (guint i = 0; i < folders->len; i++)
    {
      g_autoptr (KilnRecovered) session = g_new0 (KilnRecovered, 1);
      g_autoptr (GError) error = NULL;

      session->folder = g_ptr_array_index (folders, i);
      session->state = kiln_session_folder_read (session->folder, &error);
      if (session->state == NULL)
        {
          complain_of_session (self, session->folder, error);
          continue;
        }
      read_drafts (self, session->folder, session->state);
      g_ptr_array_add (self->sessions, g_steal_pointer (&session));
    }
  drop_unwanted_sessions (self, request->drafts_only);

  for (guint i = 0; i < self->sessions->len; i++)
    {
      KilnRecovered *session = g_ptr_array_index (self->sessions, i);

      read_files (self, session->state);
      ensure_active_program (session->state);
      for (guint j = 0; i == 0 && j < files->len; j++)
        give_way (session->state, request->arguments, g_ptr_array_index (files, j));
    }
  g_task_return_pointer (task, self, (GDestroyNotify) kiln_recovery_free);
}

void
kiln_recover_async (const char *root,
                    const KilnArguments *arguments,
                    gboolean drafts_only,
                    GAsyncReadyCallback callback,
                    gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, user_data);
  Request *request = g_new (Request, 1);

  *request = (Request){ g_strdup (root), arguments, drafts_only };
  g_task_set_task_data (task, request, (GDestroyNotify) request_free);
  kiln_task_run_for_main_loop (task, recover_in_thread);
}

KilnRecovery *
kiln_recover_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
