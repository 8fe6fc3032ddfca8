#pragma once

#include "core/cook/kiln-cooked.h"

G_BEGIN_DECLS

/* Puts a @diagnostic that has no place at the name in the first definition of the kernel @name. It
 * stays without one if the name is nowhere written out. */
void kiln_cooked_place_at_kernel (KilnCooked *self, const char *name, KilnDiagnostic *diagnostic);

/* The same at the first call of the function @name, or else where it is declared. */
void kiln_cooked_place_at_use (KilnCooked *self, const char *name, KilnDiagnostic *diagnostic);

G_END_DECLS
