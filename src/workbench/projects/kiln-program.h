#pragma once

#include "workbench/projects/kiln-open-project.h"
#include "workbench/projects/kiln-option-form.h"
#include "workbench/texts/kiln-unsaved-texts.h"

G_BEGIN_DECLS

/* A KilnProgram is what a driver builds: one or more sources, with the options of its owner's
 * current profile. The owner is a KilnOpenProject, which several programs may share. Its signals
 * are passed on.
 *
 * ::changed after any change
 * ::options-edited when the user edits the form
 * ::switched when the entry file, the profile, the whole form or the user's consent changes */
#define KILN_TYPE_PROGRAM (kiln_program_get_type ())
G_DECLARE_FINAL_TYPE (KilnProgram, kiln_program, KILN, PROGRAM, GObject)

/* These make an owner too. The first is for a lone source file. */
KilnProgram *kiln_program_new (const char *entry, const KilnOptions *options);

/* Creates the program of a lone source file as it was stored. @setups and @chosen_setup may be
 * NULL. */
KilnProgram *kiln_program_new_remembered (const char *entry,
                                          const KilnOptions *options,
                                          const char *setups,
                                          const char *chosen_setup);

/* Returns the first program of a project. See kiln_open_project_new(). */
KilnProgram *kiln_program_new_for_project (KilnProject *project,
                                           const char *profile,
                                           const KilnOptions *extra,
                                           GError **error);

/* Returns all the KilnPrograms of the owner in the project's order, @self among them. */
GPtrArray *kiln_program_list_siblings (KilnProgram *self);

/* Returns a reference to the one of those that kiln_recipes_find() gives for @name. */
KilnProgram *kiln_program_find_sibling (KilnProgram *self, const char *name, GError **error);

KilnOpenProject *kiln_program_get_owner (KilnProgram *self);

/* These return the owner's file, its folder and its current profile; NULL for a lone source file.
 */
KilnProject *kiln_program_get_project (KilnProgram *self);
const char *kiln_program_get_root (KilnProgram *self);
const char *kiln_program_get_profile (KilnProgram *self);

/* Returns the name of its project's file or folder, or else that of its source. */
char *kiln_program_dup_title (KilnProgram *self);

/* Returns its name if it has siblings, and else its title. */
char *kiln_program_dup_label (KilnProgram *self);

/* Returns the name by which its project knows it. */
const char *kiln_program_get_name (KilnProgram *self);

/* The sources are joined in their order, and the entry file is the last of them. */
const char *const *kiln_program_get_sources (KilnProgram *self);
const char *kiln_program_get_entry (KilnProgram *self);

/* A host file may hold several literals with kernels. This is the one to build, from 0. */
guint kiln_program_get_literal (KilnProgram *self);
void kiln_program_set_literal (KilnProgram *self, guint literal);

/* Follows a lone source file that has got another path. */
void kiln_program_set_entry (KilnProgram *self, const char *entry);

KilnOptionForm *kiln_program_get_form (KilnProgram *self);

/* Returns the options to build with: those of the form and its own, less any that are held back. */
KilnOptions *kiln_program_dup_options (KilnProgram *self);

/* Cooks it with @options, which are those of one of its profiles. The callback's source is the
 * KilnCooker, for kiln_cooker_cook_finish(). */
void kiln_program_cook_async (KilnProgram *self,
                              KilnUnsavedTexts *texts,
                              const KilnOptions *options,
                              GCancellable *cancellable,
                              GAsyncReadyCallback callback,
                              gpointer user_data);

/* A lone source file can have options on trial. They fill the form, while its own are set aside. */
void kiln_program_try_options (KilnProgram *self, const KilnOptions *options);
gboolean kiln_program_is_on_trial (KilnProgram *self);
void kiln_program_end_trial (KilnProgram *self, gboolean keep);
KilnOptions *kiln_program_dup_own_options (KilnProgram *self);

/* Gives a lone source file the @options of the command line, but only on trial if it would lose
 * others of its own. If there are none, the file keeps its own. */
void kiln_program_give_options (KilnProgram *self, const KilnOptions *options);

/* Does the same for the options that were @dumped with it. Those that it was given go after
 * them. */
void kiln_program_give_dumped_options (KilnProgram *self, const KilnOptions *dumped);

/* Returns the options outside Kiln's table that wait for kiln_program_trust(), or NULL. */
char *kiln_program_dup_held_back (KilnProgram *self);
void kiln_program_trust (KilnProgram *self);

/* Returns the options and those that are held back for any profile of a project, without switching
 * to it. */
KilnOptions *kiln_program_dup_profile_options (KilnProgram *self,
                                               const char *name,
                                               char **held_back,
                                               GError **error);

/* Returns where its set-ups are read from, which is the project, or for a lone source file a
 * stand-in that is never written. Saving that file as a project takes them along. */
KilnProject *kiln_program_get_setups (KilnProgram *self);
gboolean kiln_program_store_setup (KilnProgram *self, const KilnSetup *setup, GError **error);
void kiln_program_remove_setup (KilnProgram *self, const char *name);

/* Returns the set-up or the kernel that the user chose last, or NULL. It is no part of the
 * project. */
const char *kiln_program_get_chosen_setup (KilnProgram *self);
void kiln_program_choose_setup (KilnProgram *self, const char *name);

/* Returns what is stored of a lone source file's set-ups. NULL stands for none. */
char *kiln_program_dup_lone_setups (KilnProgram *self);

G_END_DECLS
