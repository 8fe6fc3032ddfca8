#pragma once

#include "core/project/kiln-project.h"
#include "workbench/files/kiln-disk.h"
#include "workbench/projects/kiln-option-form.h"

G_BEGIN_DECLS

/* An entry file with its options and devices, which a project file may hold.
 *
 * ::changed after any change
 * ::options-edited when the user edits the form
 * ::switched when the entry file, the profile, the whole form or the user's consent changes */
#define KILN_TYPE_PROGRAM (kiln_program_get_type ())
G_DECLARE_FINAL_TYPE (KilnProgram, kiln_program, KILN, PROGRAM, GObject)

KilnProgram *kiln_program_new (const char *entry, const KilnOptions *options);

/* A lone source file as it was stored. @setups and @chosen_setup may be NULL. */
KilnProgram *kiln_program_new_remembered (const char *entry,
                                          const KilnOptions *options,
                                          const char *setups,
                                          const char *chosen_setup);

/* @profile may be NULL. @extra is added to its options. */
KilnProgram *kiln_program_new_for_project (KilnProject *project,
                                           const char *profile,
                                           const KilnOptions *extra,
                                           GError **error);

/* NULL for a lone source file. */
KilnProject *kiln_program_get_project (KilnProgram *self);
char *kiln_program_dup_title (KilnProgram *self);

const char *kiln_program_get_entry (KilnProgram *self);
void kiln_program_set_entry (KilnProgram *self, const char *entry);

KilnOptionForm *kiln_program_get_form (KilnProgram *self);

/* The options to build with: those of the form, less any that are held back. */
KilnOptions *kiln_program_dup_options (KilnProgram *self);

/* A lone source file can have options on trial. They fill the form, while its own are set aside. */
void kiln_program_try_options (KilnProgram *self, const KilnOptions *options);
gboolean kiln_program_is_on_trial (KilnProgram *self);
void kiln_program_end_trial (KilnProgram *self, gboolean keep);
KilnOptions *kiln_program_dup_own_options (KilnProgram *self);

/* Gives a lone source file @options, but only on trial if it would lose others of its own. */
void kiln_program_offer_options (KilnProgram *self, const KilnOptions *options);

/* The same for the options of the command line. If there are none, the file keeps its own. */
void kiln_program_give_options (KilnProgram *self, const KilnOptions *options);
const KilnOptions *kiln_program_get_given_options (KilnProgram *self);

/* The options outside Kiln's table that wait for kiln_program_trust(), or NULL. */
char *kiln_program_dup_held_back (KilnProgram *self);
void kiln_program_trust (KilnProgram *self);

/* Both of those for any profile of a project, without switching to it. */
KilnOptions *kiln_program_dup_profile_options (KilnProgram *self,
                                               const char *name,
                                               char **held_back,
                                               GError **error);

/* Holds nothing back in any profile. */
void kiln_program_trust_all (KilnProgram *self);

/* Spelt as for --device. */
const char *const *kiln_program_get_devices (KilnProgram *self);
void kiln_program_set_devices (KilnProgram *self, const char *const *devices);

/* Only a project has profiles. A new one starts as a copy of the current one. */
const char *kiln_program_get_profile (KilnProgram *self);
gboolean kiln_program_set_profile (KilnProgram *self, const char *name, GError **error);
gboolean kiln_program_add_profile (KilnProgram *self, const char *name, GError **error);
gboolean kiln_program_remove_profile (KilnProgram *self, GError **error);

/* Makes the current profile the one that the project opens with. */
void kiln_program_make_profile_default (KilnProgram *self);

/* Where its run set-ups are read from: the project, or for a lone source file a stand-in that is
 * never written. Saving that file as a project takes them along. */
KilnProject *kiln_program_get_setups (KilnProgram *self);
gboolean kiln_program_store_setup (KilnProgram *self, const KilnSetup *setup, GError **error);
void kiln_program_remove_setup (KilnProgram *self, const char *name);

/* The set-up or the kernel that the user chose last, or NULL. It is no part of the project. */
const char *kiln_program_get_chosen_setup (KilnProgram *self);
void kiln_program_choose_setup (KilnProgram *self, const char *name);

/* What is stored of a lone source file's set-ups. NULL stands for none. */
char *kiln_program_dup_lone_setups (KilnProgram *self);

/* Whether the project differs from its file. */
gboolean kiln_program_is_modified (KilnProgram *self);

/* What a session keeps of a project: the text that a save would write, less any wrong input, and
 * the @extra options while they are no part of that. */
char *kiln_program_dup_draft (KilnProgram *self);
KilnOptions *kiln_program_dup_extra_options (KilnProgram *self);
void kiln_program_mark_modified (KilnProgram *self);

/* Writes the project file. A lone source file needs the normalized @path of a new one. */
void kiln_program_save_async (KilnProgram *self,
                              const char *path,
                              KilnSaveMode mode,
                              GAsyncReadyCallback callback,
                              gpointer user_data);
gboolean kiln_program_save_finish (KilnProgram *self, GAsyncResult *result, GError **error);

G_END_DECLS
