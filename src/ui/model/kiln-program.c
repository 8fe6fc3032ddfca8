#include "config.h"

#include "kiln-program.h"

#include <glib/gi18n.h>

#include "kiln-disk.h"
#include "kiln-error.h"

/* A profile that has been shown. It keeps the user's wrong input, which a project cannot hold. */
typedef struct
{
  char *name;
  KilnOptionForm *form;
  KilnOptions *extra;   /* in the form but not in the project, until the user edits it */
  gboolean edited;      /* since it was last put into the project */
  gboolean foreign;     /* its free text came from the project file, with unknown options in it */
  KilnOptions *unasked; /* the file's options, until the user consents to them */
} Profile;

struct _KilnProgram
{
  GObject parent_instance;

  KilnProject *project;
  char *entry;
  GStrv devices;
  GPtrArray *profiles;
  Profile *profile;
  gboolean trusted;
  KilnProject *stand_in; /* NULL until it is needed */
  char *chosen_setup;

  guint n_changes;
  guint n_saved_changes;
};

typedef struct
{
  KilnProject *project;
  guint n_changes;
} Save;

G_DEFINE_FINAL_TYPE (KilnProgram, kiln_program, G_TYPE_OBJECT)

enum
{
  CHANGED,
  OPTIONS_EDITED,
  SWITCHED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
profile_free (Profile *profile)
{
  g_free (profile->name);
  g_object_unref (profile->form);
  kiln_options_free (profile->extra);
  kiln_options_free (profile->unasked);
  g_free (profile);
}

/* A free text that has been emptied is the user's own, unless an undo or a paste brings back what
 * the file had. */
static gboolean
is_still_foreign (const Profile *profile)
{
  const char *text = kiln_option_form_get_free_text (profile->form);

  for (guint i = 0; i < kiln_options_get_length (profile->unasked); i++)
    {
      const KilnOption *option = kiln_options_get (profile->unasked, i);

      if ((option->kind == KILN_OPTION_OTHER || option->kind == KILN_OPTION_VERBATIM) &&
          strstr (text, option->value) != NULL)
        return TRUE;
    }
  return profile->foreign && *text != '\0';
}

static void
trust_profile (Profile *profile)
{
  profile->foreign = FALSE;
  g_clear_pointer (&profile->unasked, kiln_options_free);
}

static void
emit_switched (KilnProgram *self)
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
  self->profile->edited = TRUE;
  g_clear_pointer (&self->profile->extra, kiln_options_free);
  self->profile->foreign = is_still_foreign (self->profile);
  g_signal_emit (self, signals[OPTIONS_EDITED], 0);
  g_signal_emit (self, signals[CHANGED], 0);
}

static Profile *
add_profile (KilnProgram *self, const char *name, const KilnOptions *options)
{
  g_autofree char *folder = g_path_get_dirname (
      self->project != NULL ? kiln_project_get_path (self->project) : self->entry);
  Profile *profile = g_new0 (Profile, 1);

  profile->name = g_strdup (name);
  profile->form = kiln_option_form_new (options, folder);
  g_signal_connect_object (profile->form, "changed", G_CALLBACK (on_form_changed), self,
                           G_CONNECT_SWAPPED);
  g_ptr_array_add (self->profiles, profile);
  return profile;
}

static Profile *
load_profile (KilnProgram *self, const char *name, const KilnOptions *extra, GError **error)
{
  g_autoptr (KilnOptions) options = kiln_project_dup_options (self->project, name, error);
  g_autofree char *untrusted = NULL;
  KilnOptions *unasked;
  Profile *profile;

  if (options == NULL)
    return NULL;

  for (guint i = 0; i < self->profiles->len; i++)
    {
      profile = g_ptr_array_index (self->profiles, i);
      if (g_str_equal (profile->name, name))
        {
          /* All profiles share them. */
          kiln_options_extend (options, profile->extra);
          kiln_option_form_replace_include_paths (profile->form, options);
          return profile;
        }
    }

  untrusted = kiln_options_dup_untrusted (options);
  unasked = kiln_options_copy (options);
  kiln_options_extend (options, extra);
  profile = add_profile (self, name, options);
  profile->extra = extra != NULL ? kiln_options_copy (extra) : NULL;
  profile->foreign = untrusted != NULL;
  profile->unasked = unasked;
  return profile;
}

