#pragma once

#include "engine/run/kiln-run.h"
#include "workbench/projects/kiln-program.h"

G_BEGIN_DECLS

/* A KilnSetupForm holds the run set-up that the user has chosen and edits. The *choices* are the
 * stored set-ups that launch a kernel of the program, and then the kernels that have none. Editing
 * one stores it in the program.
 *
 * ::changed after any change
 * ::edited when the user has changed the set-up
 * ::switched when it is another set-up */
#define KILN_TYPE_SETUP_FORM (kiln_setup_form_get_type ())
G_DECLARE_FINAL_TYPE (KilnSetupForm, kiln_setup_form, KILN, SETUP_FORM, GObject)

KilnSetupForm *kiln_setup_form_new (void);

/* @program may be NULL. Another program starts without signatures. */
KilnProgram *kiln_setup_form_get_program (KilnSetupForm *self);
void kiln_setup_form_set_program (KilnSetupForm *self, KilnProgram *program);

/* Returns whether the set-up launches a kernel of that @program too, and so stays chosen along with
 * it. */
gboolean kiln_setup_form_stays_with (KilnSetupForm *self, KilnProgram *program);

/* Sets the KilnSignatures of the program's kernels, and the @options that it was built with. */
void kiln_setup_form_set_signatures (KilnSetupForm *self,
                                     GPtrArray *signatures,
                                     const KilnOptions *options);

/* Does the same for another @program of the project, which a step launches. */
void kiln_setup_form_set_other_signatures (KilnSetupForm *self,
                                           const char *program,
                                           GPtrArray *signatures,
                                           const KilnOptions *options);
gboolean kiln_setup_form_has_other_signatures (KilnSetupForm *self,
                                               const char *program,
                                               const KilnOptions *options);

/* Returns whether the kernels of a step's program are not known yet. */
gboolean kiln_setup_form_lacks_signatures (KilnSetupForm *self);

const char *const *kiln_setup_form_get_choices (KilnSetupForm *self);
void kiln_setup_form_choose (KilnSetupForm *self, const char *choice);

/* Names the function that the user's cursor is in, or NULL. If that is a kernel, it is the choice
 * for as long as the program has no set-up and the user has chosen nothing. */
void kiln_setup_form_set_nearby_function (KilnSetupForm *self, const char *name);

/* Returns that function if it is a kernel, but not the chosen one. */
const char *kiln_setup_form_get_offered_kernel (KilnSetupForm *self);

/* Chooses the first set-up of @kernel, or else the kernel itself. It does nothing if the choice is
 * for that kernel already, or if there is no such kernel. */
void kiln_setup_form_choose_kernel (KilnSetupForm *self, const char *kernel);

/* Returns the set-up as the user wrote it, whose name is the choice. Returns NULL if there is
 * nothing to choose. */
const KilnSetup *kiln_setup_form_get_setup (KilnSetupForm *self);

/* Returns whether that is a launch of a capture. */
gboolean kiln_setup_form_is_recorded (KilnSetupForm *self);

/* Returns NULL while the kernel is unknown, if the program lacks it, or if the set-up has steps. */
KilnSignature *kiln_setup_form_get_signature (KilnSetupForm *self);

/* Returns why a stored set-up cannot be read, or does not suit the program, or else NULL. */
const char *kiln_setup_form_get_error (KilnSetupForm *self);

/* Returns the label of a button that would make the set-up suit the program again, or NULL. */
const char *kiln_setup_form_get_remedy (KilnSetupForm *self);
void kiln_setup_form_apply_remedy (KilnSetupForm *self);

/* Makes the set-up one for @kernel. */
void kiln_setup_form_give_to_kernel (KilnSetupForm *self, const char *kernel);

/* Returns the set-up to run. There must be one. It fails as kiln_choose_setups() does. */
KilnSetup *kiln_setup_form_dup_launch (KilnSetupForm *self, GError **error);

/* Takes note of the global sizes that a @run of the set-up had. The default follows the first
 * input, and only a run reads the files. */
void kiln_setup_form_note_sizes (KilnSetupForm *self, const KilnRun *run);

/* Replaces the set-up with an edited copy of it. */
void kiln_setup_form_edit (KilnSetupForm *self, const KilnSetup *setup);

/* Stores a copy of the set-up under a new @name, and chooses that. */
gboolean kiln_setup_form_duplicate (KilnSetupForm *self, const char *name, GError **error);

gboolean kiln_setup_form_rename (KilnSetupForm *self, const char *name, GError **error);

gboolean kiln_setup_form_is_stored (KilnSetupForm *self);
void kiln_setup_form_remove (KilnSetupForm *self);

/* Below, a @step is the index of one of the set-up's steps, or else this. It stands for the only
 * launch of a set-up without steps, and otherwise for what all steps take from their run. */
#define KILN_WHOLE_RUN G_MAXUINT

KilnSetup *kiln_setup_get_part (const KilnSetup *setup, guint step);

const char *kiln_setup_form_get_program_name (KilnSetupForm *self, guint step);
GStrv kiln_setup_form_dup_kernels (KilnSetupForm *self, guint step);

/* Returns NULL without an error while the kernels of the step's program are unknown. */
KilnSignature *kiln_setup_form_find_signature (KilnSetupForm *self, guint step, GError **error);

/* Returns the step as a single launch with its defaults, or NULL if it has no signature. */
KilnSetup *kiln_setup_form_dup_completed (KilnSetupForm *self, guint step);

/* These return the names that need a field: what the kernels have, and whatever else the set-up
 * gives a value. */
GPtrArray *kiln_setup_form_list_arguments (KilnSetupForm *self, guint step);
GPtrArray *kiln_setup_form_list_outputs (KilnSetupForm *self);

/* These are the edits that need to know the kernels. The first needs the signature. */
void kiln_setup_form_begin_sequence (KilnSetupForm *self);
void kiln_setup_form_add_step (KilnSetupForm *self);
void kiln_setup_form_set_step_kernel (KilnSetupForm *self, guint step, const char *kernel);
void kiln_setup_form_set_step_program (KilnSetupForm *self, guint step, const char *program);

G_END_DECLS
