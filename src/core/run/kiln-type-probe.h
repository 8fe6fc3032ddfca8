#pragma once

#include "core/run/kiln-signature.h"

G_BEGIN_DECLS

/* Drivers name a typedef, but do not tell what it stands for. A probe is an empty kernel whose
 * reqd_work_group_size spells out the answer, so the compiler gives it without anything running. */

/* Returns the names of the types that are still raw in the KilnSignatures, each once. */
GPtrArray *kiln_type_probe_list_types (GPtrArray *signatures);

/* Returns @program, followed by a probe for each of @types. */
GBytes *kiln_type_probe_append (GBytes *program, GPtrArray *types);

/* If @kernel is the probe of one of @types, settles the parameters of that type. */
void kiln_type_probe_read (GPtrArray *types,
                           const char *kernel,
                           const guint64 required_size[3],
                           GPtrArray *signatures);

G_END_DECLS