static gboolean
store_options (KilnProgram *self, KilnProject *project, const char *name, GError **error)
{
  g_autoptr (KilnOptions) options = kiln_option_form_dup_options (self->profile->form);

  return kiln_project_set_options (project, name, options, error);
}

static gboolean
store_edits (KilnProgram *self, GError **error)
{
  if (self->profile->edited && !store_options (self, self->project, self->profile->name, error))
    return FALSE;
  self->profile->edited = FALSE;
  return TRUE;
}

static void
copy_setups (KilnProject *from, KilnProject *to)
{
  g_auto (GStrv) names = kiln_project_dup_setups (from);

  for (gsize i = 0; names[i] != NULL; i++)
    {
      g_autoptr (KilnSetup) setup = kiln_project_dup_setup (from, names[i], NULL);

      if (setup != NULL)
        kiln_project_set_setup (to, setup, NULL);
    }
}

static void
kiln_program_finalize (GObject *object)
{
  KilnProgram *self = KILN_PROGRAM (object);

  g_clear_object (&self->project);
  g_clear_object (&self->stand_in);
  g_free (self->chosen_setup);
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
  self->profiles = g_ptr_array_new_with_free_func ((GDestroyNotify) profile_free);
}

KilnProgram *
kiln_program_new (const char *entry, const KilnOptions *options)
{
  KilnProgram *self = g_object_new (KILN_TYPE_PROGRAM, NULL);

  self->entry = g_strdup (entry);
  self->devices = g_new0 (char *, 1);
  self->profile = add_profile (self, NULL, options);
  return self;
}

KilnProgram *
kiln_program_new_for_project (KilnProject *project,
                              const char *profile,
                              const KilnOptions *extra,
                              GError **error)
{
  g_autoptr (KilnProgram) self = g_object_new (KILN_TYPE_PROGRAM, NULL);
  g_autofree char *fallback = kiln_project_dup_default_profile (project);

  self->project = g_object_ref (project);
  self->entry = kiln_project_dup_entry (project);
  self->devices = kiln_project_dup_devices (project);
  self->profile = load_profile (self, profile != NULL ? profile : fallback, extra, error);
  return self->profile != NULL ? g_steal_pointer (&self) : NULL;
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

  g_free (self->entry);
  self->entry = g_strdup (entry);
  if (self->project != NULL)
    kiln_project_set_entry (self->project, entry);
  else if ((old_stand_in = g_steal_pointer (&self->stand_in)) != NULL)
    copy_setups (old_stand_in, kiln_program_get_setups (self));
  self->n_changes++;
  emit_switched (self);
}

KilnOptionForm *
kiln_program_get_form (KilnProgram *self)
{
  return self->profile->form;
}

static KilnOptions *
dup_allowed_options (KilnProgram *self, const Profile *profile)
{
  KilnOptions *options = kiln_option_form_dup_options (profile->form);

  if (profile->foreign && !self->trusted)
    kiln_options_remove_untrusted (options);
  return options;
}

static char *
dup_held_back (KilnProgram *self, const Profile *profile)
{
  g_autoptr (KilnOptions) all = NULL;

  if (self->trusted || !profile->foreign)
    return NULL;
  all = kiln_option_form_dup_options (profile->form);
  return kiln_options_dup_untrusted (all);
}

KilnOptions *
kiln_program_dup_options (KilnProgram *self)
{
  return dup_allowed_options (self, self->profile);
}

char *
kiln_program_dup_held_back (KilnProgram *self)
{
  return dup_held_back (self, self->profile);
}

