#pragma once

#include "core/data/kiln-array.h"
#include "core/options/kiln-options.h"

G_BEGIN_DECLS

/* Reads one struct, such as "{64, 48, 0.2}" or "{w=64, h=N}", or a list of them.
 * docs/reference/structs.md has the rules. Padding is zero. */
KilnArray *kiln_record_value_read (KilnRecord *record,
                                   const char *text,
                                   const KilnOptions *options,
                                   GError **error);

G_END_DECLS
