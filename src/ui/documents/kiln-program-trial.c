#include "workbench/projects/kiln-program-private.h"

static void
replace_options (KilnProgram *self, const KilnOptions *options)
{
  g_autofree char *folder = g_path_get_dirname (self->entry);
  KilnProfile *old = self->profile;

  self->profile = kiln_program_adopt_profile (self, kiln_profile_new (options, folder));
  kiln_program_emit_switched (self);
  g_ptr_array_remove (self->profiles, old);
}

/* The form decides the order of the options, so they are compared as a form gives them. */
static gboolean
are_same (const KilnOptions *from_form, const KilnOptions *options)
{
  g_autoptr (KilnOptionForm) form = kiln_option_form_new (options, "/");
  g_autoptr (KilnOptions) ordered = kiln_option_form_dup_options (form);
  g_autofree char *first = kiln_options_to_string (from_form, NULL);
  g_autofree char *second = kiln_options_to_string (ordered, NULL);

  return g_str_equal (first, second);
}

gboolean
kiln_program_is_on_trial (KilnProgram *self)
{
  return self->project == NULL && self->set_aside != NULL;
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
  g_return_if_fail (self->project == NULL);

  if (self->set_aside == NULL)
    self->set_aside = kiln_program_dup_options (self);
  replace_options (self, options);
}

void
kiln_program_end_trial (KilnProgram *self, gboolean keep)
{
  g_autoptr (KilnOptions) own = NULL;

  g_return_if_fail (kiln_program_is_on_trial (self));

  own = g_steal_pointer (&self->set_aside);
  self->has_own_options |= keep;
  if (keep)
    kiln_program_emit_changed (self);
  else
    replace_options (self, own);
}

void
kiln_program_offer_options (KilnProgram *self, const KilnOptions *options)
{
  g_autoptr (KilnOptions) own = NULL;
  gboolean is_news;

  g_return_if_fail (self->project == NULL);

  own = kiln_program_dup_own_options (self);
  is_news = !are_same (own, options);
  if (is_news && self->has_own_options && kiln_options_get_length (own) > 0)
    kiln_program_try_options (self, options);
  else if (is_news || kiln_program_is_on_trial (self))
    {
      g_clear_pointer (&self->set_aside, kiln_options_free);
      replace_options (self, options);
    }
}

void
kiln_program_give_options (KilnProgram *self, const KilnOptions *options)
{
  if (kiln_options_get_length (options) == 0 && self->has_own_options)
    return;

  kiln_options_free (self->given);
  self->given = kiln_options_copy (options);
  kiln_program_offer_options (self, options);
}

const KilnOptions *
kiln_program_get_given_options (KilnProgram *self)
{
  return self->given;
}
