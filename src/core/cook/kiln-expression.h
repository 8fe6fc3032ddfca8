#pragma once

#include "core/cook/kiln-macros.h"

G_BEGIN_DECLS

/* When the expanded expression of an #if is true; NULL if it is malformed. */
KilnCondition kiln_expression_evaluate (KilnMacros *macros, const KilnToken *tokens);

G_END_DECLS
