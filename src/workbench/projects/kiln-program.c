#include "config.h"

#include <glib/gi18n.h>

#include "core/kiln-error.h"
#include "core/kiln-memory.h"
#include "workbench/projects/kiln-program-private.h"

G_DEFINE_FINAL_TYPE (KilnProgram, kiln_program, G_TYPE_OBJECT)

enum
{
  CHANGED,
  OPTIONS_EDITED,
  SWITCHED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

void
kiln_program_emit_changed (KilnProgram *self)
{
  g_signal_emit (self, signals[CHANGED], 0);
}

void
kiln_program_emit_switched (KilnProgram *self)
{
  g_signal_emit (self, signals[SWITCHED], 0);
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
on_form_changed (KilnProgram *self, KilnOptionForm *form)
{
  if (form != self->profile->form)
    return;

  self->n_changes++;
  self->has_own_options |= !kiln_program_is_on_trial (self);
  kiln_profile_note_edit (self->profile);
  g_signal_emit (self, signals[OPTIONS_EDITED], 0);
  g_signal_emit (self, signals[CHANGED], 0);
}

KilnProfile *
kiln_program_adopt_profile (KilnProgram *self, KilnProfile *profile)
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
ensure_other_profile (KilnProgram *self, const char *name, GError **error)
{
  KilnProfile *profile;

  if (!kiln_profile_store_edits (self->profile, self->project, error))
    return NULL;

  for (guint i = 0; i < self->profiles->len; i++)
    {
      profile = g_ptr_array_index (self->profiles, i);
      if (g_str_equal (profile->name, name))
        return kiln_profile_refresh (profile, self->project, error) ? profile : NULL;
    }

  profile = kiln_profile_load (self->project, name, NULL, error);
  return profile != NULL ? kiln_program_adopt_profile (self, profile) : NULL;
}

static void
kiln_program_finalize (GObject *object)
{
  KilnProgram *self = KILN_PROGRAM (object);

  g_clear_object (&self->project);
  g_clear_object (&self->stand_in);
  g_free (self->chosen_setup);
  kiln_options_free (self->set_aside);
  kiln_options_free (self->given);
  g_free (self->entry);
  g_strfreev (self->devices);
  g_ptr_array_unref (self->profiles);

  G_OBJECT_CLASS (kiln_program_parent_class)->finalize (object);
}

static void
kiln_program_class_init (KilnProgramClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = kiln_program_finalize;

  signals[CHANGED] = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  signals[OPTIONS_EDITED] = g_signal_new ("options-edited", G_TYPE_FROM_CLASS (klass),
                                          G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[SWITCHED] = g_signal_new ("switched", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                    NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
kiln_program_init (KilnProgram *self)
{
  self->profiles = g_ptr_array_new_with_free_func ((GDestroyNotify) kiln_profile_free);
}

KilnProgram *
kiln_program_new (const char *entry, const KilnOptions *options)
{
  KilnProgram *self = g_object_new (KILN_TYPE_PROGRAM, NULL);
  g_autofree char *folder = g_path_get_dirname (entry);

  self->entry = g_strdup (entry);
  self->devices = g_new0 (char *, 1);
  self->profile = kiln_program_adopt_profile (self, kiln_profile_new (options, folder));
  return self;
}

KilnProgram *
kiln_program_new_remembered (const char *entry,
                             const KilnOptions *options,
                             const char *setups,
                             const char *chosen_setup)
{
  KilnProgram *self = kiln_program_new (entry, options);

  self->has_own_options = TRUE;
  kiln_program_restore_lone_setups (self, setups);
  kiln_program_choose_setup (self, chosen_setup);
  return self;
}

KilnProgram *
kiln_program_new_for_project (KilnProject *project,
                              const char *profile,
                              const KilnOptions *extra,
                              GError **error)
{
  g_autofree char *fallback = kiln_project_dup_default_profile (project);
  KilnProfile *loaded =
      kiln_profile_load (project, profile != NULL ? profile : fallback, extra, error);
  KilnProgram *self;

  if (loaded == NULL)
    return NULL;

  self = g_object_new (KILN_TYPE_PROGRAM, NULL);
  self->project = g_object_ref (project);
  self->entry = kiln_project_dup_entry (project);
  self->devices = kiln_project_dup_devices (project);
  self->profile = kiln_program_adopt_profile (self, loaded);
  return self;
}

KilnProject *
kiln_program_get_project (KilnProgram *self)
{
  return self->project;
}

char *
kiln_program_dup_title (KilnProgram *self)
{
  return g_filename_display_basename (self->project != NULL ? kiln_project_get_path (self->project)
                                                            : self->entry);
}

const char *
kiln_program_get_entry (KilnProgram *self)
{
  return self->entry;
}

void
kiln_program_set_entry (KilnProgram *self, const char *entry)
{
  g_autoptr (KilnProject) old_stand_in = NULL;

  if (g_str_equal (self->entry, entry))
    return;

  kiln_take_string (&self->entry, g_strdup (entry));
  if (self->project != NULL)
    kiln_project_set_entry (self->project, entry);
  else if ((old_stand_in = g_steal_pointer (&self->stand_in)) != NULL)
    kiln_program_copy_setups (old_stand_in, kiln_program_get_setups (self));
  self->n_changes++;
  kiln_program_emit_switched (self);
}

KilnOptionForm *
kiln_program_get_form (KilnProgram *self)
{
  return self->profile->form;
}

KilnOptions *
kiln_program_dup_options (KilnProgram *self)
{
  return kiln_profile_dup_options (self->profile);
}

char *
kiln_program_dup_held_back (KilnProgram *self)
{
  return kiln_profile_dup_held_back (self->profile);
}

KilnOptions *
kiln_program_dup_profile_options (KilnProgram *self,
                                  const char *name,
                                  char **held_back,
                                  GError **error)
{
  KilnProfile *profile = self->profile;

  g_return_val_if_fail (self->project != NULL, NULL);

  if (!g_str_equal (profile->name, name))
    profile = ensure_other_profile (self, name, error);
  if (profile == NULL)
    return NULL;

  *held_back = kiln_profile_dup_held_back (profile);
  return kiln_profile_dup_options (profile);
}

void
kiln_program_trust (KilnProgram *self)
{
  /* Consent covers what the user was shown, which is one profile. */
  if (!self->profile->foreign)
    return;

  kiln_profile_trust (self->profile);
  kiln_program_emit_switched (self);
}

void
kiln_program_trust_all (KilnProgram *self)
{
  self->trusts_all = TRUE;
  for (guint i = 0; i < self->profiles->len; i++)
    kiln_profile_trust (g_ptr_array_index (self->profiles, i));
  kiln_program_emit_switched (self);
}

const char *const *
kiln_program_get_devices (KilnProgram *self)
{
  return (const char *const *) self->devices;
}

void
kiln_program_set_devices (KilnProgram *self, const char *const *devices)
{
  if (g_strv_equal (devices, kiln_program_get_devices (self)))
    return;

  g_strfreev (self->devices);
  self->devices = g_strdupv ((GStrv) devices);
  if (self->project != NULL)
    kiln_project_set_devices (self->project, devices);
  self->n_changes++;
  g_signal_emit (self, signals[CHANGED], 0);
}

const char *
kiln_program_get_profile (KilnProgram *self)
{
  return self->profile->name;
}

gboolean
kiln_program_set_profile (KilnProgram *self, const char *name, GError **error)
{
  KilnProfile *profile;

  g_return_val_if_fail (self->project != NULL, FALSE);

  if (g_str_equal (self->profile->name, name))
    return TRUE;

  profile = ensure_other_profile (self, name, error);
  if (profile == NULL)
    return FALSE;

  self->profile = profile;
  kiln_program_emit_switched (self);
  return TRUE;
}

gboolean
kiln_program_add_profile (KilnProgram *self, const char *name, GError **error)
{
  g_auto (GStrv) names = NULL;
  KilnProfile *profile;

  g_return_val_if_fail (self->project != NULL, FALSE);

  names = kiln_project_dup_profiles (self->project);
  if (g_strv_contains ((const char *const *) names, name))
    {
      g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT, _ ("There is already a profile “%s”."),
                   name);
      return FALSE;
    }
  if (!kiln_profile_store_as (self->profile, self->project, name, error) ||
      (profile = ensure_other_profile (self, name, error)) == NULL)
    return FALSE;

  if (!self->profile->foreign)
    kiln_profile_trust (profile);
  self->profile = profile;
  self->n_changes++;
  kiln_program_emit_switched (self);
  return TRUE;
}

gboolean
kiln_program_remove_profile (KilnProgram *self, GError **error)
{
  KilnProfile *removed = self->profile;
  g_auto (GStrv) names = NULL;
  KilnProfile *next;

  g_return_val_if_fail (self->project != NULL, FALSE);

  names = kiln_project_dup_profiles (self->project);
  g_return_val_if_fail (g_strv_length (names) > 1, FALSE);

  next = ensure_other_profile (self, names[g_str_equal (names[0], removed->name) ? 1 : 0], error);
  if (next == NULL)
    return FALSE;

  kiln_project_remove_profile (self->project, removed->name);
  self->profile = next;
  self->n_changes++;
  kiln_program_emit_switched (self);
  g_ptr_array_remove (self->profiles, removed);
  return TRUE;
}

void
kiln_program_make_profile_default (KilnProgram *self)
{
  g_return_if_fail (self->project != NULL);

  kiln_project_set_default_profile (self->project, self->profile->name);
  kiln_program_mark_modified (self);
}
