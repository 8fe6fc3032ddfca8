#pragma once

#include "core/run/kiln-setup.h"
#include "workbench/projects/kiln-program.h"

G_BEGIN_DECLS

/* These functions say how a set-up's steps relate to the active program. None of this touches the
 * disk. */

/* Returns the names of all programs in the project of @active, or none if it is the only one. */
GStrv kiln_program_dup_sibling_names (KilnProgram *active);

/* Returns what a new set-up must give as its Program to mean @active, which may be nothing. */
const char *kiln_program_get_name_for_setup (KilnProgram *active);

/* Returns the name of the program that the step at @index launches. A name that the project does
 * not know is returned as it is. */
const char *kiln_setup_get_program_name (const KilnSetup *self, guint index, KilnProgram *active);

/* Returns whether nothing but its kernel tells the program of the step at @index. The function
 * above then guesses that it is @active. */
gboolean kiln_setup_leaves_program_open (const KilnSetup *self, guint index, KilnProgram *active);

/* Returns the name of the program of that project which @cooked was made from, or NULL. */
const char *kiln_program_find_name_of (KilnProgram *active, KilnCooked *cooked);

/* Returns whether a run has to cook more than @active. */
gboolean kiln_setup_reaches_beyond (const KilnSetup *self, KilnProgram *active);

/* Returns whether the set-up is one to offer for @active, whose @signatures may be NULL. */
gboolean kiln_setup_is_for (const KilnSetup *self, KilnProgram *active, GPtrArray *signatures);

G_END_DECLS
