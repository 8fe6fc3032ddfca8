#pragma once

#include "workbench/projects/kiln-open-project.h"
#include "workbench/projects/kiln-profile.h"

G_BEGIN_DECLS

struct _KilnOpenProject
{
  GObject parent_instance;

  KilnProject *file;
  GStrv devices;

  GPtrArray *profiles;  /* These KilnProfiles have been asked for. */
  KilnProfile *profile; /* This is the current one of them. */
  KilnOptions *extra;
  gboolean trusts_all;
  GHashTable *trusted;  /* The user consents to the options of the KilnRecipes in this set. */
  GHashTable *programs; /* This maps KilnRecipes to their KilnPrograms, while those live. */

  /* These serve while there is no file. The stand-in holds the set-ups, and is made on demand. */
  char *lone_source;
  KilnProject *stand_in;

  guint n_changes;
  guint n_saved_changes;
};

void kiln_open_project_emit_changed (KilnOpenProject *self);
void kiln_project_copy_setups (KilnProject *from, KilnProject *to);

/* The rest is for its programs. */

KilnOpenProject *kiln_open_project_new_lone (const char *entry, const KilnOptions *options);
void kiln_open_project_move_lone_source (KilnOpenProject *self, const char *path);
void kiln_open_project_replace_lone_options (KilnOpenProject *self, const KilnOptions *options);

/* A NULL @name stands for the current profile, which cannot fail. */
KilnProfile *
kiln_open_project_ensure_profile (KilnOpenProject *self, const char *name, GError **error);
void kiln_open_project_trust_profile (KilnOpenProject *self);

/* Gives the profile @name these @options, which come from the current one, and creates it if need
 * be. The current profile stays current. */
gboolean kiln_open_project_put_profile (KilnOpenProject *self,
                                        const char *name,
                                        const KilnOptions *options,
                                        GError **error);

KilnProject *kiln_open_project_get_setups (KilnOpenProject *self);
char *kiln_open_project_dup_lone_setups (KilnOpenProject *self);
void kiln_open_project_restore_lone_setups (KilnOpenProject *self, const char *text);

G_END_DECLS
