#pragma once

#include "core/cook/kiln-macros.h"

G_BEGIN_DECLS

/* Returns the condition under which the expanded expression of an #if is true, or NULL if the
 * expression is malformed. */
KilnCondition kiln_expression_evaluate (KilnMacros *macros, const KilnToken *tokens);

G_END_DECLS
