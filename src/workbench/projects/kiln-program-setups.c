#include "core/kiln-memory.h"
#include "workbench/projects/kiln-program-private.h"

void
kiln_program_copy_setups (KilnProject *from, KilnProject *to)
{
  g_auto (GStrv) names = kiln_project_dup_setups (from);

  for (gsize i = 0; names[i] != NULL; i++)
    {
      g_autoptr (KilnSetup) setup = kiln_project_dup_setup (from, names[i], NULL);

      if (setup != NULL)
        kiln_project_set_setup (to, setup, NULL);
    }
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

  kiln_take_string (&self->chosen_setup, g_strdup (name));
  kiln_program_emit_changed (self);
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
    kiln_program_copy_setups (kept, self->stand_in);
}
