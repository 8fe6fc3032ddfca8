#pragma once

#include "kiln-batch.h"

G_BEGIN_DECLS

/* Whether the value of a --save is "NAME=PATH". */
gboolean kiln_run_save_is_valid (const char *flag);

/* Carries out each --save, from the first of the KilnRunOutcomes that ran the kernel to its end.
 * Call it last: a file that the run has read is replaced only if all is well with @batch. */
void kiln_run_save_all (KilnBatch *batch, GPtrArray *outcomes, const KilnInput *input);

G_END_DECLS
