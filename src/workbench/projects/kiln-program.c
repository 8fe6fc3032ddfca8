#include "workbench/projects/kiln-program.h"

#include "core/kiln-memory.h"
#include "workbench/projects/kiln-given-options.h"
#include "workbench/projects/kiln-open-project-private.h"

struct _KilnProgram
{
  GObject parent_instance;

  KilnOpenProject *owner;
  char *entry;
  char *chosen_setup;

  /* Of a lone file. */
  gboolean has_own_options; /* edited or remembered, rather than taken over from elsewhere */
  KilnOptions *set_aside;   /* its options, while others are on trial */
  KilnOptions *given;       /* on the command line */
};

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
emit_changed (KilnProgram *self)
{
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
emit_switched (KilnProgram *self)
{
  g_signal_emit (self, signals[SWITCHED], 0);
}

static void
on_options_edited (KilnProgram *self)
{
  self->has_own_options |= !kiln_program_is_on_trial (self);
  g_signal_emit (self, signals[OPTIONS_EDITED], 0);
}

static KilnProfile *
get_current_profile (KilnProgram *self)
{
  return kiln_open_project_ensure_profile (self->owner, NULL, NULL);
}

static void
kiln_program_finalize (GObject *object)
{
  KilnProgram *self = KILN_PROGRAM (object);

  g_object_unref (self->owner);
  g_free (self->entry);
  g_free (self->chosen_setup);
  kiln_options_free (self->set_aside);
  kiln_options_free (self->given);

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
}

KilnProgram *
kiln_program_new_in (KilnOpenProject *owner, const char *entry)
{
  KilnProgram *self = g_object_new (KILN_TYPE_PROGRAM, NULL);

  self->owner = g_object_ref (owner);
  self->entry = g_strdup (entry);
  g_signal_connect_object (owner, "changed", G_CALLBACK (emit_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (owner, "switched", G_CALLBACK (emit_switched), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (owner, "options-edited", G_CALLBACK (on_options_edited), self,
                           G_CONNECT_SWAPPED);
  return self;
}

KilnProgram *
kiln_program_new (const char *entry, const KilnOptions *options)
{
  g_autoptr (KilnOpenProject) owner = kiln_open_project_new_lone (entry, options);

  return kiln_program_new_in (owner, entry);
}

KilnProgram *
kiln_program_new_remembered (const char *entry,
                             const KilnOptions *options,
                             const char *setups,
                             const char *chosen_setup)
{
  KilnProgram *self = kiln_program_new (entry, options);

  self->has_own_options = TRUE;
  kiln_open_project_restore_lone_setups (self->owner, setups);
  kiln_program_choose_setup (self, chosen_setup);
  return self;
}

KilnProgram *
kiln_program_new_for_project (KilnProject *project,
                              const char *profile,
                              const KilnOptions *extra,
                              GError **error)
{
  g_autoptr (KilnOpenProject) owner = kiln_open_project_new (project, profile, extra, error);
  g_autofree char *entry = kiln_project_dup_entry (project);

  return owner != NULL ? kiln_program_new_in (owner, entry) : NULL;
}

KilnOpenProject *
kiln_program_get_owner (KilnProgram *self)
{
  return self->owner;
}

KilnProject *
kiln_program_get_project (KilnProgram *self)
{
  return kiln_open_project_get_file (self->owner);
}

const char *
kiln_program_get_root (KilnProgram *self)
{
  KilnProject *project = kiln_program_get_project (self);

  return project != NULL ? kiln_project_get_folder (project) : NULL;
}

const char *
kiln_program_get_profile (KilnProgram *self)
{
  return kiln_open_project_get_profile (self->owner);
}

char *
kiln_program_dup_title (KilnProgram *self)
{
  KilnProject *project = kiln_program_get_project (self);

  return g_filename_display_basename (project != NULL ? kiln_project_get_path (project)
                                                      : self->entry);
}

const char *
kiln_program_get_entry (KilnProgram *self)
{
  return self->entry;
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

  kiln_take_string (&self->chosen_setup, g_strdup (name));
  emit_changed (self);
}

void
kiln_program_set_entry (KilnProgram *self, const char *entry)
{
  g_return_if_fail (kiln_program_get_project (self) == NULL);

  if (g_str_equal (self->entry, entry))
    return;

  kiln_take_string (&self->entry, g_strdup (entry));
  kiln_open_project_move_lone_source (self->owner, entry);
}

/* Options */

KilnOptionForm *
kiln_program_get_form (KilnProgram *self)
{
  return get_current_profile (self)->form;
}

KilnOptions *
kiln_program_dup_options (KilnProgram *self)
{
  return kiln_profile_dup_options (get_current_profile (self));
}

char *
kiln_program_dup_held_back (KilnProgram *self)
{
  return kiln_profile_dup_held_back (get_current_profile (self));
}

KilnOptions *
kiln_program_dup_profile_options (KilnProgram *self,
                                  const char *name,
                                  char **held_back,
                                  GError **error)
{
  KilnProfile *profile = kiln_open_project_ensure_profile (self->owner, name, error);

  if (profile == NULL)
    return NULL;

  *held_back = kiln_profile_dup_held_back (profile);
  return kiln_profile_dup_options (profile);
}

void
kiln_program_trust (KilnProgram *self)
{
  /* Consent covers what the user was shown, which is one profile. */
  kiln_open_project_trust_profile (self->owner);
}

void
kiln_program_cook_async (KilnProgram *self,
                         KilnUnsavedTexts *texts,
                         const KilnOptions *options,
                         GCancellable *cancellable,
                         GAsyncReadyCallback callback,
                         gpointer user_data)
{
  kiln_cooker_cook_async (kiln_unsaved_texts_prepare_cooker (texts), self->entry,
                          kiln_program_get_root (self), options, cancellable, callback, user_data);
}

/* Set-ups */

KilnProject *
kiln_program_get_setups (KilnProgram *self)
{
  return kiln_open_project_get_setups (self->owner);
}

gboolean
kiln_program_store_setup (KilnProgram *self, const KilnSetup *setup, GError **error)
{
  if (!kiln_project_set_setup (kiln_program_get_setups (self), setup, error))
    return FALSE;
  kiln_open_project_mark_modified (self->owner);
  return TRUE;
}

void
kiln_program_remove_setup (KilnProgram *self, const char *name)
{
  kiln_project_remove_setup (kiln_program_get_setups (self), name);
  kiln_open_project_mark_modified (self->owner);
}

char *
kiln_program_dup_lone_setups (KilnProgram *self)
{
  return kiln_open_project_dup_lone_setups (self->owner);
}

/* Options on trial */

static gboolean
are_same (const KilnOptions *a, const KilnOptions *b)
{
  g_autofree char *first = kiln_options_to_string (a, NULL);
  g_autofree char *second = kiln_options_to_string (b, NULL);

  return g_str_equal (first, second);
}

gboolean
kiln_program_is_on_trial (KilnProgram *self)
{
  return kiln_program_get_project (self) == NULL && self->set_aside != NULL;
}

KilnOptions *
kiln_program_dup_own_options (KilnProgram *self)
{
  return kiln_program_is_on_trial (self) ? kiln_options_copy (self->set_aside)
                                         : kiln_program_dup_options (self);
}

void
kiln_program_try_options (KilnProgram *self, const KilnOptions *options)
{
  g_return_if_fail (kiln_program_get_project (self) == NULL);

  if (self->set_aside == NULL)
    self->set_aside = kiln_program_dup_options (self);
  kiln_open_project_replace_lone_options (self->owner, options);
}

void
kiln_program_end_trial (KilnProgram *self, gboolean keep)
{
  g_autoptr (KilnOptions) own = NULL;

  g_return_if_fail (kiln_program_is_on_trial (self));

  own = g_steal_pointer (&self->set_aside);
  self->has_own_options |= keep;
  if (keep)
    emit_changed (self);
  else
    kiln_open_project_replace_lone_options (self->owner, own);
}

static void
offer_options (KilnProgram *self, const KilnOptions *options)
{
  g_autoptr (KilnOptions) own = NULL;
  gboolean is_news;

  g_return_if_fail (kiln_program_get_project (self) == NULL);

  own = kiln_program_dup_own_options (self);
  is_news = !are_same (own, options);
  if (is_news && self->has_own_options && kiln_options_get_length (own) > 0)
    kiln_program_try_options (self, options);
  else if (is_news || kiln_program_is_on_trial (self))
    {
      g_clear_pointer (&self->set_aside, kiln_options_free);
      kiln_open_project_replace_lone_options (self->owner, options);
    }
}

void
kiln_program_give_options (KilnProgram *self, const KilnOptions *options)
{
  if (kiln_options_get_length (options) == 0 && self->has_own_options)
    return;

  kiln_options_free (self->given);
  self->given = kiln_options_copy (options);
  offer_options (self, options);
}

void
kiln_program_give_dumped_options (KilnProgram *self, const KilnOptions *dumped)
{
  g_autoptr (KilnOptions) options = kiln_options_override (dumped, self->given);

  offer_options (self, options);
}
