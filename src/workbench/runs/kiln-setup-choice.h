#pragma once

#include "core/project/kiln-project.h"

G_BEGIN_DECLS

/* Returns the KilnSetups to run. They are those of @project that have the @names, or all of them if
 * there are no names. Each of the @kernels narrows these down to its own set-ups, or else takes
 * the place of the kernel in those that were named. Where no set-up is left, the result has an
 * empty one without a name.
 *
 * @project is NULL for a source without set-ups. A project with a misspelt key fails, because a
 * lost expectation could turn a wrong result into a right one. @n_left_out, which may be NULL, is
 * set to the number of stored set-ups that were not chosen. */
GPtrArray *kiln_choose_setups (KilnProject *project,
                               const char *const *names,
                               const char *const *kernels,
                               guint *n_left_out,
                               GError **error);

/* Returns whether a step of @setup is of @kernel, or names no kernel and so may be of any. */
gboolean kiln_setup_may_launch (const KilnSetup *setup, const char *kernel);

G_END_DECLS
