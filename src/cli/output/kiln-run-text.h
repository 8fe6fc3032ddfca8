#pragma once

#include <stdio.h>

#include "cli/output/kiln-run-outcome.h"

G_BEGIN_DECLS

/* Prints the diagnostics of all devices, and then each one's verdict, steps and buffers. The reason
 * for a refusal is left to the caller. */
void kiln_run_text_print (FILE *stream, const KilnRunCase *ran);

G_END_DECLS
