#include "config.h"

#include <glib/gi18n.h>

#include "core/kiln-error.h"
#include "core/kiln-memory.h"
#include "workbench/projects/kiln-open-project-private.h"

G_DEFINE_FINAL_TYPE (KilnOpenProject, kiln_open_project, G_TYPE_OBJECT)

enum
{
  CHANGED,
  OPTIONS_EDITED,
  SWITCHED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

void
kiln_open_project_emit_changed (KilnOpenProject *self)
{
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
emit_switched (KilnOpenProject *self)
{
  g_signal_emit (self, signals[SWITCHED], 0);
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
on_form_changed (KilnOpenProject *self, KilnOptionForm *form)
{
  if (form != self->profile->form)
    return;

  self->n_changes++;
  kiln_profile_note_edit (self->profile);
  g_signal_emit (self, signals[OPTIONS_EDITED], 0);
  g_signal_emit (self, signals[CHANGED], 0);
}

static KilnProfile *
adopt_profile (KilnOpenProject *self, KilnProfile *profile)
{
  if (self->trusts_all)
    kiln_profile_trust (profile);
  g_signal_connect_object (profile->form, "changed", G_CALLBACK (on_form_changed), self,
                           G_CONNECT_SWAPPED);
  g_ptr_array_add (self->profiles, profile);
  return profile;
}

/* The current profile's edits are stored first, as they may be to the include paths. */
static KilnProfile *
ensure_other_profile (KilnOpenProject *self,
                      const char *name,
                      const KilnOptions *extra,
                      GError **error)
{
  KilnProfile *profile;

  if (!kiln_profile_store_edits (self->profile, self->file, error))
    return NULL;

  for (guint i = 0; i < self->profiles->len; i++)
    {
      profile = g_ptr_array_index (self->profiles, i);
      if (g_str_equal (profile->name, name))
        return kiln_profile_refresh (profile, self->file, error) ? profile : NULL;
    }

  profile = kiln_profile_load (self->file, name, extra, error);
  return profile != NULL ? adopt_profile (self, profile) : NULL;
}

static void
kiln_open_project_finalize (GObject *object)
{
  KilnOpenProject *self = KILN_OPEN_PROJECT (object);

  g_clear_object (&self->file);
  g_clear_object (&self->stand_in);
  kiln_options_free (self->extra);
  g_free (self->lone_source);
  g_strfreev (self->devices);
  g_ptr_array_unref (self->profiles);
  g_hash_table_unref (self->programs);
  g_hash_table_unref (self->trusted);

  G_OBJECT_CLASS (kiln_open_project_parent_class)->finalize (object);
}

static void
kiln_open_project_class_init (KilnOpenProjectClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_open_project_finalize;

  signals[CHANGED] = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  signals[OPTIONS_EDITED] = g_signal_new ("options-edited", G_TYPE_FROM_CLASS (klass),
                                          G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[SWITCHED] = g_signal_new ("switched", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                    NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_open_project_init (KilnOpenProject *self)
{
  self->profiles = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_profile_free);
  self->programs = g_hash_table_new (NULL, NULL);
  self->trusted = g_hash_table_new (NULL, NULL);
}

KilnOpenProject *
kiln_open_project_new_lone (const char *entry, const KilnOptions *options)
{
  KilnOpenProject *self = g_object_new (KILN_TYPE_OPEN_PROJECT, NULL);
  g_autofree char *folder = g_path_get_dirname (entry);

  self->lone_source = g_strdup (entry);
  self->devices = g_new0 (char *, 1);
  self->profile = adopt_profile (self, kiln_profile_new (options, folder));
  return self;
}

KilnOpenProject *
kiln_open_project_new (KilnProject *project,
                       const char *profile,
                       const KilnOptions *extra,
                       GError **error)
{
  g_autofree char *fallback = kiln_project_dup_default_profile (project);
  KilnProfile *loaded =
      kiln_profile_load (project, profile != NULL ? profile : fallback, extra, error);
  KilnOpenProject *self;

  if (loaded == NULL)
    return NULL;

  self = g_object_new (KILN_TYPE_OPEN_PROJECT, NULL);
  self->file = g_object_ref (project);
  self->extra = kiln_options_copy (extra);
  self->devices = kiln_project_dup_devices (project);
  self->profile = adopt_profile (self, loaded);
  return self;
}

KilnProject *
kiln_open_project_get_file (KilnOpenProject *self)
{
  return self->file;
}

void
kiln_open_project_move_lone_source (KilnOpenProject *self, const char *path)
{
  g_autoptr (KilnProject) old_stand_in = g_steal_pointer (&self->stand_in);

  kiln_take_string (&self->lone_source, g_strdup (path));
  if (old_stand_in != NULL)
    kiln_project_copy_setups (old_stand_in, kiln_open_project_get_setups (self));
  emit_switched (self);
}

void
kiln_open_project_replace_lone_options (KilnOpenProject *self, const KilnOptions *options)
{
  g_autofree char *folder = g_path_get_dirname (self->lone_source);
  KilnProfile *old = self->profile;

  self->profile = adopt_profile (self, kiln_profile_new (options, folder));
  emit_switched (self);
  g_ptr_array_remove (self->profiles, old);
}

KilnProfile *
kiln_open_project_ensure_profile (KilnOpenProject *self, const char *name, GError **error)
{
  if (name == NULL || g_strcmp0 (self->profile->name, name) == 0)
    return self->profile;
  return ensure_other_profile (self, name, self->extra, error);
}

void
kiln_open_project_trust_profile (KilnOpenProject *self)
{
  kiln_profile_trust (self->profile);
  emit_switched (self);
}

void
kiln_open_project_trust_all (KilnOpenProject *self)
{
  self->trusts_all = TRUE;
  for (guint i = 0; i < self->profiles->len; i++)
    kiln_profile_trust (g_ptr_array_index (self->profiles, i));
  emit_switched (self);
}

const char *const *
kiln_open_project_get_devices (KilnOpenProject *self)
{
  return (const char *const *) self->devices;
}

void
kiln_open_project_set_devices (KilnOpenProject *self, const char *const *devices)
{
  if (g_strv_equal (devices, kiln_open_project_get_devices (self)))
    return;

  g_strfreev (self->devices);
  self->devices = g_strdupv ((GStrv) devices);
  if (self->file != NULL)
    kiln_project_set_devices (self->file, devices);
  self->n_changes++;
  g_signal_emit (self, signals[CHANGED], 0);
}

const char *
kiln_open_project_get_profile (KilnOpenProject *self)
{
  return self->profile->name;
}

gboolean
kiln_open_project_set_profile (KilnOpenProject *self, const char *name, GError **error)
{
  KilnProfile *profile;

  g_return_val_if_fail (self->file != NULL, FALSE);

  if (g_str_equal (self->profile->name, name))
    return TRUE;

  profile = kiln_open_project_ensure_profile (self, name, error);
  if (profile == NULL)
    return FALSE;

  self->profile = profile;
  emit_switched (self);
  return TRUE;
}

gboolean
kiln_open_project_add_profile (KilnOpenProject *self, const char *name, GError **error)
{
  g_auto (GStrv) names = NULL;
  KilnProfile *profile;

  g_return_val_if_fail (self->file != NULL, FALSE);

  names = kiln_project_dup_profiles (self->file);
  if (g_strv_contains ((const char *const *) names, name))
    {
      g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT, _ ("There is already a profile “%s”."),
                   name);
      return FALSE;
    }

  /* A project without profiles has a first one only for as long as it names no other. */
  kiln_project_spell_out_profile (self->file, self->profile->name);

  /* The copy holds the options of the command line already. */
  if (!kiln_profile_store_as (self->profile, self->file, name, error) ||
      (profile = ensure_other_profile (self, name, NULL, error)) == NULL)
    return FALSE;

  if (!self->profile->foreign)
    kiln_profile_trust (profile);
  self->profile = profile;
  self->n_changes++;
  emit_switched (self);
  return TRUE;
}

gboolean
kiln_open_project_put_profile (KilnOpenProject *self,
                               const char *name,
                               const KilnOptions *options,
                               GError **error)
{
  KilnProfile *current = self->profile, *profile;

  if (!kiln_profile_store_edits (current, self->file, error))
    return FALSE;
  kiln_project_spell_out_profile (self->file, current->name);
  if (!kiln_project_set_options (self->file, name, options, error) ||
      (profile = kiln_profile_load (self->file, name, NULL, error)) == NULL)
    return FALSE;

  if (!current->foreign)
    kiln_profile_trust (profile);
  adopt_profile (self, profile);
  self->n_changes++;
  if (g_str_equal (current->name, name))
    {
      self->profile = profile;
      emit_switched (self);
    }

  for (guint i = self->profiles->len - 1; i-- > 0;)
    if (g_str_equal (((KilnProfile *) self->profiles->pdata[i])->name, name))
      g_ptr_array_remove_index (self->profiles, i);
  kiln_open_project_emit_changed (self);
  return TRUE;
}

gboolean
kiln_open_project_remove_profile (KilnOpenProject *self, GError **error)
{
  KilnProfile *removed = self->profile;
  g_auto (GStrv) names = NULL;
  KilnProfile *next;

  g_return_val_if_fail (self->file != NULL, FALSE);

  names = kiln_project_dup_profiles (self->file);
  g_return_val_if_fail (g_strv_length (names) > 1, FALSE);

  next = kiln_open_project_ensure_profile (
      self, names[g_str_equal (names[0], removed->name) ? 1 : 0], error);
  if (next == NULL)
    return FALSE;

  kiln_project_remove_profile (self->file, removed->name);
  self->profile = next;
  self->n_changes++;
  emit_switched (self);
  g_ptr_array_remove (self->profiles, removed);
  return TRUE;
}

void
kiln_open_project_make_profile_default (KilnOpenProject *self)
{
  g_return_if_fail (self->file != NULL);

  kiln_project_set_default_profile (self->file, self->profile->name);
  kiln_open_project_mark_modified (self);
}
