#include "workbench/projects/kiln-program.h"

#include "core/kiln-memory.h"
#include "workbench/projects/kiln-given-options.h"
#include "workbench/projects/kiln-open-project-private.h"

struct _KilnProgram
{
  GObject parent_instance;

  KilnOpenProject *owner;
  KilnRecipe *recipe;
  const KilnRecipe *origin; /* This is the project's copy of @recipe, or NULL for a lone file. */
  guint literal;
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

  g_hash_table_remove (self->owner->programs, self->origin);
  g_object_unref (self->owner);
  kiln_recipe_free (self->recipe);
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

static KilnRecipe *
make_lone_recipe (const char *entry)
{
  g_autofree char *name = g_filename_display_basename (entry);

  return kiln_recipe_new (name, entry);
}

/* Takes @recipe. */
static KilnProgram *
create (KilnOpenProject *owner, KilnRecipe *recipe)
{
  KilnProgram *self = g_object_new (KILN_TYPE_PROGRAM, NULL);

  self->owner = g_object_ref (owner);
  self->recipe = recipe;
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

  return create (owner, make_lone_recipe (entry));
}

static KilnProgram *
ensure_program (KilnOpenProject *owner, const KilnRecipe *origin)
{
  KilnProgram *self = g_hash_table_lookup (owner->programs, origin);

  if (self != NULL)
    return g_object_ref (self);

  self = create (owner, kiln_recipe_copy (origin));
  self->origin = origin;
  g_hash_table_insert (owner->programs, (gpointer) origin, self);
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

  return owner != NULL ? ensure_program (owner, kiln_project_get_recipes (project)->pdata[0])
                       : NULL;
}

GPtrArray *
kiln_program_list_siblings (KilnProgram *self)
{
  GPtrArray *programs = g_ptr_array_new_with_free_func (g_object_unref);
  GPtrArray *recipes =
      self->origin != NULL ? kiln_project_get_recipes (kiln_program_get_project (self)) : NULL;

  if (recipes == NULL)
    g_ptr_array_add (programs, g_object_ref (self));
  for (guint i = 0; recipes != NULL && i < recipes->len; i++)
    g_ptr_array_add (programs, ensure_program (self->owner, recipes->pdata[i]));
  return programs;
}

KilnProgram *
kiln_program_find_sibling (KilnProgram *self, const char *name, GError **error)
{
  const KilnRecipe *recipe =
      kiln_recipes_find (kiln_project_get_recipes (kiln_program_get_setups (self)), name, error);

  if (recipe == NULL)
    return NULL;
  return self->origin != NULL ? ensure_program (self->owner, recipe) : g_object_ref (self);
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

  return g_filename_display_basename (project != NULL ? kiln_project_get_location (project)
                                                      : kiln_program_get_entry (self));
}

char *
kiln_program_dup_label (KilnProgram *self)
{
  KilnProject *project = kiln_program_get_project (self);

  return project != NULL && kiln_project_get_recipes (project)->len > 1
             ? g_strdup (self->recipe->name)
             : kiln_program_dup_title (self);
}

const char *
kiln_program_get_name (KilnProgram *self)
{
  return self->recipe->name;
}

const char *const *
kiln_program_get_sources (KilnProgram *self)
{
  return (const char *const *) self->recipe->sources;
}

guint
kiln_program_get_literal (KilnProgram *self)
{
  return self->literal;
}

void
kiln_program_set_literal (KilnProgram *self, guint literal)
{
  if (self->literal == literal)
    return;

  self->literal = literal;
  emit_switched (self);
  emit_changed (self);
}

const char *
kiln_program_get_entry (KilnProgram *self)
{
  return kiln_recipe_get_entry (self->recipe);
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

  if (g_str_equal (kiln_program_get_entry (self), entry))
    return;

  kiln_recipe_free (self->recipe);
  self->recipe = make_lone_recipe (entry);
  kiln_open_project_move_lone_source (self->owner, entry);
}

/* Options */

KilnOptionForm *
kiln_program_get_form (KilnProgram *self)
{
  return get_current_profile (self)->form;
}

static gboolean
is_trusted (KilnProgram *self)
{
  return self->owner->trusts_all || g_hash_table_contains (self->owner->trusted, self->origin);
}

static KilnOptions *
dup_options (KilnProgram *self, KilnProfile *profile)
{
  g_autoptr (KilnOptions) own = kiln_options_copy (self->recipe->options);

  if (!is_trusted (self))
    kiln_options_remove_untrusted (own);
  return kiln_profile_dup_options (profile, own);
}

static char *
dup_held_back (KilnProgram *self, KilnProfile *profile)
{
  g_autofree char *shared = kiln_profile_dup_held_back (profile);
  g_autofree char *own = NULL;

  if (!is_trusted (self))
    own = kiln_options_dup_untrusted (self->recipe->options);
  return shared != NULL ? g_strjoin (" ", shared, own, NULL) : g_steal_pointer (&own);
}

KilnOptions *
kiln_program_dup_options (KilnProgram *self)
{
  return dup_options (self, get_current_profile (self));
}

char *
kiln_program_dup_held_back (KilnProgram *self)
{
  return dup_held_back (self, get_current_profile (self));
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

  *held_back = dup_held_back (self, profile);
  return dup_options (self, profile);
}

void
kiln_program_trust (KilnProgram *self)
{
  /* Consent covers what the user was shown, which is one profile and one program. */
  g_autofree char *held_back = kiln_program_dup_held_back (self);

  if (held_back == NULL)
    return;

  g_hash_table_add (self->owner->trusted, (gpointer) self->origin);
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
  const KilnSources sources = { kiln_program_get_sources (self), self->literal };

  kiln_cooker_cook_sources_async (kiln_unsaved_texts_prepare_cooker (texts), &sources,
                                  kiln_program_get_root (self), options, cancellable, callback,
                                  user_data);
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
