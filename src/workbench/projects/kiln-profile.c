#include "workbench/projects/kiln-profile.h"
#include "workbench/projects/kiln-given-options.h"

KilnProfile *
kiln_profile_new (const KilnOptions *options, const char *folder)
{
  KilnProfile *self = g_new0 (KilnProfile, 1);

  self->form = kiln_option_form_new (options, folder);
  return self;
}

KilnProfile *
kiln_profile_load (KilnProject *project, const char *name, const KilnOptions *extra, GError **error)
{
  g_autoptr (KilnOptions) stored = kiln_project_dup_options (project, name, error);
  g_autoptr (KilnOptions) all = NULL;
  g_autofree char *untrusted = NULL;
  KilnProfile *self;

  if (stored == NULL)
    return NULL;

  untrusted = kiln_options_dup_untrusted (stored);
  all = kiln_options_override (stored, extra);

  self = kiln_profile_new (all, kiln_project_get_folder (project));
  self->name = g_strdup (name);
  self->extra = kiln_options_copy (extra);
  self->foreign = untrusted != NULL;
  self->unasked = g_steal_pointer (&stored);
  return self;
}

void
kiln_profile_free (KilnProfile *self)
{
  g_free (self->name);
  g_object_unref (self->form);
  kiln_options_free (self->extra);
  kiln_options_free (self->unasked);
  g_free (self);
}

gboolean
kiln_profile_refresh (KilnProfile *self, KilnProject *project, GError **error)
{
  g_autoptr (KilnOptions) stored = kiln_project_dup_options (project, self->name, error);
  g_autoptr (KilnOptions) options = NULL;

  if (stored == NULL)
    return FALSE;

  options = kiln_options_override (stored, self->extra);
  kiln_option_form_replace_include_paths (self->form, options);
  return TRUE;
}

/* A free text that has been emptied is the user's own, unless an undo or a paste brings back what
 * the file had. */
static gboolean
is_still_foreign (KilnProfile *self)
{
  const char *text = kiln_option_form_get_free_text (self->form);

  for (guint i = 0; i < kiln_options_get_length (self->unasked); i++)
    {
      const KilnOption *option = kiln_options_get (self->unasked, i);

      if (kiln_option_is_untrusted (option) && strstr (text, option->value) != NULL)
        return TRUE;
    }
  return self->foreign && *text != '\0';
}

void
kiln_profile_note_edit (KilnProfile *self)
{
  self->edited = TRUE;
  self->foreign = is_still_foreign (self);
  g_clear_pointer (&self->extra, kiln_options_free);
}

gboolean
kiln_profile_store_edits (KilnProfile *self, KilnProject *project, GError **error)
{
  if (self->edited && !kiln_profile_store_as (self, project, self->name, error))
    return FALSE;
  self->edited = FALSE;
  return TRUE;
}

gboolean
kiln_profile_store_as (KilnProfile *self, KilnProject *project, const char *name, GError **error)
{
  g_autoptr (KilnOptions) options = kiln_option_form_dup_options (self->form);

  return kiln_project_set_options (project, name, options, error);
}

/* Returns the options of the form without the user's own, as far as they can be told apart. Those
 * of the command line stand last until the first edit. */
static KilnOptions *
dup_foreign_options (KilnProfile *self)
{
  g_autoptr (KilnOptions) all = kiln_option_form_dup_options (self->form);
  KilnOptions *options = kiln_options_new ();

  for (guint i = 0; i + kiln_options_get_length (self->extra) < kiln_options_get_length (all); i++)
    kiln_options_add (options, kiln_options_get (all, i)->kind, kiln_options_get (all, i)->value,
                      NULL);
  return options;
}

KilnOptions *
kiln_profile_dup_options (KilnProfile *self, const KilnOptions *own)
{
  g_autoptr (KilnOptions) stored = NULL;
  g_autoptr (KilnOptions) with_own = NULL;

  if (!self->foreign && kiln_options_get_length (own) == 0)
    return kiln_option_form_dup_options (self->form);

  stored = dup_foreign_options (self);
  if (self->foreign)
    kiln_options_remove_untrusted (stored);
  with_own = kiln_options_override (stored, own);
  return kiln_options_override (with_own, self->extra);
}

char *
kiln_profile_dup_held_back (KilnProfile *self)
{
  g_autoptr (KilnOptions) all = self->foreign ? dup_foreign_options (self) : NULL;

  return all != NULL ? kiln_options_dup_untrusted (all) : NULL;
}

void
kiln_profile_trust (KilnProfile *self)
{
  self->foreign = FALSE;
  g_clear_pointer (&self->unasked, kiln_options_free);
}
