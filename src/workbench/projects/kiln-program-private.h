#pragma once

#include "workbench/projects/kiln-profile.h"
#include "workbench/projects/kiln-program.h"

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

  /* Of a lone file. */
  gboolean has_own_options; /* edited or remembered, rather than taken over from elsewhere */
  KilnOptions *set_aside;   /* its options, while others are on trial */
  KilnOptions *given;       /* on the command line */

  guint n_changes;
  guint n_saved_changes;
};

void kiln_program_emit_changed (KilnProgram *self);
void kiln_program_emit_switched (KilnProgram *self);
KilnProfile *kiln_program_adopt_profile (KilnProgram *self, KilnProfile *profile);
void kiln_program_restore_lone_setups (KilnProgram *self, const char *text);
void kiln_program_copy_setups (KilnProject *from, KilnProject *to);

G_END_DECLS
