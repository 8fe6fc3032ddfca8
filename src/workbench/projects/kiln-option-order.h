#pragma once

#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* Returns @options with their kinds in the order that @model has them: where @model has its second
 * define, the result has the second define of @options. Those that find no such place follow.
 * Options whose order matters to each other, such as defines and undefines, count as one kind. */
KilnOptions *kiln_options_arrange_like (const KilnOptions *options, const KilnOptions *model);

G_END_DECLS
