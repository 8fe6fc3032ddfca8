#pragma once

#include "core/cook/kiln-cooked.h"
#include "core/options/kiln-options.h"
#include "core/run/kiln-signature.h"

G_BEGIN_DECLS

/* Returns KilnSignatures sorted by name, from a worker's list of the @kernels of @cooked. */
GPtrArray *kiln_signature_read_list (GVariant *kernels, KilnCooked *cooked);

/* Builds @text as the program was built, and returns the worker's list of its kernels. Returns NULL
 * without an error if it does not build. */
typedef GVariant *(*KilnKernelLister) (gpointer data, GBytes *text, GError **error);

/* Asks the compiler about the raw types in the @signatures of @cooked, and settles them. Types stay
 * raw if the questions do not build. Returns the text to launch kernels from, which is best the one
 * that was built last, or NULL on an error. */
GBytes *kiln_signature_settle_types (GPtrArray *signatures,
                                     KilnCooked *cooked,
                                     const KilnOptions *options,
                                     KilnKernelLister list_kernels,
                                     gpointer data,
                                     GError **error);

G_END_DECLS
