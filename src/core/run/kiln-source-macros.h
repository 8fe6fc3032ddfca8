#pragma once

#include "core/cook/kiln-cooked.h"
#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* Returns @options with a -D for each macro of @cooked that has one value on every device and in
 * every place, so that arithmetic can name it. A -D of @options wins. The result is not for
 * building. */
KilnOptions *kiln_source_macros_dup_scope (const KilnOptions *options, KilnCooked *cooked);

G_END_DECLS
