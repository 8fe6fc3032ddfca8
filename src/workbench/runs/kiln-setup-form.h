#pragma once

#include "core/run/kiln-signature.h"
#include "workbench/projects/kiln-program.h"

G_BEGIN_DECLS

/* The run set-up that the user has chosen and edits. The *choices* are the program's stored
 * set-ups, and then the kernels that have none. Editing one stores it in the program.
 *
 * ::changed after any change
 * ::edited when the user has changed the set-up
 * ::switched when it is another set-up */
#define KILN_TYPE_SETUP_FORM (kiln_setup_form_get_type ())
G_DECLARE_FINAL_TYPE (KilnSetupForm, kiln_setup_form, KILN, SETUP_FORM, GObject)

KilnSetupForm *kiln_setup_form_new (void);

/* Either may be NULL. Another program starts without signatures. */
KilnProgram *kiln_setup_form_get_program (KilnSetupForm *self);
void kiln_setup_form_set_program (KilnSetupForm *self, KilnProgram *program);
void kiln_setup_form_set_signatures (KilnSetupForm *self, GPtrArray *signatures);

const char *const *kiln_setup_form_get_choices (KilnSetupForm *self);
void kiln_setup_form_choose (KilnSetupForm *self, const char *choice);

/* As the user wrote it; its name is the choice. NULL if there is nothing to choose. */
const KilnSetup *kiln_setup_form_get_setup (KilnSetupForm *self);

/* NULL while the kernel is unknown, or if the program lacks it. */
KilnSignature *kiln_setup_form_get_signature (KilnSetupForm *self);

/* Why a stored set-up cannot be read, or has no kernel; else NULL. */
const char *kiln_setup_form_get_error (KilnSetupForm *self);

/* The set-up to run. The arguments of parameters that the kernel has lost are left out, but stay
 * stored: the user may be halfway through a change. */
KilnSetup *kiln_setup_form_dup_launch (KilnSetupForm *self);

/* The same with its defaults filled in. It needs the signature. */
KilnSetup *kiln_setup_form_dup_completed (KilnSetupForm *self);

/* Tells which global size a run of the set-up had. The default follows the first input, and only a
 * run reads the files. */
void kiln_setup_form_note_global (KilnSetupForm *self, const char *global);

/* Replaces the set-up with an edited copy of it. */
void kiln_setup_form_edit (KilnSetupForm *self, const KilnSetup *setup);

/* Stores a copy of the set-up under a new @name, and chooses that. */
gboolean kiln_setup_form_duplicate (KilnSetupForm *self, const char *name, GError **error);

gboolean kiln_setup_form_is_stored (KilnSetupForm *self);
void kiln_setup_form_remove (KilnSetupForm *self);

G_END_DECLS
