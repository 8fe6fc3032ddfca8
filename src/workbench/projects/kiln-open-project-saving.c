#include "config.h"

#include <glib/gi18n.h>

#include "core/kiln-error.h"
#include "workbench/files/kiln-disk.h"
#include "workbench/projects/kiln-open-project-private.h"

typedef struct
{
  KilnProject *project;
  char *text;
  guint n_changes;
} Save;

gboolean
kiln_open_project_is_modified (KilnOpenProject *self)
{
  return self->file != NULL && self->n_changes != self->n_saved_changes;
}

void
kiln_open_project_mark_modified (KilnOpenProject *self)
{
  self->n_changes++;
  kiln_open_project_emit_changed (self);
}

char *
kiln_open_project_dup_draft (KilnOpenProject *self)
{
  g_return_val_if_fail (self->file != NULL, NULL);

  kiln_profile_store_edits (self->profile, self->file, NULL);
  return kiln_project_to_data (self->file);
}

KilnOptions *
kiln_open_project_dup_extra_options (KilnOpenProject *self)
{
  return kiln_options_copy (self->profile->extra);
}

static void
save_free (Save *save)
{
  g_clear_object (&save->project);
  g_free (save->text);
  g_free (save);
}

/* A project file cannot hold wrong input, and saving must not drop it. */
static gboolean
check_forms (KilnOpenProject *self, GError **error)
{
  for (guint i = 0; i < self->profiles->len; i++)
    {
      const KilnProfile *profile = g_ptr_array_index (self->profiles, i);
      const char *message = kiln_option_form_get_error (profile->form);

      if (message == NULL)
        continue;
      if (profile == self->profile)
        g_set_error (error, KILN_ERROR, KILN_ERROR_OPTION, _ ("Mend the flagged option first: %s"),
                     message);
      else
        g_set_error (error, KILN_ERROR, KILN_ERROR_OPTION,
                     _ ("Mend the flagged option of the profile “%s” first: %s"), profile->name,
                     message);
      return FALSE;
    }
  return TRUE;
}

static KilnProject *
prepare_project (KilnOpenProject *self, const char *path, GError **error)
{
  g_autoptr (KilnProject) project = NULL;
  g_autofree char *name = NULL;

  if (!check_forms (self, error))
    return NULL;
  if (self->file != NULL)
    return kiln_profile_store_edits (self->profile, self->file, error) ? g_object_ref (self->file)
                                                                       : NULL;

  if (!kiln_path_is_project (path))
    {
      g_set_error_literal (error, KILN_ERROR, KILN_ERROR_PROJECT,
                           _ ("The name of a project must end in “.kiln”."));
      return NULL;
    }
  project = kiln_project_new (path, self->lone_source);
  name = kiln_project_dup_default_profile (project);
  kiln_project_set_devices (project, kiln_open_project_get_devices (self));
  kiln_project_copy_setups (kiln_open_project_get_setups (self), project);
  return kiln_profile_store_as (self->profile, project, name, error) ? g_steal_pointer (&project)
                                                                     : NULL;
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  KilnOpenProject *self = g_task_get_source_object (task);
  const Save *save = g_task_get_task_data (task);
  GError *error = NULL;
  g_autofree char *checksum = NULL;
  g_autofree char *path = kiln_disk_update_finish (result, &checksum, &error);

  if (path == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  if (self->file == NULL)
    {
      self->file = g_object_ref (save->project);
      self->profile->name = kiln_project_dup_default_profile (self->file);
    }
  kiln_project_set_checksum (self->file, checksum);
  kiln_project_check_again (self->file, save->text);
  self->n_saved_changes = save->n_changes;
  kiln_open_project_emit_changed (self);
  g_task_return_boolean (task, TRUE);
}

void
kiln_open_project_save_async (KilnOpenProject *self,
                              const char *path,
                              KilnSaveMode mode,
                              GAsyncReadyCallback callback,
                              gpointer user_data)
{
  g_autoptr (GTask) task = NULL;
  g_autoptr (GBytes) contents = NULL;
  GError *error = NULL;
  Save *save;

  g_return_if_fail ((self->file == NULL) == (path != NULL));

  save = g_new0 (Save, 1);
  task = g_task_new (self, NULL, callback, user_data);
  g_task_set_task_data (task, save, (GDestroyNotify) save_free);
  save->n_changes = self->n_changes;
  save->project = prepare_project (self, path, &error);
  if (save->project == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  save->text = kiln_project_to_data (save->project);
  contents = kiln_project_to_bytes (save->project);
  kiln_disk_update_async (kiln_project_get_path (save->project), contents,
                          mode == KILN_SAVE_CHECKED ? kiln_project_get_checksum (save->project)
                                                    : NULL,
                          on_written, g_steal_pointer (&task));
}

gboolean
kiln_open_project_save_finish (KilnOpenProject *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
