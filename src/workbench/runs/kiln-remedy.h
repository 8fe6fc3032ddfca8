#pragma once

#include "core/run/kiln-setup.h"
#include "core/run/kiln-signature.h"

G_BEGIN_DECLS

/* A set-up that no longer suits its kernel is refused, because running on defaults would answer a
 * question that nobody asked. A *remedy* is the one change that makes it suit again. */
typedef struct
{
  char *label; /* @label is translated text for a button. */
  KilnSetup *mended;
} KilnRemedy;

/* Removes the arguments for parameters that @signature lacks. Returns NULL if there are none, and
 * else sets @error to what a run would say of them. */
KilnRemedy *kiln_remedy_new_for_arguments (const KilnSetup *setup,
                                           const KilnSignature *signature,
                                           GError **error);

/* Gives a set-up whose kernel is gone to the one among @candidates that it most likely meant.
 * Returns NULL if none stands out. @earlier, which may be NULL, holds the KilnSignatures of the
 * last text in which the set-up had its kernel. */
KilnRemedy *
kiln_remedy_new_for_kernel (const KilnSetup *setup, GPtrArray *candidates, GPtrArray *earlier);

void kiln_remedy_free (KilnRemedy *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KilnRemedy, kiln_remedy_free)

G_END_DECLS
