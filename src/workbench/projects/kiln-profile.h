#pragma once

#include "core/project/kiln-project.h"
#include "workbench/projects/kiln-option-form.h"

G_BEGIN_DECLS

/* A KilnProfile is one set of a program's options, while it is open. It keeps what a project cannot
 * hold: the user's wrong input, and their consent to options that Kiln does not know. */
typedef struct
{
  char *name; /* @name is NULL for a lone source file. */
  KilnOptionForm *form;
  KilnOptions *extra;   /* These are in the form but not in the project, until the user edits it. */
  gboolean edited;      /* The form was edited since it was last put into the project. */
  gboolean foreign;     /* The free text came from the project file, and has unknown options. */
  KilnOptions *unasked; /* These are the file's options, until the user consents to them. */
} KilnProfile;

/* Creates a profile of the user's own @options, with paths relative to @folder. */
KilnProfile *kiln_profile_new (const KilnOptions *options, const char *folder);

/* @extra, which may be NULL, is added to the project's options. */
KilnProfile *kiln_profile_load (KilnProject *project,
                                const char *name,
                                const KilnOptions *extra,
                                GError **error);
void kiln_profile_free (KilnProfile *self);

/* Takes over the include paths, which all profiles of a project share. */
gboolean kiln_profile_refresh (KilnProfile *self, KilnProject *project, GError **error);

/* Call this when the user has changed the form. */
void kiln_profile_note_edit (KilnProfile *self);

/* Puts its edits into @project, or all its options as the profile @name. */
gboolean kiln_profile_store_edits (KilnProfile *self, KilnProject *project, GError **error);
gboolean
kiln_profile_store_as (KilnProfile *self, KilnProject *project, const char *name, GError **error);

/* Returns the options of the form, less those that are held back. A program's @own options go after
 * the project's, and before those of the command line. */
KilnOptions *kiln_profile_dup_options (KilnProfile *self, const KilnOptions *own);

/* Returns the options that are held back, or NULL. */
char *kiln_profile_dup_held_back (KilnProfile *self);
void kiln_profile_trust (KilnProfile *self);

G_END_DECLS