KilnOptions *
kiln_program_dup_profile_options (KilnProgram *self,
                                  const char *name,
                                  char **held_back,
                                  GError **error)
{
  Profile *profile = self->profile;

  g_return_val_if_fail (self->project != NULL, NULL);

  /* The edits may be to the include paths, which all profiles share. */
  if (!g_str_equal (profile->name, name) &&
      (!store_edits (self, error) || (profile = load_profile (self, name, NULL, error)) == NULL))
    return NULL;

  *held_back = dup_held_back (self, profile);
  return dup_allowed_options (self, profile);
}

void
kiln_program_trust (KilnProgram *self)
{
  /* Consent covers what the user was shown, which is one profile. */
  if (!self->profile->foreign)
    return;

  trust_profile (self->profile);
  emit_switched (self);
}

void
kiln_program_trust_all (KilnProgram *self)
{
  self->trusted = TRUE;
  emit_switched (self);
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
  Profile *profile;

  g_return_val_if_fail (self->project != NULL, FALSE);

  if (g_str_equal (self->profile->name, name))
    return TRUE;
  if (!store_edits (self, error) || (profile = load_profile (self, name, NULL, error)) == NULL)
    return FALSE;

  self->profile = profile;
  emit_switched (self);
  return TRUE;
}

gboolean
kiln_program_add_profile (KilnProgram *self, const char *name, GError **error)
{
  g_auto (GStrv) names = NULL;
  Profile *profile;

  g_return_val_if_fail (self->project != NULL, FALSE);

  names = kiln_project_dup_profiles (self->project);
  if (g_strv_contains ((const char *const *) names, name))
    {
      g_set_error (error, KILN_ERROR, KILN_ERROR_PROJECT, _ ("There is already a profile “%s”."),
                   name);
      return FALSE;
    }
  if (!store_edits (self, error) || !store_options (self, self->project, name, error) ||
      (profile = load_profile (self, name, NULL, error)) == NULL)
    return FALSE;

  if (!self->profile->foreign)
    trust_profile (profile);
  self->profile = profile;
  self->n_changes++;
  emit_switched (self);
  return TRUE;
}

gboolean
kiln_program_remove_profile (KilnProgram *self, GError **error)
{
  Profile *removed = self->profile;
  g_auto (GStrv) names = NULL;
  Profile *next;

  g_return_val_if_fail (self->project != NULL, FALSE);

  names = kiln_project_dup_profiles (self->project);
  g_return_val_if_fail (g_strv_length (names) > 1, FALSE);

  if (!store_edits (self, error) ||
      (next = load_profile (self, names[g_str_equal (names[0], removed->name) ? 1 : 0], NULL,
                            error)) == NULL)
    return FALSE;

  kiln_project_remove_profile (self->project, removed->name);
  self->profile = next;
  self->n_changes++;
  emit_switched (self);
  g_ptr_array_remove (self->profiles, removed);
  return TRUE;
}

KilnProject *
kiln_program_get_setups (KilnProgram *self)
{
  g_autofree char *path = NULL;

  if (self->project != NULL)
    return self->project;

  if (self->stand_in == NULL)
    {
      path = g_strconcat (self->entry, ".kiln", NULL);
      self->stand_in = kiln_project_new (path, self->entry);
    }
  return self->stand_in;
}

gboolean
kiln_program_store_setup (KilnProgram *self, const KilnSetup *setup, GError **error)
{
  if (!kiln_project_set_setup (kiln_program_get_setups (self), setup, error))
    return FALSE;
  kiln_program_mark_modified (self);
  return TRUE;
}

void
kiln_program_remove_setup (KilnProgram *self, const char *name)
{
  kiln_project_remove_setup (kiln_program_get_setups (self), name);
  kiln_program_mark_modified (self);
}

const char *
kiln_program_get_chosen_setup (KilnProgram *self)
{
  return self->chosen_setup;
}

void
kiln_program_choose_setup (KilnProgram *self, const char *name)
{
  if (g_strcmp0 (self->chosen_setup, name) == 0)
    return;

  g_free (self->chosen_setup);
  self->chosen_setup = g_strdup (name);
  g_signal_emit (self, signals[CHANGED], 0);
}

