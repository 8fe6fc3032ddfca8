#pragma once

#include "helpers/oclgrind/kiln-code.h"

G_BEGIN_DECLS

/* A KilnWrites follows a pointer through a program, to learn whether anything could write through
 * it. It borrows the instructions. */
typedef struct _KilnWrites KilnWrites;

KilnWrites *kiln_writes_new (void);
void kiln_writes_free (KilnWrites *self);

void kiln_writes_add (KilnWrites *self, const KilnInstruction *instruction);

/* Returns FALSE only if nothing can write through the pointer in the register with this @key. */
gboolean kiln_writes_are_possible (const KilnWrites *self, gconstpointer key);

G_END_DECLS
