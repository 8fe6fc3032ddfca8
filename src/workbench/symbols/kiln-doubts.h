#pragma once

#include "workbench/symbols/kiln-references.h"

G_BEGIN_DECLS

/* Adds to @references the doubtful places of its symbol, and the warnings. */
void kiln_doubts_add (KilnReferences *references);

G_END_DECLS
