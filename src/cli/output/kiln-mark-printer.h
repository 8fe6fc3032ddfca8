#pragma once

#include "workbench/marking/kiln-marking.h"

G_BEGIN_DECLS

/* Prints the submissions from @first on that are marked, up to the first that is not. Returns the
 * index of that one. */
guint kiln_marking_print_rows (KilnMarking *self, guint first);

void kiln_marking_print_json (KilnMarking *self);

G_END_DECLS
