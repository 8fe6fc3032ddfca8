#include "workbench/projects/kiln-open-project-private.h"

void
kiln_project_copy_setups (KilnProject *from, KilnProject *to)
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
kiln_open_project_get_setups (KilnOpenProject *self)
{
  g_autofree char *path = NULL;

  if (self->file != NULL)
    return self->file;

  if (self->stand_in == NULL)
    {
      path = g_strconcat (self->lone_source, ".kiln", NULL);
      self->stand_in = kiln_project_new (path, self->lone_source);
    }
  return self->stand_in;
}

char *
kiln_open_project_dup_lone_setups (KilnOpenProject *self)
{
  g_auto (GStrv) names = NULL;

  if (self->file != NULL || self->stand_in == NULL)
    return NULL;
  names = kiln_project_dup_setups (self->stand_in);
  return names[0] != NULL ? kiln_project_to_data (self->stand_in) : NULL;
}

void
kiln_open_project_restore_lone_setups (KilnOpenProject *self, const char *text)
{
  g_autoptr (KilnProject) kept = NULL;
  g_autoptr (GBytes) raw = NULL;

  if (text == NULL || self->file != NULL)
    return;

  raw = g_bytes_new (text, strlen (text));
  kept =
      kiln_project_parse (kiln_project_get_path (kiln_open_project_get_setups (self)), raw, NULL);
  if (kept != NULL)
    kiln_project_copy_setups (kept, self->stand_in);
}
