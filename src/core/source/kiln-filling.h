#pragma once

#include "core/source/kiln-host-expression.h"

G_BEGIN_DECLS

/* Sets the flaw of @expression if the host program changes its text before a driver gets it. The
 * signs of that are the code around it, the uses of its variable, and placeholders that cannot be
 * OpenCL. */
void kiln_filling_check (KilnHostExpression *expression, KilnHostFile *file);

G_END_DECLS
