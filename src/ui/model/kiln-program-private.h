#pragma once

#include "kiln-profile.h"
#include "kiln-program.h"

G_BEGIN_DECLS

struct _KilnProgram
{
  GObject parent_instance;

  KilnProject *project;
  char *entry;
  GStrv devices;

  GPtrArray *profiles;  /* the KilnProfiles that have been asked for */
  KilnProfile *profile; /* the current one of them */
  gboolean trusts_all;

  KilnProject *stand_in; /* holds a lone file's set-ups; NULL until it is needed */
  char *chosen_setup;

  guint n_changes;
  guint n_saved_changes;
};

void kiln_program_emit_changed (KilnProgram *self);
void kiln_program_copy_setups (KilnProject *from, KilnProject *to);

G_END_DECLS
