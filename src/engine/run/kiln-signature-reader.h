#pragma once

#include "core/cook/kiln-cooked.h"
#include "core/run/kiln-signature.h"

G_BEGIN_DECLS

/* Returns KilnSignatures sorted by name, from a worker's list of the @kernels of @cooked. */
GPtrArray *kiln_signature_read_list (GVariant *kernels, KilnCooked *cooked);

/* Settles @types in @signatures, from the @kernels of the program with probes for them. */
void kiln_signature_read_probes (GPtrArray *signatures, GPtrArray *types, GVariant *kernels);

G_END_DECLS
