#pragma once

#include "core/cook/kiln-cooked.h"

G_BEGIN_DECLS

/* Looks for divisions such as 1/2, of two integer literals that leave a remainder, where the code
 * around them wants a floating-point value. It adds a warning for each, and a hint for the first.
 */
void kiln_find_lost_fractions (KilnCooked *cooked, GPtrArray *diagnostics, GPtrArray *hints);

G_END_DECLS