char *
kiln_program_dup_lone_setups (KilnProgram *self)
{
  g_auto (GStrv) names = NULL;

  if (self->project != NULL || self->stand_in == NULL)
    return NULL;
  names = kiln_project_dup_setups (self->stand_in);
  return names[0] != NULL ? kiln_project_to_data (self->stand_in) : NULL;
}

void
kiln_program_restore_lone_setups (KilnProgram *self, const char *text)
{
  g_autoptr (KilnProject) kept = NULL;
  g_autoptr (GBytes) raw = NULL;

  if (text == NULL || self->project != NULL)
    return;

  raw = g_bytes_new (text, strlen (text));
  kept = kiln_project_parse (kiln_project_get_path (kiln_program_get_setups (self)), raw, NULL);
  if (kept != NULL)
    copy_setups (kept, self->stand_in);
}

gboolean
kiln_program_is_modified (KilnProgram *self)
{
  return self->project != NULL && self->n_changes != self->n_saved_changes;
}

char *
kiln_program_dup_draft (KilnProgram *self)
{
  g_return_val_if_fail (self->project != NULL, NULL);

  store_edits (self, NULL);
  return kiln_project_to_data (self->project);
}

KilnOptions *
kiln_program_dup_extra_options (KilnProgram *self)
{
  return kiln_options_copy (self->profile->extra);
}

void
kiln_program_mark_modified (KilnProgram *self)
{
  self->n_changes++;
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
save_free (Save *save)
{
  g_clear_object (&save->project);
  g_free (save);
}

/* A project file cannot hold wrong input, and saving must not drop it. */
static gboolean
check_forms (KilnProgram *self, GError **error)
{
  for (guint i = 0; i < self->profiles->len; i++)
    {
      const Profile *profile = g_ptr_array_index (self->profiles, i);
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
prepare_project (KilnProgram *self, const char *path, GError **error)
{
  g_autoptr (KilnProject) project = NULL;
  g_autofree char *name = NULL;

  if (!check_forms (self, error))
    return NULL;
  if (self->project != NULL)
    return store_edits (self, error) ? g_object_ref (self->project) : NULL;

  if (!kiln_path_is_project (path))
    {
      g_set_error_literal (error, KILN_ERROR, KILN_ERROR_PROJECT,
                           _ ("The name of a project must end in “.kiln”."));
      return NULL;
    }
  project = kiln_project_new (path, self->entry);
  name = kiln_project_dup_default_profile (project);
  kiln_project_set_devices (project, kiln_program_get_devices (self));
  copy_setups (kiln_program_get_setups (self), project);
  return store_options (self, project, name, error) ? g_steal_pointer (&project) : NULL;
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  KilnProgram *self = g_task_get_source_object (task);
  const Save *save = g_task_get_task_data (task);
  GError *error = NULL;
  g_autofree char *checksum = NULL;
  g_autofree char *path = kiln_disk_update_finish (result, &checksum, &error);

  if (path == NULL)
    {
      g_task_return_error (task, error);
      return;
    }

  if (self->project == NULL)
    {
      self->project = g_object_ref (save->project);
      self->profile->name = kiln_project_dup_default_profile (self->project);
    }
  kiln_project_set_checksum (self->project, checksum);
  self->n_saved_changes = save->n_changes;
  g_signal_emit (self, signals[CHANGED], 0);
  g_task_return_boolean (task, TRUE);
}

void
kiln_program_save_async (KilnProgram *self,
                         const char *path,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  g_autoptr (GTask) task = NULL;
  g_autoptr (GBytes) contents = NULL;
  GError *error = NULL;
  Save *save;
  char *data;

  g_return_if_fail ((self->project == NULL) == (path != NULL));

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

  data = kiln_project_to_data (save->project);
  contents = g_bytes_new_take (data, strlen (data));
  kiln_disk_update_async (kiln_project_get_path (save->project), contents,
                          kiln_project_get_checksum (save->project), on_written,
                          g_steal_pointer (&task));
}

gboolean
kiln_program_save_finish (KilnProgram *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
