#pragma once

#include "core/project/kiln-project.h"
#include "workbench/files/kiln-disk.h"

G_BEGIN_DECLS

/* A KilnOpenProject is a project while it is open. It holds what its programs share: the profiles
 * as they are being edited, the user's consent to their options, the devices and the unsaved
 * changes. A lone source file has one too, which has no file until it is saved.
 *
 * ::changed after any change
 * ::options-edited when the user edits the current profile
 * ::switched when the profile, all its options, the user's consent or a lone file's path changes */
#define KILN_TYPE_OPEN_PROJECT (kiln_open_project_get_type ())
G_DECLARE_FINAL_TYPE (KilnOpenProject, kiln_open_project, KILN, OPEN_PROJECT, GObject)

/* A NULL @profile is the default one. The @extra options, which are those of the command line, go
 * after those of every profile. They become part of a profile when the user edits it. */
KilnOpenProject *kiln_open_project_new (KilnProject *project,
                                        const char *profile,
                                        const KilnOptions *extra,
                                        GError **error);

/* Returns NULL for a lone source file. */
KilnProject *kiln_open_project_get_file (KilnOpenProject *self);

/* Holds no option back, in any profile. */
void kiln_open_project_trust_all (KilnOpenProject *self);

/* The devices are spelt as for --device. */
const char *const *kiln_open_project_get_devices (KilnOpenProject *self);
void kiln_open_project_set_devices (KilnOpenProject *self, const char *const *devices);

/* Profiles need a file. A new one starts as a copy of the current one. */
const char *kiln_open_project_get_profile (KilnOpenProject *self);
gboolean kiln_open_project_set_profile (KilnOpenProject *self, const char *name, GError **error);
gboolean kiln_open_project_add_profile (KilnOpenProject *self, const char *name, GError **error);
gboolean kiln_open_project_remove_profile (KilnOpenProject *self, GError **error);

/* Makes the current profile the one that the project opens with. */
void kiln_open_project_make_profile_default (KilnOpenProject *self);

/* Tells whether the project differs from its file. */
gboolean kiln_open_project_is_modified (KilnOpenProject *self);
void kiln_open_project_mark_modified (KilnOpenProject *self);

/* These return what a session keeps: the text that a save would write, less any wrong input, and
 * the extra options while they are no part of that. */
char *kiln_open_project_dup_draft (KilnOpenProject *self);
KilnOptions *kiln_open_project_dup_extra_options (KilnOpenProject *self);

/* Writes the file. A lone source file needs the normalized @path of a new one. */
void kiln_open_project_save_async (KilnOpenProject *self,
                                   const char *path,
                                   KilnSaveMode mode,
                                   GAsyncReadyCallback callback,
                                   gpointer user_data);
gboolean
kiln_open_project_save_finish (KilnOpenProject *self, GAsyncResult *result, GError **error);

G_END_DECLS
