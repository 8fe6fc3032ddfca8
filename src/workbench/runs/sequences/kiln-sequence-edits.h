#pragma once

#include "core/run/kiln-setup.h"

G_BEGIN_DECLS

/* These change a set-up's steps and named buffers, and keep all that refers to them in step. A step
 * is known by its index. Whatever changes the order also numbers the steps from 1. */

/* Returns whether the set-up has steps, named buffers, rounds or a swap. */
gboolean kiln_sequence_is_begun (const KilnSetup *self);

/* Returns the default @value of an argument without its size, so that a named buffer that takes it
 * goes on following the size of the launch. */
char *kiln_sequence_dup_default (const char *value);

/* Makes a single launch the first step, and names its buffers after their parameters. @completed is
 * the same launch with its defaults. */
void
kiln_sequence_begin (KilnSetup *self, const KilnSignature *signature, const KilnSetup *completed);

/* Makes a sequence of at most one step a single launch again, without its rounds. */
void kiln_sequence_end (KilnSetup *self);

/* Appends a step with the program and the sizes of the last one, and no kernel yet. */
void kiln_sequence_append_step (KilnSetup *self);
void kiln_sequence_copy_step (KilnSetup *self, guint index);
void kiln_sequence_remove_step (KilnSetup *self, guint index);

/* Exchanges a step with the next. The loop keeps its place. */
void kiln_sequence_exchange_steps (KilnSetup *self, guint index);

/* Each parameter that has no argument gets the named buffer of its own name, if there is one. */
void kiln_sequence_set_kernel (KilnSetup *self, guint index, const KilnSignature *signature);

/* Fails unless @name could be that of a new buffer. */
gboolean kiln_sequence_check_buffer_name (const KilnSetup *self, const char *name, GError **error);

/* Returns @stem, with a number after it if a buffer has that name already. */
char *kiln_sequence_dup_free_name (const KilnSetup *self, const char *stem);

void kiln_sequence_rename_buffer (KilnSetup *self, const char *old_name, const char *name);

/* The arguments, the swaps and the expectations that name it go too. */
void kiln_sequence_remove_buffer (KilnSetup *self, const char *name);

/* Returns the NAME of a value "&NAME" or "&NAME+START", and else NULL. */
char *kiln_binding_dup_buffer (const KilnBinding *self);

G_END_DECLS
