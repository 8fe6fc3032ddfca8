#pragma once

#include "core/cook/kiln-cooked.h"

G_BEGIN_DECLS

/* Puts a @diagnostic that has no place at the name in the first definition of the kernel @name. The
 * diagnostic stays without a place if the name is nowhere written out. */
void kiln_cooked_place_at_kernel (KilnCooked *self, const char *name, KilnDiagnostic *diagnostic);

/* Puts a @diagnostic that has no place at the first call of the function @name, or else at its
 * declaration. */
void kiln_cooked_place_at_use (KilnCooked *self, const char *name, KilnDiagnostic *diagnostic);

/* Places @diagnostic at @found, which points into the cooked text or is NULL. */
void kiln_cooked_place_at (KilnCooked *self, const char *found, KilnDiagnostic *diagnostic);

G_END_DECLS
