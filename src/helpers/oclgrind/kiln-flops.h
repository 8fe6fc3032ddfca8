#pragma once

#include "helpers/oclgrind/kiln-code.h"

G_BEGIN_DECLS

/* Counts the floating-point operations of all lanes. A multiply-add is two, a function such as
 * sqrt() is one, and comparing, converting and changing a sign are none. */
guint kiln_instruction_count_flops (const KilnInstruction *self);

G_END_DECLS
