#include "config.h"

#include "kiln-recovery.h"

#include <glib/gi18n.h>

#include "kiln-disk.h"
#include "kiln-document.h"
#include "kiln-paths.h"

typedef struct
{
  char *root;
  const KilnArguments *arguments;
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

static void
complain (KilnRecovery *self, const char *line)
{
  g_string_append_printf (self->complaints, "%s%s", self->complaints->len > 0 ? "\n" : "", line);
}

static void
complain_of_session (KilnRecovery *self, KilnSessionFolder *folder, const GError *error)
{
  g_autofree char *name = g_filename_display_name (kiln_session_folder_get_state_path (folder));
  g_autofree char *line = g_strdup_printf (
      /* Translators: a path, and a sentence that says why, such as “It is damaged.” */
      _ ("The session “%s” cannot be restored, and is left as it is. %s"), name, error->message);

  complain (self, line);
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

static gboolean
read_project_draft (KilnProgramState *program, GError **error)
{
  g_autoptr (GBytes) draft = g_bytes_new (program->draft, strlen (program->draft));

  program->project = kiln_project_parse (program->path, draft, error);
  if (program->project == NULL)
    return FALSE;
  kiln_project_set_checksum (program->project, program->checksum);
  return TRUE;
}

static KilnSessionState *
read_session (KilnSessionFolder *folder, GError **error)
{
  g_autoptr (KilnSessionState) state = kiln_session_folder_read (folder, error);

  for (guint i = 0; state != NULL && i < state->programs->len; i++)
    {
      KilnProgramState *program = g_ptr_array_index (state->programs, i);

      if (program->draft != NULL && !read_project_draft (program, error))
        return NULL;
    }
  return g_steal_pointer (&state);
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
      complain (self, error->message);
      g_ptr_array_remove_index (state->tabs, i);
    }

  for (guint i = state->programs->len; i-- > 0;)
    {
      KilnProgramState *program = g_ptr_array_index (state->programs, i);
      g_autoptr (GError) error = NULL;

      if (!program->is_project || program->project != NULL ||
          (program->project = kiln_project_load (program->path, &error)) != NULL)
        continue;
      complain (self, error->message);
      g_ptr_array_remove_index (state->programs, i);
    }
}

/* The program that the command line names becomes the active one, with the options given there. */
static void
give_way (KilnSessionState *state, const KilnArguments *arguments, const char *file)
{
  g_autofree char *path = kiln_path_normalize (file, NULL);
  gboolean has_options = kiln_options_get_length (arguments->options) > 0 ||
                         arguments->profile != NULL || arguments->trust;

  for (guint i = state->programs->len; !kiln_path_is_header (path) && i-- > 0;)
    {
      KilnProgramState *program = g_ptr_array_index (state->programs, i);

      program->active = FALSE;
      if (has_options && program->draft == NULL && g_str_equal (program->path, path))
        g_ptr_array_remove_index (state->programs, i);
    }
}

static void
drop_saved_sessions (KilnRecovery *self, gboolean names_files)
{
  for (guint i = self->sessions->len; i-- > 0;)
    {
      KilnRecovered *session = g_ptr_array_index (self->sessions, i);

      if (kiln_session_state_has_drafts (session->state) ||
          (self->sessions->len == 1 && !names_files))
        continue;
      kiln_session_folder_remove (session->folder);
      g_ptr_array_remove_index (self->sessions, i);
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
      session->state = read_session (session->folder, &error);
      if (session->state != NULL)
        g_ptr_array_add (self->sessions, g_steal_pointer (&session));
      else
        complain_of_session (self, session->folder, error);
    }
  drop_saved_sessions (self, files->len > 0);

  for (guint i = 0; i < self->sessions->len; i++)
    {
      KilnRecovered *session = g_ptr_array_index (self->sessions, i);

      for (guint j = 0; i == 0 && j < files->len; j++)
        give_way (session->state, request->arguments, g_ptr_array_index (files, j));
      read_files (self, session->state);
    }
  g_task_return_pointer (task, self, (GDestroyNotify) kiln_recovery_free);
}

void
kiln_recover_async (const char *root,
                    const KilnArguments *arguments,
                    GAsyncReadyCallback callback,
                    gpointer user_data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, user_data);
  Request *request = g_new (Request, 1);

  *request = (Request){ g_strdup (root), arguments };
  g_task_set_task_data (task, request, (GDestroyNotify) request_free);
  g_task_run_in_thread (task, recover_in_thread);
}

KilnRecovery *
kiln_recover_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
